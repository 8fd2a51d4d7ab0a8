import json

import pytest

from xcoref.core.errors import InputError
from xcoref.core.records.intake import left_out
from xcoref.reading import read_topic

ROWS = [{"title": "One", "text": "The first."}, {"title": "Two", "text": "The second."}]


def test_news_please(read):
    record = {
        "authors": ["Ann Lee", "Bo Chan"],
        "date_publish": "2024-03-14 23:30:00",
        "date_modify": "None",
        "description": "The dam held. ",
        "filename": "https%3A%2F%2Fexample.com.json",
        "maintext": " The dam held. \r\nNobody was hurt.\n",
        "source_domain": "example.com",
        "text": None,
        "title": " Dam holds",
        "url": "https://example.com/dam",
    }
    (article,) = read("dam.json", json.dumps(record)).articles
    assert article.text == "Dam holds\n\nThe dam held.\n\nThe dam held. \r\nNobody was hurt."
    assert (article.id, article.outlet, article.date) == ("dam", "example.com", "2024-03-14")
    assert article.meta == {"byline": "Ann Lee, Bo Chan", "url": "https://example.com/dam"}


def test_newswcl50_gives_five_articles_a_topic_and_the_published_offsets(shared):
    topics = {path.name: read_topic(path) for path in (shared / "data/newswcl50").iterdir()}
    for topic in topics.values():
        assert [entry.status for entry in topic.intake] == ["read"] * 5 + ["ignored"]
        assert not left_out(topic.intake)
    texts = {(name, a.id): a.text for name, topic in topics.items() for a in topic.articles}
    with open(shared / "data/newswcl50-offsets.jsonl", encoding="utf-8") as lines:
        mentions = list(map(json.loads, lines))
    assert mentions
    assert [texts[m["topic"], m["doc"]][m["start"] : m["end"]] for m in mentions] == [
        m["text"] for m in mentions
    ]


def test_trafilatura(read):
    record = {
        "title": "Dam holds",
        "author": "Ann Lee",
        "hostname": "example.com",
        "date": "2024-03-14",
        "text": "Dam holds\nNobody was hurt.",
        "comments": "First!",
        "source": "https://example.com/dam",
        "source-hostname": "The Example",
        "excerpt": "Read all about it",
    }
    (article,) = read("a.json", json.dumps(record)).articles
    assert (article.text, article.outlet) == ("Dam holds\n\nNobody was hurt.", "The Example")
    assert article.meta["url"] == "https://example.com/dam"


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(ROWS),
        "\n \n".join(map(json.dumps, ROWS)),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        "// crawled in May\n" + ",\n".join(map(json.dumps, ROWS)),
        json.dumps({"status": "ok", "articles": ROWS}),
        json.dumps(
            {
                "response": {
                    "results": [{"webTitle": r["title"], "fields": {"bodyText": r["text"]}} for r in ROWS]
                }
            }
        ),
        json.dumps({"a-1": ROWS[0], "a-2": ROWS[1]}),
        json.dumps({"title": {"0": "One", "1": "Two"}, "text": {"0": "The first.", "1": "The second."}}),
        json.dumps([{"Headline": r["title"], "Body": [r["text"]]} for r in ROWS]),
    ],
    ids=["list", "lines", "joined", "pasted", "envelope", "nested", "by-id", "pandas", "paragraphs"],
)
def test_files_of_many_articles(read, content):
    articles = read("a.json", content).articles
    assert [(a.id, a.text) for a in articles] == [("a-1", "One\n\nThe first."), ("a-2", "Two\n\nThe second.")]


def test_a_bad_line_loses_only_itself(read):
    topic = read(
        "a.jsonl",
        '{"text": "The first."}\n{"text": "cut of\n{"title": "Bare", "text": null}\n{"text": "Last."}',
    )
    assert [a.id for a in topic.articles] == ["a-1", "a-4"]
    assert [(e.source, e.status) for e in left_out(topic.intake)] == [
        ("a.jsonl, line 2", "failed"),
        ("a.jsonl, line 3", "empty"),
    ]


def test_half_an_emoji_keeps_its_place(read):
    assert read("a.json", '{"text": "So \\ud83d sad"}').articles[0].text == "So \ufffd sad"


def test_a_key_can_be_named(read):
    content = json.dumps({"words": "The dam held. " * 10})
    with pytest.raises(InputError, match="--text-column 'words'"):
        read("a.json", content)
    assert read("a.json", content, columns={"text": "words"}).articles[0].text.startswith("The dam")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{\n"text": "a",\n}', "not valid JSON.*line 3"),
        ('{"articles": [{"url": "https://example.com/a", "title": "A", "domain": "example.com"}]}', "URLs"),
        ('{"title": "Only this", "text": ""}', "no body"),
        ("[" * 100_000, "nested too deeply"),
        ("4" * 5000, "holds no article"),
        ("[]", "holds no article"),
    ],
    ids=range(6),
)
def test_refusals(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("a.json", content)


@pytest.mark.parametrize(
    "envelope",
    [{"feed": {"title": "Post", "items": ROWS}}, {"hits": ROWS}, {"post": ROWS[:1], "mail": ROWS[1:]}],
)
def test_articles_are_found_under_keys_of_any_name(read, envelope):
    assert [article.title for article in read("a.json", json.dumps(envelope)).articles] == ["One", "Two"]


def test_the_comments_of_a_page_without_a_body_are_no_articles(read):
    with pytest.raises(InputError):
        read("a.json", json.dumps({"title": "Dam holds", "replies": [{"text": "Nonsense."}]}))
