"""What a mention calls its concept."""

import pytest

from xcoref.study.labels import label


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
    ],
)
def test_a_label_is_the_head_with_the_words_that_describe_it(marked, phrase, expected):
    assert label(marked(f"See [{phrase}|a].").mentions[0]) == expected
