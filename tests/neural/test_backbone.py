import json
import shutil
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from xcoref import neural
from xcoref.core.errors import InputError, ResourceError
from xcoref.core.records.document import Span
from xcoref.methods.backbones.xcore_loading import load_backbone

FIRST = "Anna opened the bridge . She left . Omar opened the school . He left . Anna praised the bridge ."
SECOND = "Omar opened the market . He left ."
THIRD = "Maria opened the bridge . She left ."


def spans_of(document, *words, kind=None):
    return [Span(document.id, t.start, t.end, kind) for t in document.tokens if t.text in words]


def test_a_trained_model_resolves_one_text(backbone, documents, chains):
    texts = documents(FIRST)
    assert chains(backbone.resolve(texts, None), texts) == [
        ["d0:Anna", "d0:She", "d0:Anna"],
        ["d0:Omar", "d0:He"],
        ["d0:the bridge", "d0:the bridge"],
    ]


def test_clusters_merge_across_documents_in_any_order(backbone, documents, chains):
    texts = documents(FIRST, SECOND, THIRD)
    found = backbone.resolve(texts, None)
    assert ["d0:Omar", "d0:He", "d1:Omar", "d1:He"] in chains(found, texts)
    assert backbone.resolve(texts[::-1], None) == found


def test_a_long_text_is_read_to_its_end_in_windows(backbone, documents, chains, monkeypatch):
    model = backbone.predictor.model
    monkeypatch.setattr(model, "config", replace(model.config, window=20))
    texts = documents(" ".join([SECOND] * 30))
    found = backbone.resolve(texts, None)
    assert ["d0:Omar", "d0:He"] * 30 in chains(found, texts)
    assert {link.rule for link in found.links} == {"xcore-antecedent", "xcore-merge"}


@pytest.mark.parametrize("texts", [(), ("",), (".", "", "left")])
def test_nothing_to_find_is_no_error(backbone, documents, texts):
    assert backbone.resolve(documents(*texts), None).links == []
    assert backbone.resolve(documents(*texts), []) == ([], [])


def test_given_mentions_come_back_as_they_are(backbone, documents, chains):
    texts = documents(FIRST)
    odd = [Span("d0", 4, 5), Span("d0", 18, 28), Span("d0", 0, len(FIRST))]  # a space, across sentences, all
    given = spans_of(texts[0], "Anna", "She") + odd
    found = backbone.resolve(texts, given)
    assert found.spans == given
    assert {span for link in found.links for span in link[:2]} <= set(given) - {odd[0]}


def test_events_and_entities_never_share_a_chain(backbone, documents):
    texts = documents(FIRST, FIRST + " ")
    given = spans_of(texts[0], "Anna", kind="entity") + spans_of(texts[1], "Anna", kind="event")
    links = backbone.resolve(texts, given).links
    assert sorted((link.left.kind, link.right.kind) for link in links) == [("entity",) * 2, ("event",) * 2]


def test_the_baselines_of_the_paper(backbone, documents, chains):
    texts = documents(SECOND, SECOND.replace("opened", "praised"))

    def omars(merging):
        found = backbone.variant(merging=merging).resolve(texts, None)
        return [chain for chain in chains(found, texts) if "Omar" in chain[0]]

    assert omars("append") == [["d0:Omar", "d0:He"], ["d1:Omar", "d1:He"]]
    assert omars("antecedents") == [["d0:Omar", "d0:He", "d1:Omar", "d1:He"]]
    split = backbone.variant(merging="append", splits=2).resolve(documents(f"{SECOND} {SECOND}"), None)
    assert chains(split, documents(f"{SECOND} {SECOND}")) == [["d0:Omar", "d0:He"]] * 2


def test_the_oracle_keeps_gold_clusters_within_a_context_and_no_further(backbone, documents, chains):
    texts = documents(FIRST, THIRD)
    wrong = spans_of(texts[0], "Anna", "He") + spans_of(texts[1], "bridge")
    found = backbone.variant(merging="append").merge_given(texts, [wrong])
    assert chains(found, texts) == [["d0:Anna", "d0:He", "d0:Anna"]]


def test_an_unknown_style_lists_the_known_ones(backbone):
    with pytest.raises(InputError, match="choose from stories"):
        backbone.variant(style="ontonotes")


@pytest.fixture
def copy(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "copy")


def edit(folder, change):
    description = json.loads((folder / "xcore.json").read_text())
    change(description)
    (folder / "xcore.json").write_text(json.dumps(description))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(format_version=2), "upgrade xcoref"),
        (lambda d: d.pop("model"), "'model' is missing"),
        (lambda d: d["model"].update(window="long"), "window cannot be 'long'"),
        (lambda d: d["model"].update(hidden=48), r"has shape \[.*\], not \["),
        (lambda d: d["model"].update(candidates=0), "is unexpected"),
    ],
)
def test_a_wrong_description_is_a_clear_error(copy, change, message):
    edit(copy, change)
    with pytest.raises(InputError, match=message):
        load_backbone(str(copy), offline=True)


def test_truncated_weights_are_a_clear_error(copy):
    (copy / "xcore.safetensors").write_bytes((copy / "xcore.safetensors").read_bytes()[:999])
    with pytest.raises(InputError, match="xcore.safetensors: missing or damaged"):
        load_backbone(str(copy), offline=True)


def test_another_encoder_fails_the_known_answer(copy, make_encoder):
    other = make_encoder("bert", seed=1)
    edit(copy, lambda d: d["model"].update(encoder=str(other)))
    with pytest.raises(ResourceError, match="misses its known answer"):
        load_backbone(str(copy), offline=True)


def test_a_hub_name_is_fetched_once_and_then_needs_no_network(trained, backbone, tmp_path, monkeypatch):
    import huggingface_hub

    repository = tmp_path / "models--lab--coref"

    def download(name, file, revision):
        assert name == "lab/coref"
        for folder in ("refs", "snapshots/abc"):
            (repository / folder).mkdir(parents=True, exist_ok=True)
        (repository / "refs" / "main").write_text("abc")
        return shutil.copy(trained / file, repository / "snapshots" / "abc")

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    with pytest.raises(ResourceError, match="without --offline"):
        load_backbone("lab/coref", offline=True)
    assert load_backbone("lab/coref").name == backbone.name
    attempts = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: attempts.append(address))
    assert load_backbone("lab/coref", offline=True).name == backbone.name
    assert not attempts


@pytest.mark.parametrize(
    ("name", "message"),
    [("/no/such/folder", "no such file or folder"), ("sapienzanlp/xcore-ecb", "xcoref convert")],
)
def test_a_wrong_name_says_what_to_do(torch, name, message):
    with pytest.raises(InputError, match=message):
        load_backbone(name, offline=True)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setattr(neural, "find_spec", lambda name: None)
    with pytest.raises(ResourceError, match=r"pip install '.\[neural\]'"):
        load_backbone(str(Path(__file__).parents[1] / "released" / "v1" / "checkpoint"))  # another encoder


def test_the_package_and_its_commands_import_no_torch():
    code = "import sys, xcoref.neural, xcoref.cli.train, xcoref.cli.convert; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
