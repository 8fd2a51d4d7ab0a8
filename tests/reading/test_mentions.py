import pytest

from xcoref.core.errors import InputError
from xcoref.core.records.document import Span
from xcoref.reading import read_mentions, read_topic

TOPIC = read_topic({"post": "🙂 Ann  Lee spoke.", "7": "It held.", "blank": ""})
FIRST = '{"doc": "post", "start": 2, "end": 10, "kind": "entity", "chain": "x"}\n'


def test_a_file_and_a_list_give_the_same_spans(write):
    lines = FIRST + '\n{"doc": 7, "start": 3.0, "end": 7, "kind": null}\n'
    path = write({"m.jsonl": lines.replace("\n", "\r\n").encode("utf-16")}) / "m.jsonl"
    expected = [Span("post", 2, 10, "entity"), Span("7", 3, 7)]
    assert read_mentions(path, TOPIC) == expected
    assert read_mentions([expected[0]._asdict(), ("7", 3, 7)], TOPIC) == expected


def test_a_repeat_counts_once_and_is_said(write, caplog):
    assert len(read_mentions(write({"m.jsonl": FIRST * 3}) / "m.jsonl", TOPIC)) == 1
    assert "m.jsonl, line 2: repeats line 1" in caplog.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"doc": "post.txt", "start": 0, "end": 1}', "no document has the id 'post.txt'.*'post'"),
        ('{"doc": "blank", "start": 0, "end": 1}', "'blank' is not in the topic .empty"),
        ('{"doc": "post", "start": 0, "end": 18}', "outside 'post', which has 17"),
        ('{"doc": "post", "start": -1, "end": 1}', "outside"),
        ('{"doc": "post", "start": 3, "end": 3}', "hold no text"),
        ('{"doc": "post", "start": 5, "end": 7}', "only white space"),
        ('{"doc": "post", "start": "0", "end": 1}', "whole number"),
        ('{"doc": "post", "start": true, "end": 2}', "whole number"),
        ('{"doc": "post", "start": 0, "end": Infinity}', "whole number"),
        ('{"doc": "post", "start": 0}', "has no end"),
        ('{"doc": "post", "start": 0, "end": 1, "kind": "person"}', "'person' is neither"),
        ('{"doc": "post", "start": 2, "end": 10, "kind": "event"}', "line 1 with another kind"),
        ("post,0,1", "not JSON"),
        ("3", "is an object"),
    ],
)
def test_a_bad_mention_is_named_by_file_and_line(write, line, cause):
    with pytest.raises(InputError, match=rf"m\.jsonl, line 2: .*{cause}"):
        read_mentions(write({"m.jsonl": FIRST + line}) / "m.jsonl", TOPIC)


def test_a_missing_or_empty_file(write):
    folder = write({"m.jsonl": "\n"})
    with pytest.raises(InputError, match="holds no mentions"):
        read_mentions(folder / "m.jsonl", TOPIC)
    with pytest.raises(InputError, match="cannot read the mentions"):
        read_mentions(folder / "n.jsonl", TOPIC)
