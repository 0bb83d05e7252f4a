import pytest

from tests.summaries.making import PARSER, draft, request
from yearline_models.summaries.draft import make_drafts


def shortest(text, **details):
    made = draft(text, **details)
    return made.text(
        i for i in range(len(made.words)) if not any(start <= i < end for start, end in made.cuts)
    )


@pytest.mark.parametrize(
    ("text", "year", "label", "expected"),
    [
        ("However, the mill closed in 1990.", 1990, "", "The mill closed in 1990."),
        ("The mill also closed in 1990.", 1990, "", "The mill closed in 1990."),
        ("The following year, the mill closed.", 1990, "", "In 1990, the mill closed."),
        ("The mill closed the following year.", 1990, "", "The mill closed in 1990."),
        ("Two years later, in 1990, the mill closed.", 1990, "", "In 1990, the mill closed."),
        ("The next day, Paris fell.", 1940, "14 June 1940", "On 14 June 1940, Paris fell."),
        ("On 14 June, Paris fell.", 1940, "14 June 1940", "On 14 June 1940, Paris fell."),
        ("Paris fell on June 14.", 1940, "14 June 1940", "Paris fell on June 14, 1940."),
        ("In May of that year the mill closed.", 1990, "May 1990", "In May 1990 the mill closed."),
        ("British troops took the fort.", 1759, "", "In 1759, British troops took the fort."),
        ("Construction began at the site.", 1759, "", "In 1759, construction began at the site."),
        ("The senators killed Caesar.", -43, "", "In 44 BC, the senators killed Caesar."),
        ("Caesar died in 44 BC.", -43, "", "Caesar died in 44 BC."),
        ("The town grew in the 5th century.", 401, "5th century", "The town grew in the 5th century."),
        ("The town grew quickly.", 1960, "1960s", "In the 1960s, the town grew quickly."),
        ("The monks built a church.", 1200, "c. 1200", "Around 1200, the monks built a church."),
        ("The town was under siege.", 1914, "1914–1918", "In 1914–1918, the town was under siege."),
        (
            "The town burned.",
            1914,
            "28 May – 3 June 1914",
            "Between 28 May and 3 June 1914, the town burned.",
        ),
        (
            "Ada Marsh was born in Leeds.",
            1950,
            "4 May 1950, 09:30",
            "Ada Marsh was born on 4 May 1950 in Leeds.",
        ),
        ("The prize was won by June Carter.", 1950, "1950", "In 1950, the prize was won by June Carter."),
        ("The party was led by May.", 2016, "", "In 2016, the party was led by May."),
        ("The mill closed in March.", 1990, "", "The mill closed in March 1990."),
        ("But for luck, the mill closed in 1990.", 1990, "", "But for luck, the mill closed in 1990."),
        ("But Smith left in 1990.", 1990, "", "Smith left in 1990."),
        ("A storm hit the 12th-century church.", 1987, "", "In 1987, a storm hit the 12th-century church."),
        ("The town grew in the 12th century.", 1101, "", "The town grew in the 12th century."),
        ("The town restored a 1930s cinema.", 1995, "", "In 1995, the town restored a 1930s cinema."),
        ("The flood killed 2,000 people.", 2000, "", "In 2000, the flood killed 2,000 people."),
        ("Farming began in 8,000 BC.", -7999, "", "Farming began in 8,000 BC."),
        ("Public protests closed the mine.", 2004, "", "In 2004, public protests closed the mine."),
        ("1066 – The Normans invade England", 1066, "1066", "In 1066, the Normans invade England."),
    ],
)
def test_a_sentence_gives_its_own_date(text, year, label, expected):
    made = draft(text, year, label)
    assert (made.text(), made.flaw) == (expected, None)


@pytest.mark.parametrize("text", ["Outbreak of the plague", "Treaty of Paris signed."])
def test_an_item_without_a_clause_keeps_its_date_as_a_label(text):
    made = draft(text, 1783)
    assert (made.text(), made.flaw) == (f"1783: {text.rstrip('.')}.", "fragment")


@pytest.mark.parametrize(
    "text",
    [
        "It was widened in 1990.",
        "He resigned in 1990.",
        "In 1990, they left the city.",
        "The press called it a disaster in 1990.",
        "In 1990, Smith was elected as its first president.",
        "This law was repealed in 1990.",
        "Smith moved there in 1990.",
        "After his death in 1990, Smith took the throne.",
        "By then the mill had closed, as the 1990 survey shows.",
        "In 1990 the council made three demands:",
    ],
)
def test_a_sentence_that_leans_on_another_is_dangling(text):
    assert draft(text).flaw == "dangling"


@pytest.mark.parametrize(
    "text",
    [
        "Smith sold his house in 1990.",
        "In her 1990 book, Carson attacked pesticides.",
        "It was announced in 1990 that the mill would close.",
        'The band released "She Loves You" in 1990.',
        "The mill closed in 1990, and the following year it was demolished.",
    ],
)
def test_a_pronoun_that_the_sentence_explains_is_sound(text):
    made = draft(text)
    assert (made.text(), made.flaw) == (text, None)


def test_a_biography_names_its_subject_for_a_pronoun():
    life = {"title": "Ada Marsh", "others": ["Marsh was born in 1950.", "Marsh sold her farm in 1980."]}
    assert draft("In 1990, she won her first race.", **life).text() == "In 1990, Marsh won her first race."
    assert draft("Her first book appeared in 1990.", **life).text() == "Marsh's first book appeared in 1990."
    assert draft("In 1990, he won the race.", **life).flaw == "dangling"
    assert draft("In 1990, she met Marsh.", **life).flaw == "dangling"


def test_a_title_keeps_its_first_word():
    text = "And Then There Were None was published in 1990."
    assert draft(text).text() == text


def test_a_name_is_shortened_only_as_the_events_shorten_it():
    life = {"title": "Mao Zedong", "others": ["Mao Zedong was born in 1893."]}
    assert draft("He died in 1990.", **life).text() == "Mao Zedong died in 1990."


@pytest.mark.parametrize(
    "other", ["Jane Cole won the prize with her husband in 1980.", "Her daughter Jane was born in 1980."]
)
def test_no_name_is_guessed_after_an_event_about_somebody_else(other):
    life = request(
        "Ada Marsh", [(1950, "Marsh was born in 1950."), (1980, other), (1990, "She died in 1990.")]
    )
    assert make_drafts(life, life.events[-1:], PARSER)[0].flaw == "dangling"


def test_a_title_that_only_looks_like_a_name_is_nobody():
    others = ["Katrina forced the governor to cancel his trip in 2005."]
    assert draft("He resigned in 1990.", title="Hurricane Katrina", others=others).flaw == "dangling"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A storm destroyed the pier in 1990, killing twelve men.", "A storm destroyed the pier in 1990."),
        ("The last trawler (the Mary Ann) left Skelby in 1990.", "The last trawler left Skelby in 1990."),
        ("The army took Breslau (now in Poland) in 1990.", "The army took Breslau in 1990."),
        ("The road grew to 10 miles (16 km) in 1990.", "The road grew to 10 miles in 1990."),
        ("King John (r. 1970–1999) left the city in 1990.", "King John left the city in 1990."),
        ("After a long siege, the city surrendered in 1990.", "The city surrendered in 1990."),
        ("Smith, who had been a baker, became mayor in 1990.", "Smith became mayor in 1990."),
        ("The railway reached Skelby in 1990, and the trade doubled.", "The railway reached Skelby in 1990."),
    ],
)
def test_side_remarks_can_be_cut(text, expected):
    assert shortest(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Smith was convicted of fraud in 1990, but the verdict was overturned.",
        "Smith was charged with fraud in 1990 and was acquitted a month later.",
        "The rebels burned the village in 1990, according to the army.",
        "The rebels burned the village in 1990 (a claim that is disputed).",
        "In 1990, the mayor took the money from the bank (in the prosecution's version).",
        "In 1990 the abbey was the oldest building in Wales (apart from the castle).",
        "The town was founded in 1990 (some historians prefer 1991).",
        "In 1990, Leeds became the largest city in England, after London.",
        "In 1990, Smith was convicted of fraud in London; the conviction was set aside.",
        "In 1990, Smith shot a man in a bar in Leeds, acting in self-defence.",
        "In 1990, Smith announced a cure for cancer in Leeds, which turned out to be water.",
        "The mayor did not resign in 1990 because the council had asked for it.",
        "The council bought the old harbour, which had closed in 1990.",
        "In 1990 the council bought timber, stone and slate.",
        "In 1990 the film was written and directed by Ada Marsh.",
        "The mill closed for good in 1990 two years after the great fire.",
        "In 1990 France became the second country, after Spain, to sign the treaty.",
        'In 1990 Smith wrote "The town is dead, and the river runs dry".',
        "After Smith bought the mill, he closed it in 1990.",
    ],
)
def test_no_cut_loses_a_reservation_the_date_or_part_of_the_clause(text):
    assert shortest(text) == text
