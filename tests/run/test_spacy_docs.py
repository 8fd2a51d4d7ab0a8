"""A story given as the user's own spaCy Docs."""

import pytest

import xcoref
from xcoref.resources import spacy_model

TEXTS = ["Ana Ruiz opened the bridge. Ruiz thanked the workers.", "The bridge is safe, Ana Ruiz said today."]


@pytest.fixture(scope="module")
def nlp():
    import spacy

    return spacy.load(spacy_model.model_path())


@pytest.fixture(scope="module")
def resolver():
    return xcoref.Resolver(method="lemma")


def test_chains_are_written_back_and_survive_saving(nlp, resolver):
    from spacy.tokens import DocBin

    pairs = list(nlp.pipe([(text, {"outlet": "Post", "desk": 7}) for text in TEXTS], as_tuples=True))
    docs = [doc for doc, _ in pairs]
    docs[0].spans["xcoref_c99"] = docs[0].spans["mine"] = [docs[0][:1]]
    result = resolver.resolve(iter(pairs))
    assert [(a.id, a.outlet, a.meta) for a in result.articles][0] == ("doc-1", "Post", {"desk": "7"})
    assert "xcoref_c99" not in docs[0].spans and "mine" in docs[0].spans
    stored = list(DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(nlp.vocab))
    assert [(s.text, s.id_, s.label_, s.kb_id_) for doc in stored for s in doc.spans["xcoref"]] == [
        (m.text, result.chain_of(m).id, result.chain_of(m).name, m.referent) for m in result.mentions
    ]
    ruiz = result.chain_of(result.mentions[0])
    assert [s.text for doc in stored for s in doc.spans[f"xcoref_{ruiz.id}"]] == [
        "Ana Ruiz",
        "Ruiz",
        "Ana Ruiz",
    ]


def test_the_users_parse_decides_even_in_a_used_folder(nlp, resolver, tmp_path):
    def heads(doc):
        return {m.head for m in resolver.resolve({"mine": doc}, out=tmp_path).mentions}

    doc = nlp(TEXTS[0])
    assert "bridge" in heads(doc)
    doc[4].lemma_ = "viaduct"
    assert "viaduct" in heads(doc)
    assert xcoref.load(tmp_path).models["parser"] == "the user's spaCy Docs"


def test_a_doc_without_a_parse_or_among_texts_is_refused(nlp, resolver):
    with pytest.raises(xcoref.InputError, match="no dependency parse"):
        resolver.resolve(nlp.make_doc(TEXTS[0]))
    with pytest.raises(xcoref.InputError, match="item 2 is of type str"):
        resolver.resolve([nlp(TEXTS[0]), TEXTS[1]])
