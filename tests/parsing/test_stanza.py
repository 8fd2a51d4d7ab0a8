"""Stanza's own documents and pipeline, with stand-ins for its trained models."""

import json
import re
import sys
from collections import defaultdict
from functools import partial
from types import SimpleNamespace

import pytest

from xcoref.core.errors import ResourceError
from xcoref.core.records.document import Article, Span
from xcoref.methods.backbones.stanza import StanzaBackbone, load_stanza_backbone
from xcoref.methods.cascade.graphs import components
from xcoref.text.parsing.stanza_parser import StanzaParser, load_stanza_parser

stanza = pytest.importorskip("stanza")

# word/UPOS/XPOS/relation/head/NER; "+" joins the words of one token, and "=" gives its spelling.
VOSS = """Mara/PROPN/NNP/nmod:poss/4/B-PERSON Voss/PROPN/NNP/flat/1/E-PERSON+'s/PART/POS/case/1/O
    aide/NOUN/NN/nsubj/7/O is/AUX/VBZ/cop/7/O in/ADP/IN/case/7/O
    Rome/PROPN/NNP/root/0/S-GPE ./PUNCT/./punct/7/O"""
HEADLINE = "🎉/SYM/NFP/discourse/2/O Wont=will/AUX/MD/root/0/O+not/PART/RB/advmod/2/O"


def annotated(*sentences):
    def pipeline(text):
        rows, at = [], 0
        for sentence in sentences:
            rows.append([])
            number = 1
            for token in sentence.split():
                spelling, _, token = token.rpartition("=")
                words = [word.split("/") for word in token.split("+")]
                spelling = spelling or "".join(word[0] for word in words)
                start = text.index(spelling, at)
                at = start + len(spelling)
                whole = {"text": spelling, "start_char": start, "end_char": at, "ner": words[0][5]}
                if len(words) > 1:
                    rows[-1].append({"id": (number, number + len(words) - 1), **whole})
                for word, upos, xpos, deprel, head, _ in words:
                    row = {"id": number, "text": word, "upos": upos, "xpos": xpos, "deprel": deprel}
                    rows[-1].append(row | {"head": int(head)} | (whole if len(words) == 1 else {}))
                    number += 1
        return stanza.Document(rows, text=text)

    return StanzaParser(pipeline, "stanza")


def test_offsets_survive_emoji_curly_quotes_and_odd_spacing():
    text = "\ufeff 🎉 Wont\r\n\r\n\r\nMara\u00a0 Voss’s aide is  in Rome.\n"
    (document,) = annotated(HEADLINE, VOSS).parse([Article("a", text)])
    written = [text[token.start : token.end] for token in document.tokens]
    assert " ".join(written) == "🎉 Won t Mara Voss ’s aide is in Rome ."
    assert document.sentences == (range(3), range(3, 11))
    names = [(document.slice(first, stop), label) for first, stop, label in document.entities]
    assert names == [("Mara\u00a0 Voss", "PERSON"), ("Rome", "GPE")]


def test_the_document_is_the_one_that_spacy_gives(parse):
    (expected,) = parse("Mara Voss's aide is in Rome.")
    (document,) = annotated(VOSS).parse([expected.article])

    def shape(document):
        return [
            (t.i, t.text, t.start, t.end, t.pos, t.tag, t.dep, t.head, t.sentence) for t in document.tokens
        ]

    assert shape(document) == shape(expected)


def test_a_blank_article_is_not_sent():
    (document,) = StanzaParser(None, "stanza").parse([Article("a", " \n\u200b\n")])
    assert document.tokens == ()


class SameName:
    """Stands in for the coreference model: equal capitalised words corefer."""

    def __init__(self):
        self.sizes = []

    def build_doc(self, doc):
        return doc

    def run(self, doc):
        words, at = doc["cased_words"], defaultdict(list)
        self.sizes.append(len(words))
        for i, word in enumerate(words):
            if word.istitle():
                at[word].append(i)
        spans = [[(i, i + 1) for i in found] for found in at.values()]
        if "Crossing" in at and doc["sent_id"][-1]:
            spans.append([(0, len(words))])
        return SimpleNamespace(span_clusters=spans, word_clusters=list(at.values()), zero_scores=None)


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setattr(stanza, "Pipeline", partial(stanza.Pipeline, dir=str(tmp_path)))
    return tmp_path


@pytest.fixture
def model(no_models, monkeypatch):
    from stanza.pipeline.coref_processor import CorefProcessor

    def set_up(processor, config, pipeline, device):
        processor._model, processor._use_zeros = model, config["use_zeros"]

    model = SameName()
    packages = {"default": {"tokenize": "x", "coref": "x"}}
    english = {"tokenize": {"x": {}}, "coref": {"x": {}}, "packages": packages}
    (no_models / "resources.json").write_text(json.dumps({"en": english}))
    monkeypatch.setattr(CorefProcessor, "_set_up_model", set_up)
    return model


@pytest.fixture
def backbone(model):
    return load_stanza_backbone(device="cpu", offline=True)


def chains(found):
    joined = components(found.spans, [(link.left, link.right) for link in found.links])
    return sorted(sorted(chain) for chain in joined)


def occurrences(documents, word, kind=None):
    return [Span(d.id, *match.span(), kind) for d in documents for match in re.finditer(word, d.text)]


def test_chains_cross_articles_and_single_mentions_stay(backbone, parse):
    documents = parse("Voss 🎉 met Hale.", "", "Voss left.")
    assert chains(backbone.resolve(documents, None)) == [occurrences(documents, w) for w in ("Voss", "Hale")]
    assert backbone.resolve([], None) == ([], [])


def test_windows_are_bounded_and_their_chains_join(backbone, model, parse):
    documents = parse(*["Voss met them today. Voss spoke. Voss left early."] * 6, "Voss and " * 40)
    small = StanzaBackbone(backbone._pipeline, "stanza", window=24, overlap=12)
    assert chains(small.resolve(documents, None)) == [occurrences(documents, "Voss")]
    assert len(model.sizes) > 5 and max(model.sizes) <= 24


def test_given_mentions_are_matched_by_head_and_kinds_stay_apart(backbone, parse):
    documents = parse("Voss met Hale.", "Then old Voss left.", "Hale and Voss spoke.")
    first, _, last = occurrences(documents, "Voss", "entity")
    (wide,) = occurrences(documents, "old Voss", "entity")
    other, unseen = last._replace(kind="event"), *occurrences(documents, "spoke")
    found = backbone.resolve(documents, [first, wide, other, unseen])
    assert chains(found) == [[first, wide], [other], [unseen]]


def test_windows_join_through_a_mention_that_was_not_given(backbone, parse):
    documents = parse(*["Voss met them today."] * 8)
    first, *_, last = occurrences(documents, "Voss")
    small = StanzaBackbone(backbone._pipeline, "stanza", window=10, overlap=5)
    assert chains(small.resolve(documents, [first, last])) == [[first, last]]


def test_a_window_that_stanza_refuses_is_read_in_halves(backbone, parse, caplog):
    documents = parse("Voss came.", "Voss spoke.", "Hale came.", "Crossing is hard.")
    assert occurrences(documents, "Voss") in chains(backbone.resolve(documents, None))
    assert "halves" in caplog.text


def test_no_word_reaches_stanza_without_a_visible_character(parse):
    def pipeline(sentences):
        sent.extend(word for sentence in sentences for word in sentence)
        return SimpleNamespace(coref=[])

    sent = []
    StanzaBackbone(pipeline, "stanza").resolve(parse("Voss \ufffd left \u200e the \u200d ha\x9dll."), None)
    assert sent == ["Voss", "_", "left", "the", "hall", "."]


def test_dropped_pronouns_are_skipped(parse):
    from stanza.models.coref.coref_chain import CorefChain, CorefMention

    def pipeline(sentences):
        document = stanza.Document([[{"id": i + 1, "text": w} for i, w in enumerate(s)] for s in sentences])
        document._coref = [CorefChain(0, [CorefMention(0, 0, 1), CorefMention(0, (1, 1), (1, 1))], "Voss", 0)]
        return document

    assert StanzaBackbone(pipeline, "stanza").resolve(parse("Voss left."), None) == ([Span("d0", 0, 4)], [])


@pytest.mark.parametrize("load", [load_stanza_parser, load_stanza_backbone])
def test_missing_models_and_a_missing_package_get_their_remedies(load, no_models, monkeypatch):
    with pytest.raises(ResourceError, match="without --offline"):
        load(device="cpu", offline=True)
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(ResourceError, match="pip install"):
        load(device="cpu", offline=True)
