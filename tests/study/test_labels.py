"""What a mention calls its concept."""

import pytest

from xcoref.study.labels import label, label_parts


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("The 11 million illegal ^immigrants^ in the country", "illegal immigrant"),
        ("up to 7,000 “illegal” immigrants", "illegal immigrant"),
        ("^hundreds^ of thousands of illegal immigrants in the camp", "illegal immigrant"),
        ("a ^group^ of young women", "young woman"),
        ("Peru’s so-called asylum-^seekers^", "asylum seeker"),
        ("a 37-year-old migrant", "migrant"),
        ("many homeless people", "homeless people"),
        ("the Hondurans", "honduran"),
        ("Migrant Families", "migrant family"),
        ("Honduras", "honduras"),
        ("the United States", "united states"),
        ("the ^Department^ of Justice", "department of justice"),
        ("Secretary of State Ada ^Lund^’s", "secretary of state ada lund"),
        ("they", ""),
        ("^Lund^ v. Falk", "lund v. falk"),
        ("Lund vs. Falk", "lund v. falk"),
        ("the Farmers’ Union", "farmers' union"),
        ("St. Mary's Hospital", "st. mary's hospital"),
        ("Peru's Congress", "congress"),
        ("the President's Cabinet", "cabinet"),
        ("the Five Rivers Alliance", "five rivers alliance"),
        ("Save Our Schools", "save our schools"),
        ("^Nurses^ Against Cuts", "nurses against cuts"),
        ("^Proposition^ 12", "proposition 12"),
        ("Ada Ortiz-^Lund^", "ada ortiz-lund"),
        ("the May 4 protests", "may 4 protest"),
        ("a green house", "green house"),
    ],
)
def test_a_label_is_the_head_with_the_words_that_describe_it(marked, phrase, expected):
    assert label(marked(f"News\nSee [{phrase}|a].").mentions[0]) == expected


@pytest.mark.parametrize(
    ("expected", "phrases"),
    [
        ("cease-fire", ["cease-^fire^", "ceasefire", "cease fire"]),
        ("healthcare worker", ["health-care workers", "healthcare workers", "health care workers"]),
        ("asylum seeker", ["asylum‑^seekers^", "asylum seekers"]),
        ("anti-abortion group", ["antiabortion groups", "anti‐abortion groups", "anti abortion groups"]),
        ("noncitizen", ["non-^citizens^", "noncitizens"]),
        ("pro-life group", ["pro life groups", "prolife groups", "pro-life groups"]),
        ("late term ban", ["late-term bans", "late term bans"]),
        ("high school pupil", ["high-school pupils", "high school pupils"]),
        ("african american", ["African-^Americans^", "African Americans"]),
        ("pushback", ["push-^back^", "pushback"]),
        ("h-1b visa", ["H-1B visas", "H1B visas", "H1-B visas"]),
        ("g-20 summit", ["G20 summit", "G-20 summit"]),
    ],
)
def test_one_word_is_one_label_however_it_is_hyphenated(marked, expected, phrases):
    assert {label(marked(f"News\nSee [{phrase}|a].").mentions[0]) for phrase in phrases} == {expected}


@pytest.mark.parametrize(
    ("phrase", "parts"),
    [
        ("150 tired Central American migrants", ("tired", "central american", "migrant")),
        ("former President Ada Lund", ("former", "president", "ada lund")),
        ("the High Court", ("high court",)),
    ],
)
def test_the_parts_of_a_label(marked, phrase, parts):
    [mention] = marked(f"News\nSee [{phrase}|a].").mentions
    assert (*label_parts(mention).modifiers, label_parts(mention).noun) == parts
