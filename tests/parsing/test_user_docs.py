import pytest

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article
from xcoref.text.parsing.user_docs import document_from_spacy


def convert(doc):
    return document_from_spacy(doc, Article("mine", doc.text))


def test_a_doc_gives_the_document_that_our_parser_gives(stock_spacy, parse):
    text = "Ana Ruiz flew to New York. She didn't meet the mayor."
    theirs, (ours,) = convert(stock_spacy(text)), parse(text)
    assert (theirs.tokens, theirs.entities) == (ours.tokens, ours.entities)


def test_white_space_makes_no_tokens_and_no_sentence_crosses_a_paragraph(stock_spacy):
    doc = stock_spacy(" Mayor opens the New\n\nYork  bridge as Peru’s envoy\t watches \u200e\n")
    before = doc.to_bytes()
    document = convert(doc)
    assert doc.to_bytes() == before
    assert (
        " ".join(t.text for t in document.tokens)
        == "Mayor opens the New York bridge as Peru 's envoy watches"
    )
    assert document.tokens[3].sentence != document.tokens[4].sentence
    for sentence in document.sentences:
        (root,) = [i for i in sentence if document.tokens[i].head == i]
        assert document.subtree(root) == list(sentence)
    assert all(
        document.tokens[e.first].sentence == document.tokens[e.stop - 1].sentence for e in document.entities
    )


@pytest.mark.parametrize(
    ("component", "lacking"),
    [("parser", "dependency parse"), ("ner", "named entities"), ("lemmatizer", "lemmas")],
)
def test_a_missing_annotation_is_named_with_its_component(stock_spacy, component, lacking):
    with pytest.raises(InputError, match=f"mine: the spaCy Doc has no {lacking}.*{component}"):
        convert(stock_spacy("She opened the bridges.", disable=[component]))


def test_another_language_or_label_scheme_is_refused(stock_spacy):
    import spacy

    with pytest.raises(InputError, match="'de'"):
        convert(spacy.blank("de")("Die Brücke ist offen."))
    doc = stock_spacy("Ana opened it.")
    doc[2].dep_ = "obj"
    with pytest.raises(InputError, match="Universal Dependencies"):
        convert(doc)


def test_an_empty_doc_has_no_tokens(stock_spacy):
    assert convert(stock_spacy(" ")).tokens == ()
