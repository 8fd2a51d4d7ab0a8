import json

import pytest

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import read_newswcl50
from xcoref.evaluation.corpora.alignment import Label, align

TEXT = "Vale quits\n\nMr. Vale said Vale’s aides (in the U.S.) knew. Valencia heard Vale say “no deal.”"


def placed(*labels):
    return [
        span and (span[0], TEXT[slice(*span)]) for span in align(TEXT, [Label(*label) for label in labels])
    ]


def test_token_numbers_tell_repeats_apart():
    assert placed((2, 2, "Vale"), (1, 3, "Vale")) == [(74, "Vale"), (26, "Vale")]


def test_escapes_and_spacing_do_not_matter():
    found = placed((1, 3, "Vale 's aides -LRB- in the U.S. -RRB-"), (2, 4, "`` no deal . ''"))
    assert [text for _, text in found] == ["Vale’s aides (in the U.S.", "no deal"]


def test_shifted_sentence_numbers_are_forgiven():
    assert placed((2, 1, "Vale"), (2, 3, "Vale"), (4, 2, "Vale")) == [
        (16, "Vale"),
        (26, "Vale"),
        (74, "Vale"),
    ]


def test_a_label_without_a_place_does_not_disturb_the_others():
    assert placed((0, 0, "Vale"), (1, 0, "Val"), (1, 2, "..."), (2, 2, "Vale")) == [
        (0, "Vale"),
        None,
        None,
        (74, "Vale"),
    ]


@pytest.fixture
def topic(tmp_path):
    def write(*rows):
        folder = tmp_path / "original" / "9_Story"
        (folder / "annotation" / "2019_annot").mkdir(parents=True)
        title, text = TEXT.split("\n\n")
        (folder / "9_L.json").write_text(
            json.dumps({"title": title + " ", "description": None, "text": text})
        )
        names = ("tokens_str", "sent_id", "tokens_number", "coref_chain", "mention_type")
        labels = [{"doc_id": "9_L", **dict(zip(names, row, strict=False))} for row in rows]
        (folder / "annotation" / "2019_annot" / "concept_mentions_9.json").write_text(json.dumps(labels))
        return folder

    return write


def test_everything_left_out_is_reported(topic, tmp_path):
    vale = ("Vale", 0, [0], "V", "ACTOR")
    folder = topic(
        *(vale, vale, ("aides", 1, [5], "A", "ACTOR-G")),
        *(("U.S.", 1, [9], "U+V", "COUNTRY+"), ("Narnia", 2, [0], "N", "COUNTRY")),
    )
    for path in (folder, tmp_path):
        corpus = read_newswcl50(path)
        (document,) = corpus.documents
        assert (document.topic, document.article.text) == ("9_Story", TEXT)
        assert [m.span[1:3] for m in document.mentions] == [(0, 4)]
        assert len(corpus.notes) == 4
        assert "could not be aligned with the text, left out: 1 (9_L: 'Narnia')" in corpus.notes[1]


def test_bad_input_is_named(topic, tmp_path):
    with pytest.raises(InputError, match="no NewsWCL50 topics"):
        read_newswcl50(tmp_path)
    with pytest.raises(InputError, match=r"concept_mentions_9\.json: mention 1 has no valid"):
        read_newswcl50(topic(("Vale", 0)))


def test_real_labels_agree_with_the_reference_offsets(shared):
    corpus = read_newswcl50(shared / "data" / "newswcl50")
    ours = {(*m.span[:3], m.chain) for document in corpus.documents for m in document.mentions}
    rows = map(json.loads, (shared / "data" / "newswcl50-offsets.jsonl").read_text("utf-8").splitlines())
    theirs = {(r["doc"], r["start"], r["end"], f"{r['topic']}/{r['chain']}") for r in rows}
    assert len(ours & theirs) >= 0.99 * len(ours | theirs)
    assert not any("aligned" in line for line in corpus.notes)
