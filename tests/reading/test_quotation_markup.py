"""Markup that means a quotation becomes quotation marks in the article's text."""

import pytest

INTRO = "The mayor visited the dam on Monday and spoke to the people who live below it."
END = "The council will vote next week, after a public hearing in the town hall."


@pytest.mark.parametrize("container", ["page", "table", "markdown"])
@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>She said <q>it <b>will</b> hold</q> and left.</p>", "She said “it will hold” and left."),
        ("<p><q>He said <q>never</q> to me.</q></p>", "“He said ‘never’ to me.”"),
        ("<p><q>“It held.”</q></p>", "“It held.”"),
        ("<blockquote>It held.</blockquote>", "“It held.”"),
        ("<blockquote><p>It held.</p><p>We won.</p></blockquote>", "“It held.”\n\n“We won.”"),
        ("<blockquote><p>It held.</p><cite>Bo Chan</cite></blockquote>", "“It held.”\n\n— Bo Chan"),
        ("<blockquote><p>It held.</p>— Bo Chan</blockquote>", "“It held.”\n\n— Bo Chan"),
        ("<blockquote><p>“It held,” she said.</p></blockquote>", "“It held,” she said."),
    ],
)
def test_html(read, container, markup, expected):
    body = f"<p>{INTRO}</p>{markup}<p>{END}</p>"
    name, content = {
        "page": ("a.html", f"<html><body><article><h1>Dam holds</h1>{body}</article></body></html>"),
        "table": ("a.tsv", f"title\ttext\nDam holds\t{body}\n"),
        "markdown": ("a.md", f"# Dam holds\n\n{INTRO}\n\n{markup}\n\n{END}"),
    }[container]
    assert read(name, content).articles[0].text == f"Dam holds\n\n{INTRO}\n\n{expected}\n\n{END}"


def test_an_article_that_is_indented_as_a_whole_is_no_quotation(read):
    page = f"<h1>Dam holds</h1><blockquote><p>{INTRO}</p><p>It held.</p><p>{END}</p></blockquote>"
    assert "“" not in read("a.html", f"<html><body>{page}</body></html>").articles[0].text


def test_markdown(read):
    text = read("a.md", "She wrote <q>no</q>.\n\n> It\n> held.\n>\n> > We won.\n\nThe end.").articles[0].text
    assert text == "She wrote “no”.\n\n“It held.”\n\n“We won.”\n\nThe end."


def test_words_quote_style(read, docx):
    quote = '<w:pPr><w:pStyle w:val="Quote"/></w:pPr><w:r><w:t>It held.</w:t></w:r>'
    assert read("a.docx", docx(INTRO, quote, END)).articles[0].text == f"{INTRO}\n\n“It held.”\n\n{END}"


def test_a_cell_of_plain_text_may_quote_by_tags(read):
    table = 'text\n"She said <q>no</q>.\n\n<blockquote>It held.</blockquote>\n\nThe end."\n'
    assert read("a.csv", table).articles[0].text == "She said “no”.\n\n“It held.”\n\nThe end."


def test_a_tables_entities_are_characters(read):
    table = "text\n&quot;It&#8217;s dry.&amp;quot; See the Q&A; and the plan&notes; too.\n"
    assert read("a.csv", table).articles[0].text == '"It’s dry." See the Q&A; and the plan&notes; too.'
