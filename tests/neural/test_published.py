"""The converter, on a small checkpoint of the published layout that is built and scored by plain formulas."""

import shutil
import sys
import types
import typing
from collections import defaultdict

import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from torch.nn import functional  # noqa: E402

from xcoref.cli import main  # noqa: E402
from xcoref.core.errors import ResourceError  # noqa: E402
from xcoref.methods.backbones.xcore_loading import load_backbone  # noqa: E402
from xcoref.neural import conversion, known_answer  # noqa: E402
from xcoref.neural.checkpoint import read_tensors, save_tensors  # noqa: E402
from xcoref.neural.decoding import Link  # noqa: E402
from xcoref.neural.tasks import Mention, Task  # noqa: E402

H = 32
HEADS = {
    "start_token_classifier": (H, H, 1),
    "start_token_representation": (H, H, H),
    "end_token_representation": (H, H, H),
    "start_end_classifier": (2 * H, H, 1),
    **{f"antecedent_{kind}_classifier": (H, H, H) for kind in ("e2e", "s2e", "e2s", "s2s")},
    "cluster_transformer.t": (2 * H, H, 768),
    "antecedent_coref_classifier": (768, 768, 768),
    "t_coref_representation": (2, 2, 2),
    "coref_start_all_mlps": (2, 2, 2),
}


def fc(state, name, x):
    def weights(part):
        return [state[f"model.{name}.layer.{part}.{kind}"] for kind in ("weight", "bias")]

    hidden = functional.gelu(functional.linear(x, *weights("dense1")))
    return functional.linear(
        functional.layer_norm(hidden, hidden.shape[-1:], *weights("layer_norm")), *weights("dense")
    )


def span_score(state, s, e):
    both = [fc(state, "start_token_representation", e), fc(state, "end_token_representation", s)]
    return fc(state, "start_end_classifier", torch.cat(both, -1))[..., 0]


def pair_score(state, si, ei, sj, ej):
    e2e, e2s = (fc(state, f"antecedent_{kind}_classifier", ei) for kind in ("e2e", "e2s"))
    return 2 * (e2e @ sj + e2e @ ej + fc(state, "antecedent_s2e_classifier", si) @ ej + e2s @ sj)


@pytest.fixture(scope="module")
def deberta(make_encoder):
    return make_encoder("deberta-v2", max_position_embeddings=128, initializer_range=0.2)


@pytest.fixture(scope="module")
def state(deberta):
    """Heads fitted to one text, in which "Maria Lopez" and "She" are the only mentions and corefer."""
    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(deberta)
    tokenizer.add_tokens(["[SPEAKER_START]", "[SPEAKER_END]"], special_tokens=True)
    encoder = transformers.AutoModel.from_pretrained(deberta)
    encoder.resize_token_embeddings(encoder.config.vocab_size + 3, mean_resizing=False)
    state = {f"model.encoder.{name}": tensor for name, tensor in encoder.state_dict().items()}
    layer = transformers.DistilBertModel(transformers.DistilBertConfig(n_layers=1, vocab_size=1))
    for name, tensor in layer.state_dict().items():
        if "word_embeddings" not in name:
            state[f"model.cluster_transformer.model.{name}"] = state[f"model.cluster_model.{name}"] = tensor
    state["model.antecedent_s2s_all_weights"] = torch.full((7, H, H), torch.nan)  # never initialised
    state["model.antecedent_e2e_all_biases"] = torch.full((7, H), torch.nan)
    fitted = []
    for name, (i, h, o) in HEADS.items():
        parts = {
            "dense1": torch.nn.Linear(i, h),
            "layer_norm": torch.nn.LayerNorm(h),
            "dense": torch.nn.Linear(h, o),
        }
        for key, parameter in torch.nn.ModuleDict(parts).named_parameters():
            state[f"model.{name}.layer.{key}"] = parameter
            fitted.append(parameter)
    ids = tokenizer("[SPEAKER_START] - [SPEAKER_END] " + known_answer.TEXT)["input_ids"]
    x = encoder.eval()(torch.tensor([ids])).last_hidden_state[0].detach()
    maria, lopez, she = (
        ids.index(tokenizer.convert_tokens_to_ids(word)) for word in ("Maria", "Lopez", "She")
    )
    word = torch.arange(len(ids))
    optimizer = torch.optim.Adam(fitted, 0.02)
    for _ in range(60):
        logits = [fc(state, "start_token_classifier", x)[:, 0]]
        logits += [span_score(state, x[start].expand_as(x), x) for start in (maria, she)]
        logits.append(pair_score(state, x[she], x[she], x[maria], x[lopez])[None])
        truth = torch.cat([(word == maria) | (word == she), word == lopez, word == she, torch.tensor([True])])
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(
            torch.cat(logits), truth.float(), 1 + 9.0 * truth
        ).backward()
        optimizer.step()
    return {name: tensor.detach() for name, tensor in state.items()}


def save(path, state, encoder, extra=None):
    """As Lightning does, with settings in classes that are gone when the file is read."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "omegaconf", types.ModuleType("omegaconf"))

        def make(module, name, **values):
            module = sys.modules.get(f"omegaconf.{module}") or types.ModuleType(f"omegaconf.{module}")
            patch.setitem(sys.modules, module.__name__, module)
            made = vars(module).setdefault(name, type(name, (), {"__module__": module.__name__}))()
            vars(made).update(values)
            return made

        metadata = make(
            "base", "ContainerMetadata", ref_type=typing.Any, object_type=dict, cache=defaultdict(dict)
        )
        content = {"huggingface_model_name": make("nodes", "AnyNode", _val=str(encoder))}
        model = make("dictconfig", "DictConfig", _metadata=metadata, _content=content)
        content["huggingface_model_name"]._parent = model
        torch.save({"state_dict": state, "hyper_parameters": {"model": model}, "extra": extra}, path)
    return path


def convert(source, folder):
    return main(["convert", str(source), "--out", str(folder), "--offline"])


@pytest.fixture(scope="module")
def converted(state, deberta, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    save(folder / "weights.ckpt", state, deberta)
    assert convert(folder, folder / "out") == 0
    return folder / "out"


@pytest.fixture(scope="module")
def published(converted):
    return load_backbone(str(converted), device="cpu", offline=True)


def test_a_converted_model_gives_the_answer_it_was_fitted_to(published, documents, chains):
    texts = documents(known_answer.TEXT)
    assert chains(published.resolve(texts, None), texts) == [["d0:Maria Lopez", "d0:She"]]


@torch.no_grad()
def test_scores_follow_the_published_formulas(published, state):
    model, x = published.predictor.model, torch.randn(4, H)
    found = model.span_scores(x, torch.tensor([0]), torch.tensor([1]))[0]
    torch.testing.assert_close(found, span_score(state, x[0], x[1]))
    mentions = x.view(2, 2 * H)
    found = model.antecedent_queries(mentions)[0] @ mentions[1]
    torch.testing.assert_close(found, pair_score(state, *x), atol=1e-3, rtol=0)


@pytest.mark.parametrize(
    ("given", "rows"),
    [
        (None, ["[CLS] [SPEAKER_START] - [SPEAKER_END] Anna left", "[CLS] . Omar . [SEP] left"]),
        ([Mention(0, 1, 2)], ["[CLS] [SPEAKER_START] - [SPEAKER_END] Anna left .", "[CLS] Omar . [SEP] ."]),
    ],
    ids=["before the last word", "never inside a given mention"],
)
def test_contexts_are_cut_and_wrapped_as_the_authors_do(published, given, rows):
    predictor, seen = published.predictor, []
    hook = predictor.model.encoder.register_forward_pre_hook(
        lambda _, __, inputs: seen.extend(inputs["input_ids"].tolist()), with_kwargs=True
    )
    texts = [predictor.tokenize([["Anna", "left", "."]]), predictor.tokenize([["Omar", "."]])]
    predictor(texts, [Task("default", given)])
    hook.remove()
    read = [" ".join(predictor.tokenizer.convert_ids_to_tokens(row)) for row in seen]
    assert [row.replace(" [PAD]", "") for row in read] == rows


def test_a_context_of_one_word_is_read(published):
    predictor = published.predictor
    texts = [predictor.tokenize([[word]]) for word in ("Anna", "Maria", "Omar")]
    assert predictor(texts, [Task("default")])[0].mentions == []


def test_of_given_mentions_that_start_together_the_shortest_is_the_antecedent(published, monkeypatch):
    predictor = published.predictor
    monkeypatch.setattr(predictor.model, "antecedent_queries", lambda mentions: mentions)
    task = Task("default", [Mention(0, 0, 1), Mention(0, 0, 0)])
    (found,) = predictor([predictor.tokenize([["Maria", "Lopez", "."]])], [task])
    assert [link[:2] for link in found.within] == [(1, 0)]


def test_random_heads_never_pass_the_known_answer(converted):
    predictor = load_backbone(str(converted), device="cpu", offline=True).predictor
    assert known_answer.links_a_probe(predictor, "default")
    heads = [head for name, head in predictor.model.named_children() if name in HEADS and "coref" not in name]
    for seed in range(100):
        torch.manual_seed(seed)
        for layer in (layer for head in heads for layer in head.modules()):
            getattr(layer, "reset_parameters", lambda: None)()
        assert not known_answer.links_a_probe(predictor, "default"), seed


def test_spans_lie_between_boundaries_and_leave_out_the_last(published, monkeypatch):
    predictor = published.predictor
    monkeypatch.setattr(predictor.model.start_token_classifier, "forward", lambda x: torch.ones(len(x), 1))
    monkeypatch.setattr(predictor.model, "span_scores", lambda _, first, last: torch.ones(len(first)))
    (found,) = predictor([predictor.tokenize([["Anna", "."], ["She", "."]])], [Task("default")])
    assert [mention[1:] for mention in found.mentions] == [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]


@pytest.mark.parametrize(("last", "merged"), [([1.0, 2.0, 0.0], []), ([2.0, 1.0, 0.0], [(0, 2)])])
def test_a_best_link_within_the_context_blocks_the_merge(published, monkeypatch, last, merged):
    predictor = published.predictor
    monkeypatch.setattr(predictor.model, "cluster_vector", lambda mentions: torch.eye(3, 768))
    scores = functional.pad(torch.tensor([[0.0] * 3, [-1.0] * 3, last]), (0, 765))
    monkeypatch.setattr(predictor.model.antecedent_coref_classifier, "forward", lambda _: scores)
    texts = [predictor.tokenize([["Anna"]]), predictor.tokenize([["Maria", "Omar"]])]
    task = Task("default", [Mention(0, 0, 0), Mention(1, 0, 0), Mention(1, 1, 1)], chains=[0, 1, 2])
    assert predictor(texts, [task])[0].across == [
        Link(*pair, pytest.approx(0.881, abs=1e-3)) for pair in merged
    ]


@pytest.mark.parametrize(
    ("name", "tensor", "message"),
    [
        ("start_end_classifier.layer.dense.bias", None, "start_end_classifier.layer.dense.bias is missing"),
        ("start_end_classifier.layer.dense.bias", torch.ones(2), "has shape [2], not [1]"),
        ("mention_width.weight", torch.ones(2), "mention_width.weight is unexpected"),
        ("cluster_model.embeddings.LayerNorm.bias", torch.ones(768), "does not repeat"),
        ("start_token_classifier.layer.dense.bias", torch.tensor([-99.0]), "links nothing"),
    ],
)
def test_a_mismatch_is_an_error_and_writes_nothing(
    state, deberta, tmp_path, capsys, monkeypatch, name, tensor, message
):
    changed = {key: value for key, value in {**state, f"model.{name}": tensor}.items() if value is not None}
    monkeypatch.setattr(conversion, "_read", lambda path: {"state_dict": changed})
    assert main(["convert", str(tmp_path), "--out", str(tmp_path / "out"), "--encoder", str(deberta)]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_file_that_asks_to_run_code_is_not_read(deberta, tmp_path, capsys):
    class Call:
        def __reduce__(self):
            return print, ("it ran",)

    assert convert(save(tmp_path / "weights.ckpt", {}, deberta, Call()), tmp_path / "out") == 2
    said = capsys.readouterr()
    assert "asks to run builtins.print" in said.err
    assert "it ran" not in said.out


def test_a_file_of_another_kind_is_a_clear_error(tmp_path, capsys):
    (tmp_path / "weights.ckpt").write_text("<html>Not found</html>")
    assert convert(tmp_path / "weights.ckpt", tmp_path / "out") == 2
    assert "not a readable PyTorch checkpoint" in capsys.readouterr().err


def test_changed_weights_fail_the_known_answer_on_loading(converted, tmp_path):
    path = shutil.copytree(converted, tmp_path / "copy") / "xcore.safetensors"
    tensors = read_tensors(path)[0]
    tensors["antecedent_e2e_classifier.layer.dense.weight"] *= -1
    save_tensors(path, tensors)
    with pytest.raises(ResourceError, match="misses its known answer"):
        load_backbone(str(path.parent), offline=True)
