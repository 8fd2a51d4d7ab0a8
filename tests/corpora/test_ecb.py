import zipfile
from collections import Counter

import pytest

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import read_ecb

SENTENCES = ["http : / / example . org", "Ann turned it down .", "She left ."]
MARKABLES = {1: ("HUMAN_PART_PER", [8]), 2: ("NEG_ACTION_OCCURRENCE", [9, 11]), 3: ("NON_HUMAN_PART", [10])}
MARKABLES |= {4: ("HUMAN_PART_PER", [13]), 5: ("HUMAN_PART_PER", [])}
LISTING = "Topic,File,Sentence Number\n2,1ecbplus,1\n36,1ecb,1\n36,2ecbplus,1\n"


def xml():
    words = [(s, word) for s, sentence in enumerate(SENTENCES) for word in sentence.split()]
    tokens = "".join(
        f'<token t_id="{n}" sentence="{s}">{word}</token>' for n, (s, word) in enumerate(words, 1)
    )
    markables = ""
    for id, (tag, anchors) in MARKABLES.items():
        markables += (
            f'<{tag} m_id="{id}">' + "".join(f'<token_anchor t_id="{n}"/>' for n in anchors) + f"</{tag}>"
        )
    ends = '<source m_id="1"/><source m_id="4"/><target m_id="5"/>'
    relation = f'<CROSS_DOC_COREF r_id="9" note="HUM1">{ends}</CROSS_DOC_COREF>'
    return f"<Document>{tokens}<Markables>{markables}</Markables><Relations>{relation}</Relations></Document>"


@pytest.fixture
def download(tmp_path):
    """As it is published: the list of sentences beside a zip of topics."""
    (tmp_path / "ECBplus_coreference_sentences.csv").write_text(LISTING)
    with zipfile.ZipFile(tmp_path / "ECB+.zip", "w") as archive:
        for name in ("2/2_1ecbplus", "36/36_1ecb", "36/36_2ecbplus", "36/36_3ecb"):
            archive.writestr(f"ECB+/{name}.xml", xml())
    return tmp_path


def test_only_validated_sentences_are_labelled(download):
    (document,) = read_ecb(download, "dev").documents
    text = document.article.text
    assert text == "Ann turned it down. She left."
    found = [(text[m.span.start : m.span.end], m.span.kind) for m in document.mentions]
    assert found == [("Ann", "entity"), ("turned it down", "event"), ("it", "entity")]
    assert [document.is_validated(*span) for span in [(0, 19), (20, 23), (14, 23)]] == [True, False, False]
    assert read_ecb(download, "dev", validated_only=True).documents[0].article.text == "Ann turned it down."


def test_test_topics_have_subtopics_and_chains_across_them(download):
    corpus = read_ecb(download / "ECB+.zip", "test")
    assert (list(corpus.units("topic")), list(corpus.units("subtopic"))) == (["36"], ["36ecb", "36ecbplus"])
    assert sorted(Counter(m.chain for d in corpus.documents for m in d.mentions).values()) == [1, 1, 1, 1, 2]
    assert "36_3ecb" in corpus.notes[0]


def test_a_zip_that_was_unpacked_in_place_is_read_once(download):
    with zipfile.ZipFile(download / "ECB+.zip") as archive:
        archive.extractall(download)
    assert len(read_ecb(download).documents) == len(read_ecb(download / "ECB+").documents) == 3


def test_what_is_missing_is_named(download):
    with pytest.raises(InputError, match="no train topics; choose from dev, test, all"):
        read_ecb(download, "train")
    (download / "ECBplus_coreference_sentences.csv").unlink()
    with pytest.raises(InputError, match=r"ECBplus_coreference_sentences\.csv is missing"):
        read_ecb(download)


def test_the_real_development_split(shared):
    corpus = read_ecb(shared / "data" / "ecb-plus.zip", "dev")
    mentions = [m for document in corpus.documents for m in document.mentions]
    assert len(corpus.documents) == 196
    assert Counter(m.span.kind for m in mentions) == {"event": 1245, "entity": 1476}
    assert Counter(kind for kind, _ in {(m.span.kind, m.chain) for m in mentions}) == {
        "event": 409,
        "entity": 330,
    }
