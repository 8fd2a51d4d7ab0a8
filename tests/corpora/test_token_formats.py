import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import InputError
from xcoref.evaluation.corpora import read_conll, read_conllu
from xcoref.evaluation.corpora.detokenize import ESCAPES, detokenize


def conll(tokens, name="d", part=0):
    """From "word" or "word=brackets"."""
    rows = [
        f"{name} 0 {n} {t.partition('=')[0]} NN {t.partition('=')[2] or '-'}"
        for n, t in enumerate(tokens.split())
    ]
    return "\n".join([f"#begin document ({name}); part {part:03}", *rows, "", "#end document", ""])


def conllu(*lines):
    """From comments, and from "id form misc"."""
    rows = [line.split(" ") for line in lines]
    return "".join(
        (" ".join(r) if r[0] in ("#", "") else "\t".join([*r[:2], *"_" * 7, r[2]])) + "\n" for r in rows
    )


def labels(document):
    return [
        (document.article.text[m.span.start : m.span.end], m.chain.rpartition("/")[2])
        for m in document.mentions
    ]


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("`` I do n't know , '' Ann 's boss said .", "\"I don't know,\" Ann's boss said."),
        ('He paid " $ 5 " -LRB- 3 % -RRB- .', 'He paid "$5" (3%).'),
        ("The miners ' union - and others", "The miners' union - and others"),
    ],
)
def test_tokens_become_running_text(tokens, text):
    assert detokenize([tokens.split()]).text == text


def test_words_that_were_cut_apart_are_joined():
    tokens = "A 7 . 5 - magnitude quake hit 1 , 200 U . S . homes at 4 : 10 , it ’ s said"
    text = "A 7.5-magnitude quake hit 1,200 U.S. homes at 4:10, it’s said"
    assert detokenize([tokens.split()], split_words=True).text == text


def test_a_headline_ends_its_paragraph():
    assert detokenize([["Big", "News"], ["One", "."], ["Two", "."]]).text == "Big News\n\nOne. Two."


@given(st.lists(st.lists(st.sampled_from([*ESCAPES, *"\"'’.,-(s7", "word", "n't"]))), st.booleans())
def test_every_token_keeps_its_place(sentences, split_words):
    text, tokens, ranges = detokenize(sentences, split_words=split_words)
    found = [[text[slice(*tokens[i])] for i in sentence] for sentence in ranges]
    assert found == [[ESCAPES.get(word, word) for word in words] for words in sentences if words]


def test_conll_brackets_nest_and_chains_hold_within_a_part(write):
    text = conll("Ann=(1|(2) 's dog=1) bit her=(2) .") + conll("She=(2) left", part=1)
    first, second = read_conll(write("a.conll", text)).documents
    assert labels(first) == [("Ann's dog", "1"), ("Ann", "2"), ("her", "2")]
    assert second.id == "d#1"
    assert second.mentions[0].chain != first.mentions[1].chain


def test_a_repeated_span_stays_in_the_chain_that_opens_first(write):
    corpus = read_conll(write("a.conll", conll("Ann=(7) met Bo=(3)|(7)")))
    assert labels(corpus.documents[0]) == [("Ann", "7"), ("Bo", "7")]
    assert "repeated spans" in corpus.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("a=(1 b"), "line 2: unbalanced brackets: 1 never closes"),
        (conll("a b=1)"), "line 3: unbalanced brackets: 1 closes but never opens"),
        (conll("a=1"), "'1' is not a coreference bracket"),
        (conll("a").replace("#end document", ""), "cut off"),
        (conll("a") * 2, "also in"),
        ("a b c\n", "expected '#begin document'"),
        ("", "no documents"),
    ],
)
def test_bad_conll_is_named(write, text, message):
    with pytest.raises(InputError, match=f"a.conll.*{message}"):
        read_conll(write("a.conll", text))


def test_splits_are_found_in_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("c/train/the-test.conll", conll("a", "one"))
        archive.writestr("c/x.dev.conll", conll("a", "two"))
        archive.writestr("__MACOSX/c/._x.dev.conll", b"\xff")
    assert [d.id for d in read_conll(tmp_path / "c.zip", "dev").documents] == ["two"]
    with pytest.raises(InputError, match="no test split; choose from train, dev, all"):
        read_conll(tmp_path / "c.zip", "test")


def test_a_damaged_zip_is_named(write):
    with pytest.raises(InputError, match=r"c\.zip: not a readable zip"):
        read_conll(write("c.zip", "PK"))


def test_conllu_keeps_its_spacing_and_splits_fused_words(write):
    text = conllu(
        *("# newdoc id = d", "# global.Entity = eid-etype-head", "1-2 We'll _", "1 We Entity=(e1-person-1)"),
        *("2 'll _", "3 go SpaceAfter=No", "4 . _", "", "# newpar", "1 Bye _"),
    )
    (document,) = read_conllu(write("a.conllu", text)).documents
    assert document.article.text == "We'll go.\n\nBye"
    assert document.words == ["We", "'ll", "go", ".", "Bye"]
    assert document.sentences == (range(4), range(4, 5))
    assert (labels(document), document.mentions[0].type) == ([("We", "e1")], "person")


def test_a_clone_of_a_treebank_is_read_without_its_repeated_documents(tmp_path):
    (tmp_path / "not-to-release" / "sources").mkdir(parents=True)
    for name in ("en_gum-ud-dev.conllu", "not-to-release/sources/GUM_news_a.conllu"):
        (tmp_path / name).write_text(conllu("# newdoc id = GUM_news_a", "1 Ann Entity=(e1-person)"))
    assert [document.id for document in read_conllu(tmp_path).documents] == ["GUM_news_a"]


def test_conllu_gaps_are_bridged_and_zeros_reported(write):
    text = conllu(
        "1 a Entity=(e1[1/2]-x)",
        "2 b _",
        "2.1 it Entity=(e2-x)",
        "3 c Entity=(e1[2/2]-x",
        "4 d Entity=e1[2/2])",
    )
    corpus = read_conllu(write("a.conllu", text))
    assert labels(corpus.documents[0]) == [("a b c d", "e1")]
    assert corpus.notes == ("mentions without words, left out: 1 (a: e2)",)


@pytest.mark.parametrize(("field", "topics"), [("eid", 1), ("GRP", 2)])
def test_only_an_eid_holds_across_documents(write, field, topics):
    lines = [f"# global.Entity = {field}-etype", "1 Ann Entity=(1-person)", ""]
    corpus = read_conllu(write("a.conllu", conllu("# newdoc id = x", *lines, "# newdoc id = y", *lines)))
    assert len(corpus.units()) == len({d.mentions[0].chain for d in corpus.documents}) == topics


@pytest.mark.parametrize(
    ("read", "name", "documents", "mentions"),
    [(read_conll, "litbank", 10, 2819), (read_conllu, "gum", 12, 2993)],
)
def test_real_development_sets(shared, read, name, documents, mentions):
    corpus = read(shared / "data" / f"{name}.zip", "dev")
    assert (len(corpus.documents), sum(len(d.mentions) for d in corpus.documents)) == (documents, mentions)


def test_gum_is_read_as_udapi_reads_it(shared, tmp_path):
    import udapi

    with zipfile.ZipFile(shared / "data" / "gum.zip") as archive:
        path = archive.extract(next(n for n in archive.namelist() if "dev/" in n and "news" in n), tmp_path)
    theirs = [
        sorted("".join(w.form for w in m.words) for m in e.mentions)
        for e in udapi.Document(path).coref_entities
    ]
    ours = {}
    for text, chain in labels(read_conllu(path).documents[0]):
        ours.setdefault(chain, []).append("".join(text.split()))
    assert sorted(map(sorted, ours.values())) == sorted(theirs)
