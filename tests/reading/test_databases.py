"""Exports of Nexis, Factiva and ProQuest, with invented articles in the vendors' layouts."""

import pytest

from xcoref.core.records.intake import left_out

FIRST = ["The dam held on Tuesday, and nobody in the town was hurt.", "MAYOR: We were lucky."]
EXPECTED = [
    ("a-1", "\n\n".join(["Dam holds", *FIRST]), "The Post", "2024-03-14", "Ann Lee"),
    ("a-2", "May 2024 vote is off\n\nThe council put it off.", "Daily Times", "2024-04-02", None),
]
COVER = [
    "Date and Time: Friday, May 3, 2024 10:15:00 AM CEST",
    "Job Number: 1234",
    "Documents (2)",
    "1. Dam holds",
    "Client/Matter: -None-",
    "Search Terms: dam",
    "2. May 2024 vote is off",
    "Content Type",
    "News",
    "Timeline: Mar 01, 2024 to Apr 30, 2024",
]
UNI = [
    *["Dam holds", "The Post", "March 14, 2024 Thursday 3:45 PM EST", "Final Edition"],
    *["Copyright 2024 Post Media All Rights Reserved", "Section:\u00a0NEWS; Pg. 3", "Length:\u00a015 words"],
    *["Byline:\u00a0By Ann Lee", "Body", "", *FIRST, "Graphic", "The dam in 1950"],
    *["Classification", "Language:\u00a0ENGLISH", "Load-Date:\u00a0March 15, 2024", "End of Document"],
    *["May 2024 vote is off", "Daily Times", "Dienstag 2. April 2024", "Length:\u00a05 words", "Body"],
    *["The council put it off.", "Load-Date:\u00a0April 3, 2024", "End of Document"],
]
OLD = """Download Request: Tagged Documents: 1-2

                               1 of 2 DOCUMENTS

                                    The Post

                            March 14, 2024 Thursday
                                 Final Edition

Dam holds

BYLINE: By Ann Lee

SECTION: NEWS; Pg. 3
LENGTH: 15 words

The dam held on Tuesday, and nobody in
the town was hurt.

MAYOR: We were lucky.

LOAD-DATE: March 15, 2024

LANGUAGE: ENGLISH

                           Copyright 2024 Post Media

                               2 of 2 DOCUMENTS

                                  Daily Times

                                 April 2, 2024

May 2024 vote is off

LENGTH: 5 words

The council put it off.

LOAD-DATE: April 3, 2024
"""
RULE = "_" * 60
PROQUEST = f"""{RULE}

Report Information from ProQuest

{RULE}

Document 1 of 3

Dam holds

Author: Ann Lee

Abstract: A dam held.

Full text: {FIRST[0]}

{FIRST[1]}

Subject: Dams; Floods

Title: Dam holds

Publication title: The Post; Springfield

Publication date: Mar 14, 2024

{RULE}

May 2024 vote is off

Full text: The council put it off.

Publication title: Daily Times

Publication date: Apr 2, 2024

{RULE}

Behind a licence

Full text: Not available.

Publication title: Daily Times

{RULE}

Contact ProQuest
Copyright 2024 ProQuest LLC. All rights reserved.
"""


def seen(topic):
    return [(a.id, a.text, a.outlet, a.date, a.meta.get("byline")) for a in topic.articles]


def test_nexis_uni_docx(read, docx):
    topic = read("a.DOCX", docx(*COVER, *UNI))
    assert seen(topic) == EXPECTED
    assert topic.articles[0].meta["section"] == "NEWS; Pg. 3"


@pytest.mark.parametrize("cover", [COVER, []], ids=["cover", "no cover"])
def test_nexis_uni_text(read, cover):
    assert seen(read("a.txt", "\r\n\r\n".join([*cover, *UNI]).encode("utf-8-sig"))) == EXPECTED


def test_a_nexis_export_that_breaks_off_keeps_its_last_article(read):
    topic = read("a.txt", "\n\n".join(UNI[:-2]))
    assert seen(topic) == EXPECTED
    assert "cut off" in topic.intake[1].detail


def test_older_nexis_text(read):
    assert seen(read("a.txt", OLD)) == EXPECTED
    assert seen(read("a.txt", OLD.partition("2 of 2 DOCUMENTS")[2])) == [("a", *EXPECTED[1][1:])]


def test_proquest(read):
    topic = read("a.txt", PROQUEST)
    assert seen(topic) == EXPECTED
    assert [(e.source, e.status) for e in left_out(topic.intake)] == [("a.txt, article 3", "empty")]


def test_no_break_spaces_in_labels(read):
    for text in (PROQUEST, OLD, "\n\n".join(UNI)):
        assert seen(read("a.txt", text.replace(" ", "\u00a0"))) == EXPECTED


def test_a_label_inside_a_proquest_article_does_not_end_it(read):
    text = PROQUEST.replace(FIRST[1], "Location: the town hall\n\nAll are welcome.")
    assert read("a.txt", text).articles[0].text.endswith("Location: the town hall\n\nAll are welcome.")


@pytest.mark.parametrize("line", [RULE, "End of Document", "3 of 9 DOCUMENTS", "Body"])
def test_an_article_with_one_such_line_is_no_export(read, line):
    text = f"Dam holds\n\nIt held.\n\n{line}\n\nIt still holds.\n"
    assert [a.text for a in read("a.txt", text).articles] == [text]


def paragraphs(*texts):
    return "".join(f'<p class="articleParagraph enarticleParagraph">{text}</p>' for text in texts)


def test_factiva_with_codes(read):
    articles = [
        {
            "HD": "<span class='enHeadline'>Dam holds</span>",
            "BY": "By Ann Lee",
            "WC": "15 words",
            "PD": "14 March 2024",
            "SN": "The Post",
            "LP": paragraphs(FIRST[0].replace("dam", "<b>dam</b>")),
            "TD": paragraphs(FIRST[1]),
            "NS": "gdis : Disasters",
            "AN": "Document POST0001",
        },
        {
            "HD": "May 2024 vote is off",
            "PD": "2 April 2024",
            "SN": "Daily Times",
            "LP": paragraphs("The council put it off."),
        },
    ]
    tables = (
        "".join(
            f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{value}</td></tr>'
            for code, value in a.items()
        )
        for a in articles
    )
    page = "".join(f'<div class="article enArticle"><table>{rows}</table></div>' for rows in tables)
    assert seen(read("a.html", f"<html><body>{page}</body></html>")) == EXPECTED


def test_factiva_without_codes(read):
    page = (
        '<div class="article"><div class="article enArticle">'
        '<div id="hd"><span class="enHeadline">Dam holds</span></div>'
        '<div class="author">By Ann Lee</div><div>15 words</div><div>14 March 2024</div><div>15:45</div>'
        f"<div>The Post</div><div>POST</div>{paragraphs(*FIRST)}<p>Document POST0001</p></div></div>"
        '<div class="article enArticle"><div id="hd">May 2024 vote is off</div><div>5 words</div>'
        f"<div>2 April 2024</div><div>Daily Times</div>{paragraphs('The council put it off.')}</div>"
    )
    assert seen(read("a.htm", page)) == EXPECTED
