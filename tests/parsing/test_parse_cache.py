import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.config import Settings
from xcoref.core.records.document import Article, Document, Entity, Token
from xcoref.methods.pipeline import models as models_module
from xcoref.text.parsing.parse_cache import CachedParser, decode, encode

ONE, TWO = Article("one", "Ada spoke"), Article("two", "Bo left early")


class Splitter:
    """Splits at spaces, and remembers what it was asked."""

    def __init__(self, name="splitter 1"):
        self.name, self.asked = name, []

    def parse(self, articles):
        self.asked += [article.id for article in articles]
        return [self.document(article) for article in articles]

    @staticmethod
    def document(article):
        words = enumerate(article.text.split())
        tokens = tuple(Token(i, w, i, i + 1, w.lower(), "X", "XX", "dep", 0, "", 0) for i, w in words)
        return Document(article, tokens, (Entity(0, 1, "PERSON"),) * bool(tokens))


def content(documents):
    return [(d.article, d.tokens, d.entities) for d in documents]


def test_only_new_texts_are_parsed_whatever_their_ids(tmp_path):
    CachedParser(Splitter(), "v", tmp_path).parse([ONE])
    inner, articles = Splitter(), [TWO, Article("renamed", ONE.text)]
    assert content(CachedParser(inner, "v", tmp_path).parse(articles)) == content(Splitter().parse(articles))
    assert inner.asked == ["two"]


@pytest.mark.parametrize(("name", "version"), [("splitter 2", "v"), ("splitter 1", "w")])
def test_another_model_or_conversion_parses_again(tmp_path, name, version):
    CachedParser(Splitter(), "v", tmp_path).parse([ONE])
    inner = Splitter(name)
    CachedParser(inner, version, tmp_path).parse([ONE])
    assert inner.asked == ["one"]


def test_an_edit_to_the_conversion_changes_its_version(tmp_path, monkeypatch):
    monkeypatch.setattr(models_module, "__file__", str(tmp_path / "methods" / "pipeline" / "models.py"))
    (parsing := tmp_path / "text" / "parsing").mkdir(parents=True)
    sources = [parsing / f"{name}.py" for name in ("paragraphs", "passages", "spacy_forms")]
    for source in sources:
        source.write_text("a = 1")
    versions = {models_module._conversion_version("spacy")}
    for source in sources:
        source.write_text("a = 2")
        versions.add(models_module._conversion_version("spacy"))
    assert len(versions) == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-3],
        lambda data: data[:20] + bytes([data[20] ^ 1]) + data[21:],
        lambda data: encode(Splitter.document(TWO)),
    ],
)
def test_a_damaged_entry_is_reported_and_replaced(tmp_path, caplog, damage):
    inner = Splitter()
    parser = CachedParser(inner, "v", tmp_path)
    expected = content(parser.parse([ONE]))
    (entry,) = tmp_path.rglob("*.z")
    entry.write_bytes(damage(entry.read_bytes()))
    assert content(parser.parse([ONE])) == content(parser.parse([ONE])) == expected
    assert inner.asked == ["one", "one"]
    assert caplog.text.count("the cached parse of one is damaged") == 1


def test_an_unwritable_cache_warns_once_and_parses(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert len(CachedParser(Splitter(), "v", tmp_path / "file" / "parses").parse([ONE, TWO])) == 2
    assert len(caplog.records) == 1
    assert "XCOREF_CACHE" in caplog.text


def test_runs_can_fill_one_cache_at_once(tmp_path, caplog):
    articles = [Article(str(n), f"text {n}") for n in range(40)]
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: CachedParser(Splitter(), "v", tmp_path).parse(articles), range(4)))
    assert all(content(run) == content(Splitter().parse(articles)) for run in runs)
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == 40
    assert not caplog.records


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_comes_back_as_it_was(text):
    document = Splitter.document(
        Article("a", text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    )
    assert content([decode(encode(document), document.article)]) == content([document])


def test_cached_parses_equal_fresh_ones_and_need_no_spacy(models):
    article = Article("a", "“We won,” said Ada Okafor 🎉 in Lagos.\n\nShe left.")
    fresh = models.parser(Settings(cache=False)).parse([article])
    models.parser(Settings()).parse([article])
    assert content(models.parser(Settings()).parse([article])) == content(fresh)
    script = f"""
import sys
from xcoref.methods.pipeline.models import Article, Models, Settings
(document,) = Models().parser(Settings()).parse([Article("b", {ascii(article.text)})])
print(len(document.tokens), "spacy" in sys.modules)"""
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert shown.split() == [str(len(fresh[0].tokens)), "False"]
