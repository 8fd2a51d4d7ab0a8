import pytest

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article
from xcoref.core.records.intake import left_out
from xcoref.reading import read_topic


def test_texts_stay_as_given():
    texts = [" The dam held.\r\n", None, "None"]
    topic = read_topic(iter(texts))
    assert [(a.id, a.text, a.outlet) for a in topic.articles] == [
        ("text-1", texts[0], "text-1"),
        ("text-3", "None", "text-3"),
    ]
    assert [entry.source for entry in left_out(topic.intake)] == ["item 2"]


def test_articles_and_dictionaries():
    article = Article("a", "It held.", "Dam", "Post", "2024-03-14", "left", "archive", {"url": "u"})
    topic = read_topic([article, {"id": 7, "Text": "It fell.", "outlet": "Times"}])
    assert topic.articles == (article, Article("7", "It fell.", outlet="Times", source="item 2"))
    assert [a.id for a in read_topic({"x": "It held.", "y": {"text": "It fell."}}).articles] == ["x", "y"]


def test_a_list_of_paths(write):
    folder = write({"a.txt": "It held.", "b.txt": "It fell."})
    topic = read_topic([str(folder / "b.txt"), folder / "a.txt", str(folder / "c.txt")])
    assert [(a.id, a.text) for a in topic.articles] == [("a", "It held."), ("b", "It fell.")]
    assert [entry.doc for entry in left_out(topic.intake)] == ["c"]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {}, "holds no articles"),
        (7, {}, "not int"),
        (["It held.", 7], {}, "item 2 .* int"),
        ("It held.\nIt fell.", {}, "put them in a list"),
        ([Article("a", "One"), Article("a", "Two")], {}, "two articles have the id 'a'"),
        (["It held."], {"keep": "some"}, "choose from all"),
        (["It held."], {"encoding": "klingon"}, "unknown encoding"),
        (["It held."], {"date_order": "dd/mm"}, "choose from dmy"),
        (["It held."], {"columns": {"body": "x"}}, "map any of text"),
    ],
)
def test_refusals(source, options, cause):
    with pytest.raises(InputError, match=cause):
        read_topic(source, **options)
