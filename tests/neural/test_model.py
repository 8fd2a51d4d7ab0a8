import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("transformers")

from xcoref.core.errors import InputError, ResourceError  # noqa: E402
from xcoref.neural import antecedents, merging  # noqa: E402
from xcoref.neural.antecedents import Category, categories  # noqa: E402
from xcoref.neural.config import ModelConfig  # noqa: E402
from xcoref.neural.devices import Batcher, choose_device  # noqa: E402
from xcoref.neural.layers import NEVER  # noqa: E402
from xcoref.neural.pretrained import load_encoder  # noqa: E402
from xcoref.neural.similarity import Similarity  # noqa: E402
from xcoref.neural.tasks import MERGINGS, Mention, Task  # noqa: E402
from xcoref.neural.windows import Place, tokenize  # noqa: E402
from xcoref.neural.wording import pronoun_class, wording  # noqa: E402

STORY = [sentence.split() for sentence in ("Anna opened the bridge .", "She left .", "Omar praised it .")]


@pytest.fixture
def model(backbone):
    with torch.no_grad():
        yield backbone.predictor.model.eval()


def every_word(model, *texts):
    batch = model([tokenize(model.encoder.tokenizer, text) for text in texts])
    words = torch.arange(len(batch.words))
    return batch, model.mentions(batch, model.styled(batch, 0), words, words)


@pytest.mark.parametrize(
    ("left", "right", "category"),
    [
        ("he", "him", Category.COMPATIBLE_PRONOUNS),
        ("I", "he", Category.INCOMPATIBLE_PRONOUNS),
        ("Mark", "he", Category.ENTITY_AND_PRONOUN),
        ("the New York", "new york", Category.MATCH),
        ("Barack Obama", "Obama", Category.CONTAINS),
        ("New York", "New Delhi", Category.OTHER),
    ],
)
def test_the_six_categories(left, right, category):
    phrases = [left.split(), right.split()]
    planes = Similarity(list(map(wording, phrases)), torch.ones(2, 1, 1))(slice(None), slice(None))
    classes = torch.tensor(list(map(pronoun_class, phrases)))
    found = categories(classes, classes, torch.stack(planes, 2))
    assert found[0, 1] == found[1, 0] == category


@pytest.mark.parametrize("kind", ["bert", "roberta", "distilbert", "deberta-v2", "electra"])
def test_any_encoder_reads_a_sentence_longer_than_its_positions(make_encoder, kind):
    encoder = load_encoder(ModelConfig(encoder=str(make_encoder(kind))), offline=True).eval()
    text = tokenize(encoder.tokenizer, [["Anna"] * 150 + ["x" * 70]])
    assert encoder([text]).shape == (220, 32)


def test_a_layer_that_the_encoder_lacks_is_an_error(encoder):
    with pytest.raises(InputError, match="has layers 0 to 2"):
        load_encoder(ModelConfig(encoder=str(encoder), layers=(1, 5)), offline=True)


def test_a_mention_ends_within_its_sentence(model):
    batch, _ = every_word(model, STORY)
    first, last, _ = model.extractor.ends(batch, batch.states, torch.tensor([3, 5]))
    assert list(zip(first.tolist(), last.tolist(), strict=True)) == [(3, 3), (3, 4), (5, 5), (5, 6), (5, 7)]


def test_a_context_is_encoded_alike_in_any_batch(model):
    alone, together = every_word(model, STORY)[1], every_word(model, STORY, STORY[::-1] * 9)[1]
    torch.testing.assert_close(alone.vector, together.vector[: len(alone)], atol=1e-4, rtol=0)


def test_antecedents_are_earlier_and_in_the_same_context_whatever_the_block(model, monkeypatch):
    _, mentions = every_word(model, STORY, STORY[:2])
    (whole,) = model.antecedents(mentions, 0)
    context = mentions.context
    assert torch.equal(whole.pairs > NEVER, (context[:, None] == context).tril(-1))
    monkeypatch.setattr(antecedents, "_ROWS", 3)
    best = torch.cat([block.scores.amax(1) for block in model.antecedents(mentions, 0)])
    torch.testing.assert_close(best, whole.scores.amax(1), atol=1e-3, rtol=0)


def test_merge_scores_are_symmetric_and_never_within_a_context(model, monkeypatch):
    batch, mentions = every_word(model, STORY, STORY[:2])
    clusters = model.clusters(batch, mentions, [[0, 5], [3, 10], [8], [12, 17], [15]])
    monkeypatch.setattr(merging, "_TILE", 2)
    blocks = model.merger([clusters[:3], clusters[3:]], batch.texts, [Place(0, 0), Place(1, 0)], 0)
    scores = torch.cat([torch.empty_like(b.scores).scatter(1, b.candidates, b.scores) for b in blocks])
    torch.testing.assert_close(scores, scores.T, atol=1e-4, rtol=0)
    context = torch.tensor([0, 0, 0, 1, 1])
    assert torch.equal(scores > NEVER, context[:, None] != context)


@pytest.mark.parametrize("tile", [1, 3, 7])
def test_a_cluster_has_the_same_partners_whatever_the_tile(model, monkeypatch, tile):
    batch, mentions = every_word(model, STORY, STORY[1:])
    clusters = model.clusters(batch, mentions, [[i] for i in range(len(mentions))])
    cut = int((mentions.context == 0).sum())
    monkeypatch.setattr(merging, "_CANDIDATES", 4)

    def scores():
        blocks = model.merger([clusters[:cut], clusters[cut:]], batch.texts, [Place(0, 0), Place(1, 0)], 0)
        return torch.cat([block.scores for block in blocks])

    whole = scores()
    monkeypatch.setattr(merging, "_TILE", tile)
    assert whole.shape == (len(clusters), 4)
    torch.testing.assert_close(scores(), whole, atol=1e-3, rtol=0)


def test_a_cluster_vector_ignores_other_clusters_and_the_order_of_its_mentions(model):
    batch, mentions = every_word(model, STORY)
    alone = model.clusters(batch, mentions, [[0, 5, 8]])[0].vector
    among = model.clusters(batch, mentions, [[3, 10], [8, 0, 5]])[1].vector
    torch.testing.assert_close(alone, among, atol=1e-4, rtol=0)


@pytest.mark.parametrize("error", [torch.OutOfMemoryError(), RuntimeError("DefaultCPUAllocator: no memory")])
def test_batches_hold_like_lengths_and_shrink_when_memory_runs_out(caplog, error):
    done = []

    def work(batch):
        if sum(batch) > 20:
            raise error
        done.append(batch)
        return [-item for item in batch]

    items = [2, 9, 1, 10, 8, 3]
    assert Batcher(40, 40).map(work, items, items, torch.device("cpu")) == [-item for item in items]
    assert done == [[10, 9], [8, 3], [2, 1]]
    assert "batches of 20 subwords" in caplog.text
    with pytest.raises(ResourceError, match="out of cpu memory on one stretch of 30"):
        Batcher(40, 40).map(work, [30], [30], torch.device("cpu"))


def test_no_tensor_is_made_on_the_default_device(backbone):
    """On a GPU such a tensor would be in the wrong place. Here the default is made the wrong place."""
    predictor = backbone.predictor
    texts = [predictor.tokenize(STORY), predictor.tokenize(STORY[:2])]
    given = [Mention(0, 0, 0), Mention(1, 0, 0)]
    tasks = [Task("stories", mentions, merging=merging) for mentions in (None, given) for merging in MERGINGS]
    expected = predictor(texts, tasks)
    with torch.device("meta"):
        found = predictor(texts, tasks)
    assert [one.chains() for one in found] == [one.chains() for one in expected]


def test_a_bfloat16_encoder_gives_the_same_chains(backbone, monkeypatch):
    predictor = backbone.predictor
    texts = [predictor.tokenize(STORY), predictor.tokenize(STORY[:2])]
    (expected,) = predictor(texts, [Task("stories")])
    monkeypatch.setattr(
        "xcoref.neural.pretrained.encoder_precision", lambda *_: torch.autocast("cpu", torch.bfloat16)
    )
    assert predictor(texts, [Task("stories")])[0].chains() == expected.chains()


def test_a_card_without_kernels_is_named(monkeypatch, caplog):
    def fail():
        raise RuntimeError("CUDA error: no kernel image is available\nand more")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr("xcoref.neural.devices._try_cuda", fail)
    assert choose_device("auto").type == "cpu" and "no kernel image" in caplog.text
    with pytest.raises(ResourceError, match="no kernel image is available.; install a build"):
        choose_device("cuda")


def test_cuda_is_used_when_present_and_never_replaced_silently(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr("xcoref.neural.devices._try_cuda", lambda: None)
    assert [choose_device(name).type for name in ("auto", "cpu", "cuda")] == ["cuda", "cpu", "cuda"]
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert choose_device("auto").type == "cpu"
    with pytest.raises(ResourceError, match="--device cpu"):
        choose_device("cuda")
