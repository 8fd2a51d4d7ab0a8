"""Check that xCoRe gives the same scores on CPU and GPU, and time it beside its bare encoder.

    python evaluation/neural_device.py [--words N]

The model has the paper's recipe and random weights of DeBERTa-v3-large's size, so nothing is downloaded.
Without a GPU, only the CPU is timed. The exit status is 1 if the devices disagree.
"""

from __future__ import annotations

import argparse
import random
import sys
import time
from collections.abc import Callable, Sequence

import tokenizers
import torch
import transformers
from torch import Tensor

from xcoref.neural.config import ModelConfig
from xcoref.neural.layers import NEVER
from xcoref.neural.model import Xcore
from xcoref.neural.prediction import XcorePredictor
from xcoref.neural.pretrained import PretrainedEncoder
from xcoref.neural.tasks import Task
from xcoref.neural.windows import Place, Text, tokenize

DEBERTA_V3_LARGE = {
    "vocab_size": 128100,
    "hidden_size": 1024,
    "num_hidden_layers": 24,
    "num_attention_heads": 16,
    "intermediate_size": 4096,
    "type_vocab_size": 0,
    "relative_attention": True,
    "position_biased_input": False,
    "position_buckets": 256,
    "norm_rel_ebd": "layer_norm",
    "share_att_key": True,
    "pos_att_type": ["p2c", "c2p"],
}
WORDS = [f"word{n}" for n in range(5000)]
SENTENCE, DOCUMENT = 22, 23  # words in a sentence, and sentences in a document: a news article's
STARTS, ENDS = 0.25, 0.1  # the shares of words and spans that a trained model accepts in GUM
TOLERANCE = 0.05  # of the scores' size; bfloat16 keeps under three digits through 24 layers


def random_model(shape: dict[str, object]) -> Xcore:
    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[CLS]", "[SEP]", "[UNK]", *WORDS])}
    core = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "[UNK]"))
    core.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    core.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, pad_token="[PAD]", unk_token="[UNK]"
    )
    torch.manual_seed(0)
    encoder = transformers.AutoModel.from_config(transformers.AutoConfig.for_model("deberta-v2", **shape))
    return Xcore(ModelConfig(), PretrainedEncoder(encoder, tokenizer, ModelConfig())).eval()


def random_texts(model: Xcore, words: int, sentences: int = DOCUMENT) -> list[Text]:
    rng = random.Random(0)
    count = max(round(words / SENTENCE / sentences), 2)
    documents = [[rng.choices(WORDS, k=SENTENCE) for _ in range(sentences)] for _ in range(count)]
    return [tokenize(model.encoder.tokenizer, document) for document in documents]


def accept_like_a_trained_model(model: Xcore, texts: Sequence[Text]) -> None:
    """Random heads would call every other span a mention, and the timing would be of that."""
    model.calibrate(texts)
    batch, extractor = model(texts), model.extractor
    logits = extractor.starts(batch.states)
    [*extractor.start.parameters()][-1].sub_(logits.quantile(1 - STARTS))
    starts = logits.topk(round(STARTS * len(logits))).indices
    [*extractor.end.parameters()][-1].sub_(extractor.ends(batch, batch.states, starts)[2].quantile(1 - ENDS))


def scores(model: Xcore, texts: Sequence[Text]) -> dict[str, Tensor]:
    """Every head's logits for fixed spans and clusters, so that one flipped decision changes no others."""
    batch = model(texts)
    first = torch.arange(0, len(batch.words), 2, device=batch.states.device)
    mentions = model.mentions(batch, batch.states, first, first + 1)
    members = [(mentions.context == c).nonzero()[:, 0].split(3) for c in range(len(texts))]
    clusters = [model.clusters(batch, mentions, [one.tolist() for one in own]) for own in members]
    merges = model.merger(clusters, texts, [Place(n, 0) for n in range(len(texts))], 0)
    found = {
        "starts": model.extractor.starts(batch.states),
        "ends": model.extractor.ends(batch, batch.states, first)[2],
        "antecedents": torch.cat([block.pairs.flatten() for block in model.antecedents(mentions, 0)]),
        "merges": torch.cat([pairs.scores.sort(1).values.flatten() for pairs in merges]),
    }
    return {name: logits[logits > NEVER].cpu() for name, logits in found.items()}


def seconds(work: Callable[[], object], device: torch.device) -> float:
    started = time.perf_counter()
    work()
    if device.type == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter() - started


def report_speed(model: Xcore, texts: Sequence[Text]) -> None:
    """The best of three rounds, since the first also pays for allocating memory."""
    device, predict = model.encoder.device, XcorePredictor(model)
    works = (lambda: model.encoder(texts), lambda: predict(texts, [Task(model.config.styles[0])]))
    rounds = [[seconds(work, device) for work in works] for _ in range(3)]
    bare, whole = map(min, zip(*rounds, strict=True))
    tokens = sum(len(text.ids) for text in texts)
    name = (
        torch.cuda.get_device_name() if device.type == "cuda" else f"CPU, {torch.get_num_threads()} threads"
    )
    print(
        f"{name}: {tokens} tokens in {len(texts)} documents; bare encoder {tokens / bare:.0f} tokens/s, "
        f"xCoRe {tokens / whole:.0f} tokens/s, ratio {whole / bare:.2f}"
    )


@torch.no_grad()
def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--words", type=int, default=1000, help="timed on the CPU; the GPU gets 50 times as many"
    )
    args = parser.parse_args(argv)
    model = random_model(DEBERTA_V3_LARGE)
    print(f"{sum(p.numel() for p in model.encoder.parameters()) / 1e6:.0f} million encoder parameters")
    probe = random_texts(model, 0, sentences=4)
    accept_like_a_trained_model(model, probe)
    expected = scores(model, probe)
    report_speed(model, random_texts(model, args.words))
    if not torch.cuda.is_available():
        print("No CUDA device: agreement and GPU speed were not measured.")
        return 0
    found = scores(model.cuda(), probe)
    errors = {name: float((found[name] - cpu).norm() / cpu.norm()) for name, cpu in expected.items()}
    print("Relative error on the GPU:", ", ".join(f"{name} {error:.4f}" for name, error in errors.items()))
    report_speed(model, random_texts(model, 50 * args.words))
    print(f"Peak GPU memory: {torch.cuda.max_memory_allocated() / 2**30:.1f} GiB")
    return int(not all(error <= TOLERANCE for error in errors.values()))


if __name__ == "__main__":
    sys.exit(main())
