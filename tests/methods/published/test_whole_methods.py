import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xcoref.core.config import Settings
from xcoref.core.errors import InputError
from xcoref.core.records.document import Span, Topic
from xcoref.methods import bundled
from xcoref.methods.paper import method as paper
from xcoref.methods.pipeline.story import Pipeline

METHODS = ["paper", "paper-interm", "tca", "tca-preproc", "lemma"]
TEXTS = (
    "President Ivo Brandt met Mexican officials on Monday. He said that the “historic” treaty would help"
    " Mexico. Hundreds of tired migrants and their children waited at the border 🙂.",
    "Mr. Brandt signed the accord with Mexico. The president told refugees, immigrants and young migrants"
    " that they could stay. Democrats, who oppose the treaty, sued.",
)


@pytest.fixture(scope="module")
def documents(parse):
    return parse(*TEXTS)


def resolve(models, documents, method, mentions=None, **options):
    topic = Topic("t", tuple(document.article for document in documents))
    return Pipeline(Settings(method=method, **options), models).resolve(topic, documents, mentions)


def spans(result):
    return sorted([(m.doc, m.start, m.end) for m in chain.mentions] for chain in result.chains)


@pytest.mark.parametrize("method", METHODS)
def test_every_merge_is_explained_and_order_does_not_matter(models, documents, method):
    result = resolve(models, documents, method)
    assert len(result.merges) == sum(len(chain.mentions) - 1 for chain in result.chains) > 0
    assert all(merge.rule and merge.reason and 0 <= merge.score <= 1 for merge in result.merges)
    assert spans(resolve(models, documents[::-1], method)) == spans(result)
    json.dumps(result.settings)


def test_paper_resolves_a_small_story(models, documents):
    chains = [{m.text for m in chain.mentions} for chain in resolve(models, documents, "paper").chains]
    for wanted in ({"President Ivo Brandt", "Mr. Brandt", "The president"}, {"refugees", "young migrants"}):
        assert any(wanted <= chain for chain in chains)


@pytest.mark.parametrize("method", METHODS)
def test_a_topic_without_mentions(models, parse, method):
    assert resolve(models, parse("?!"), method).chains == ()


@pytest.mark.parametrize("method", METHODS)
@settings(max_examples=10)
@given(
    st.lists(st.tuples(st.integers(0, 150), st.integers(2, 60), st.sampled_from([None, "entity", "event"])))
)
def test_any_given_spans_come_out_once_and_kinds_stay_apart(models, documents, method, cuts):
    given_spans = {(a, min(a + n, len(TEXTS[0]))): kind for a, n, kind in cuts}
    result = resolve(models, documents, method, [Span("d0", *at, kind) for at, kind in given_spans.items()])
    assert sorted(m[1:] for chain in spans(result) for m in chain) == sorted(given_spans)
    for chain in result.chains:
        assert len({given_spans[m.start, m.end] for m in chain.mentions} - {None}) <= 1


def test_settings_override_a_threshold(models, documents):
    loose = resolve(models, documents, "paper", thresholds={"S5": {"max_distance": 2}})
    assert sum(chain.type == "misc" for chain in loose.chains) == 1


def test_the_bundled_files_are_editable_and_a_mistake_names_the_file(tmp_path, monkeypatch):
    shutil.copytree(bundled.DATA / "paper", tmp_path / "paper")
    monkeypatch.setattr(bundled, "DATA", tmp_path)
    path = tmp_path / "paper" / "thresholds.toml"
    path.write_text(path.read_text().replace("head_weight = 2.0", "head_weight = 3.0"))
    assert paper.paper(Settings()).sieves[4].head_weight == 3.0
    path.write_text(path.read_text().replace("head_weight", "head_wait"))
    with pytest.raises(InputError, match=r"thresholds\.toml.*head_wait"):
        paper.paper(Settings())
