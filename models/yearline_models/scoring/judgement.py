"""Weights set by judgement, added to the learned ones.

References reward an entry for its year and its words. They cannot tell whether it reads alone or
has the right date, and few of them are biographies or short events.
"""

JUDGED_WEIGHTS = {
    "trait:birth": 6.0,
    "trait:death": 6.0,
    "key_date": 1.5,
    "opens_article": 1.5,
    "during_brief_subject": 1.0,
    "outside_own_time": -0.3,
    "vague": -0.6,
    "told_more_exactly": -0.7,
    "origin:infobox": -0.8,
    "story_section": 0.4,
    "trait:stative": -0.3,
    "side_section": -0.7,
    "trait:dependent": -3.5,
    "trait:record": -0.7,
    "trait:long": -0.5,
    "trait:quote": -0.3,
    "trait:date_aside": -1.5,
    "trait:overdue": -1.0,
    "trait:date_limit": -0.3,
    "trait:statistic": -0.6,
    "trait:reporting": -0.2,
    "trait:citation_needed": -0.4,
}
