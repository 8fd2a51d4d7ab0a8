import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import InputError
from xcoref.reading import read_topic
from xcoref.reading.decoding import decode

TEXT = "  Café ‘Olé’ shuts — for good \n\nBy Ann Lee\n\nThe owner said “no” to the €5 offer.\n\n"


def test_a_utf8_file_is_the_text_and_its_stem_is_the_id(read):
    text = TEXT + "🙂 e\u0301\u00a0\u2028\x0c"
    (article,) = read("my.story.TXT", text).articles
    assert (article.id, article.text, article.outlet) == ("my.story", text, "my.story")
    assert article.title == "Café ‘Olé’ shuts — for good"


@given(st.text("aZ é\u0301“🙂\ufeff\u00a0\u2028\x85\x0c\n\t"))
def test_decoding_changes_no_utf8_text(text):
    assert decode(("A" + text).encode()) == "A" + text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_other_encodings_and_line_ends_give_the_same_text(read, encoding, line_end):
    topic = read("a.txt", TEXT.replace("\n", line_end).encode(encoding))
    assert topic.articles[0].text == TEXT
    assert ("Windows-1252" in topic.intake[0].detail) == (encoding == "cp1252")


def test_a_file_from_an_old_mac_is_read_with_a_remark(read, stories):
    text = stories[0] + "\n“It’s the café’s loss,” she said.\n"
    topic = read("a.txt", text.encode("mac-roman"))
    assert topic.articles[0].text == text and "--encoding" in topic.intake[0].detail


def test_a_file_that_does_not_fit_the_named_encoding_is_refused(read):
    with pytest.raises(InputError, match="unknown encoding"):
        read("a.txt", b"a \x81\x8d b", encoding="cp1252")


def test_the_only_accent_of_a_long_file_decides_its_encoding():
    text = "The ferry left. " * 20_000 + "The café shut."
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text


def test_a_named_encoding_spares_files_in_unicode(write):
    text = "Wałęsa spoke to the press."
    topic = read_topic(write({"a.txt": text.encode("cp1250"), "b.txt": text}), encoding="cp1250")
    assert [article.text for article in topic.articles] == [text, text]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (random.Random(0).randbytes(3000), "binary data"),
        (b"\xff\xfe" + random.Random(0).randbytes(3000), "damaged|binary"),
        (b"\x00" * 100, "binary data"),
        (b"%PDF-1.7 and so on", "PDF"),
        (TEXT.encode() + b"\xe2\x80", "UTF-8 text with damaged bytes on line 7"),
        (b" \n", "has no text"),
        (b"https://example.com/a\nhttps://example.com/b\n", "URLs without"),
    ],
    ids=range(7),
)
def test_a_single_unreadable_file_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(InputError, match=rf"a\.txt: .*({cause})"):
        read("a.txt", content)


def test_a_wrapped_first_line_is_no_headline(read):
    assert read("a.txt", "The owner said that she\nwould not sell.\n").articles[0].title == ""


def test_the_sample_reads_the_same_as_a_folder_and_as_a_table(examples):
    folder, table = (
        sorted(
            (a.id, a.text.strip(), a.title, a.outlet, a.group) for a in read_topic(examples / name).articles
        )
        for name in ("news", "news.csv")
    )
    assert folder == table
    assert [row[4] for row in folder] == ["left", "left", "right", "centre", "right"]
    assert all(len(row[1].split()) >= 400 for row in folder)
