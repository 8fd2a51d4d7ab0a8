"""Exports of many articles, in each layout, and the remarks on articles that may be misread."""

import pytest

from xcoref.core.errors import InputError
from xcoref.reading import read_topic

ONE, TWO = "The dam held on Tuesday, and nobody in the town was hurt.", "She praised those who built it."
STORIES = [("Dam holds", "Tarn Post", 3), ("Wall gives way at last", "Vale Mail", 4)]
EXPECTED = [(f"{title}\n\n{ONE}\n\n{TWO}", title, name, f"2021-05-0{day}") for title, name, day in STORIES]


def found(topic):
    return [(a.text, a.title, a.outlet, a.date) for a in topic.articles]


def lines_of(layout):
    return [line for story in STORIES for line in layout(*story)]


def rtf(lines):
    return r"{\rtf1\ansi " + "".join(line + "\\par\n" for line in lines) + "}"


def factiva(title, outlet, day):
    head = ["News", title, "By Ann Lee", "1,017 words", f"{day} May 2021", "09:15", outlet, "TARN", "4"]
    return [*head, "English", "(c) 2021 Tarn Media", ONE, TWO, f"Document TARN00002021050{day}eh5300001"]


def factiva_coded(title, outlet, day):
    head = ["HD", title, "BY By Ann Lee", "WC 17 words", f"PD {day} May 2021", "SN", outlet, "LA English"]
    return [*head, "LP", ONE, "TD", TWO, "RE", "uk : Britain", f"AN Document TARN00002021050{day}eh5300001"]


def uni(title, outlet, day):
    head = [title, "Rill Web Feeds", outlet, f"May {day}, 2021 Monday", "Length: 17 words", "Byline: Ann Lee"]
    return [*head, "Body", ONE, TWO, "End of Document"]


def lexis(title, outlet, day):
    head = [f"{day} of 9 DOCUMENTS", outlet, "No part of this may be sold without our leave."]
    return [*head, f"May {day}, 2021", title, "BYLINE: Ann Lee", ONE, TWO, "LOAD-DATE: June 1, 2021"]


def lexis_headline_first(title, outlet, day):
    head = [f"{day} of 9 DOCUMENTS", outlet, title, f"May {day}, 2021"]
    return [*head, ONE, TWO, "BYLINE: Ann Lee", "LENGTH: 17 words", "LOAD-DATE: June 1, 2021"]


@pytest.mark.parametrize("layout", [factiva, factiva_coded, uni, lexis, lexis_headline_first])
@pytest.mark.parametrize("suffix", ["txt", "docx", "rtf", "doc", "html", "pdf"])
def test_each_layout_in_each_format(read, docx, pdf, layout, suffix):
    lines = lines_of(layout) + ["Search Summary", "Text", "dam"] * layout.__name__.startswith("factiva")
    content = {
        "txt": "\n\n".join(lines),
        "docx": docx(*lines),
        "rtf": rtf(lines),
        "doc": rtf(lines),
        "html": "".join(f"<DIV><P><SPAN>{line}</SPAN></P></DIV><BR>" for line in lines),
        "pdf": pdf([(72, 700 - 14 * n - 8 * lines[:n].count(ONE), line) for n, line in enumerate(lines)]),
    }[suffix]
    topic = read(f"export.{suffix}", content)
    assert found(topic) == EXPECTED
    assert {article.meta["byline"] for article in topic.articles} == {"Ann Lee"}


def test_a_factiva_export_that_is_cut_off(read):
    topic = read("a.txt", "\n".join(lines_of(factiva)[:-1]))
    assert found(topic) == EXPECTED and "cut off" in topic.intake[1].detail


def test_the_distributor_after_a_cover_page(read, docx):
    cover = ["Job Number: 1", "Documents (2)", "1. Dam holds", "Client/Matter: -None-", "News", "-None-"]
    topic = read("a.docx", docx(*cover, *lines_of(uni)))
    assert found(topic) == EXPECTED and topic.articles[0].meta["distributor"] == "Rill Web Feeds"


def test_europresse(read):
    page = "".join(
        f'<article><span class="DocPublicationName">{outlet}, no. 12</span>'
        f'<span class="DocHeader">Monde 2021, lundi {day} mai 2021 412 mots, p. 4</span>'
        f'<div class="titreArticle">{title}</div><section><div class="DocText"><p>{ONE}</p><p>{TWO}</p></div>'
        "</section><footer>Certificat émis le 9 juin 2022</footer></article>"
        for title, outlet, day in STORIES
    )
    assert found(read("a.html", page)) == EXPECTED


def test_proquest_html_with_credits_and_stray_spaces(read):
    page = "".join(
        f"<div><p>{title}</p><p><strong>Full text:  </strong>{ONE}</p><p>{TWO}</p><p>CAPTION: A dam.</p>"
        f"<p>CREDIT: Bo Ek</p><p><strong>Publication title: </strong>{outlet}; Tarn</p>"
        f"<p><strong>Publication date: </strong>Ma y {day}, 2021</p>"
        "<p><strong>ProQuest document ID: </strong>7</p><p><b>Last updated: </b>2023-01-01</p></div>"
        for title, outlet, day in STORIES
    )
    topic = read("a.html", page)
    assert found(topic) == EXPECTED and topic.articles[0].meta["credit"] == "Bo Ek"
    with pytest.raises(InputError, match="cannot be told apart"):
        read("a.html", page.replace("</div><div>", ""))


def test_a_stray_space_makes_no_second_outlet(read):
    topic = read("a.csv", "outlet,text\nTarn Po st,It held.\nTarn Post,It fell.\n")
    assert {article.outlet for article in topic.articles} == {"Tarn Post"}


@pytest.mark.parametrize(
    ("block", "warned"),
    [
        ("{}\nEnd of Document\n", True),
        ("412 words\n{}\n", True),
        ("Title: Dam\nDate: 3 May\n{}\n", True),
        ("{}\nSource: Tarn Water Board\n", False),
    ],
)
def test_repeated_headers_in_one_article_get_a_warning(read, caplog, block, warned):
    topic = read("a.txt", block.format(ONE) + block.format(TWO))
    assert ("several articles" in topic.intake[0].detail) == ("several articles" in caplog.text) == warned


@pytest.mark.parametrize("encoding", ["cp1252", "latin-1", "mac-roman"])
def test_text_that_was_decoded_wrongly_gets_a_remark(encoding):
    text = "The mayor’s café in SÃO PAULO stayed open."
    damaged = text.encode().decode(encoding, "replace")
    assert ["wrongly decoded" in entry.detail for entry in read_topic([text, damaged]).intake] == [
        False,
        True,
    ]


def test_a_headline_without_a_source_is_no_outlet(read):
    (article,) = read("a.txt", f"Dam holds\nMay 3, 2021\nBody\n{ONE}\nEnd of Document").articles
    assert (article.title, article.outlet, article.date) == ("Dam holds", "a", "2021-05-03")


@pytest.mark.parametrize("note", ["(Weir Notes)", "Correction Appended"])
@pytest.mark.parametrize("layout", [uni, lexis])
def test_a_note_under_the_source_is_not_the_outlet(read, layout, note):
    lines = [part for line in lines_of(layout) for part in ([line, note] if line == "Vale Mail" else [line])]
    assert found(read("export.txt", "\n\n".join(lines))) == EXPECTED


@pytest.mark.parametrize("layout", [uni, lexis])
def test_the_labels_of_an_articles_parts_are_not_its_text(read, layout):
    text = "\n\n".join(lines_of(layout)).replace(ONE, f"ABSTRACT\n\n{ONE}\n\nFULL TEXT")
    assert found(read("export.txt", text.replace(TWO, f"{TWO}\n\nCorrection-Date: May 9, 2021"))) == EXPECTED


def test_an_article_without_a_date_line_gets_a_remark(read):
    topic = read("export.txt", "\n\n".join(lines_of(uni)).replace("May 4, 2021 Monday", "Copyright 2021"))
    assert found(topic)[1][2:] == ("Vale Mail", "") and "undated" in topic.intake[1].detail
