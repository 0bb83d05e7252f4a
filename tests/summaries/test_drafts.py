import pytest

from tests.summaries.making import draft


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


def test_a_title_that_only_looks_like_a_name_is_nobody():
    others = ["Katrina forced the governor to cancel his trip in 2005."]
    assert draft("He resigned in 1990.", title="Hurricane Katrina", others=others).flaw == "dangling"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A storm destroyed the pier in 1990, killing twelve men.", "A storm destroyed the pier in 1990."),
        ("The last trawler (the Mary Ann) left Skelby in 1990.", "The last trawler left Skelby in 1990."),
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
