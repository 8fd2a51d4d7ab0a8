"""Markdown, saved pages and Word files."""

import pytest

from xcoref.core.errors import InputError

PAGE = """<!DOCTYPE html><html><head><meta charset="{charset}"><title>{title} | The Example</title>
<meta property="og:site_name" content="The Example"><meta name="author" content="Ann Lee">
<meta property="article:published_time" content="2024-03-14T10:00:00Z">
<link rel="canonical" href="https://example.com/ferry"><script>track("reader")</script></head><body>
<nav><ul><li><a href="/">Home</a></li><li><a href="/sport">Sport</a></li></ul></nav>
<article><h1>{title}</h1><p>By Ann Lee</p>{body}</article>
<div id="comments"><p>What a load of nonsense this article is, from start to end.</p></div>
<footer>Copyright 2019 The Example. All rights reserved.</footer></body></html>"""


def test_markdown_loses_its_markup_and_keeps_its_words(read):
    text = (
        '---\ntitle: "Dam holds"\noutlet: The Post\ndate: 2024-03-14\n---\n# Dam holds\n\n*By Ann Lee*\n\n'
        "![A dam](dam.png)\n\n**Mayor** [Bo Chan](https://example.com) said\nit &amp; the wall held.\n\n"
        "> We were lucky.\n\n- 2 * 3 <b>gates</b>\n"
    )
    (article,) = read("a.md", text).articles
    assert (
        article.text
        == "Dam holds\n\nMayor Bo Chan said it & the wall held.\n\n“We were lucky.”\n\n2 * 3 gates"
    )
    assert (article.outlet, article.date, article.meta) == ("The Post", "2024-03-14", {"byline": "Ann Lee"})


@pytest.mark.parametrize(
    ("charset", "encoding"), [("utf-8", "utf-8"), ("iso-8859-1", "cp1252"), ("utf-8", "utf-16")]
)
def test_a_saved_page_gives_the_article_alone(read, stories, charset, encoding):
    text = stories[0].strip().replace("Okoro", "O’Koró")
    title, *paragraphs = text.split("\n\n")
    body = (
        "".join(f"<p>{p}</p>" for p in paragraphs)
        .replace(" the ", "\n   the ")
        .replace("Honduras", "<a href='/h'>Honduras</a>")
    )
    (article,) = read(
        "a.html", PAGE.format(charset=charset, title=title, body=body).encode(encoding)
    ).articles
    assert article.text == text
    assert (article.title, article.outlet, article.date) == (title, "The Example", "2024-03-14")
    assert article.meta == {"byline": "Ann Lee", "url": "https://example.com/ferry"}


def test_a_page_that_scripts_fill_is_empty(read):
    with pytest.raises(InputError, match="no article text"):
        read("a.html", "<html><body><div id='app'></div><script>load()</script></body></html>")


def test_word_gives_the_text_as_shown(read, docx):
    edited = (
        "<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>The </w:t></w:r>"
        "<w:del><w:r><w:delText>old </w:delText></w:r></w:del><w:ins><w:r><w:t>new </w:t></w:r></w:ins>"
        "<w:hyperlink><w:r><w:t>dam</w:t></w:r></w:hyperlink><w:r><w:tab/><w:t>held.</w:t></w:r>"
    )
    (article,) = read("a.docx", docx("By Any Means", "", "By Ann Lee and Bo de Wit", edited)).articles
    assert article.text == "By Any Means\n\nThe new dam held."
    assert (article.title, article.meta) == ("By Any Means", {"byline": "Ann Lee and Bo de Wit"})


def test_word_files_that_cannot_be_read(read, zipped):
    for content, cause in [
        (b"plain text", "not a DOCX"),
        (b"\xd0\xcf\x11\xe0 and more", "password"),
        (zipped({"a": "b"}), "not a Word document"),
        (zipped({"word/document.xml": "<a>"}), "damaged"),
    ]:
        with pytest.raises(InputError, match=cause):
            read("a.docx", content)
