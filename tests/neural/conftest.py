"""Tiny random encoders and an invented corpus. Nothing here is downloaded."""

import random
import string
from dataclasses import replace

import pytest

from xcoref.core.records.document import Article, Document, Token

PEOPLE = {"Anna": "She", "Maria": "She", "Omar": "He", "Peter": "He"}
THINGS = ("bridge", "school", "market")
_WORDS = [*PEOPLE, *THINGS, "She", "He", "opened", "the", "praised", "it", "left", "Lopez", "said", "her"]


@pytest.fixture(scope="session")
def torch():
    pytest.importorskip("transformers")
    torch = pytest.importorskip("torch")
    torch.set_num_threads(1)
    return torch


@pytest.fixture(scope="session")
def make_encoder(torch, tmp_path_factory):
    """``make_encoder("bert")`` gives the folder of a random encoder with its tokenizer."""
    import tokenizers
    import transformers

    def make(kind, seed=0, **shape):
        letters = string.ascii_letters + string.digits + string.punctuation
        pieces = [
            "[CLS]",
            "[PAD]",
            "[SEP]",
            "[UNK]",
            *_WORDS,
            *letters,
            *(f"##{letter}" for letter in letters),
        ]
        vocabulary = {piece: n for n, piece in enumerate(pieces)}
        core = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary, unk_token="[UNK]"))
        core.normalizer = tokenizers.normalizers.BertNormalizer(lowercase=False)
        core.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
        core.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 2), ("[CLS]", 0))
        special = {f"{name}_token": f"[{name.upper()}]" for name in ("cls", "pad", "sep", "unk")}
        folder = tmp_path_factory.mktemp(kind)
        transformers.PreTrainedTokenizerFast(tokenizer_object=core, **special).save_pretrained(folder)
        sizes = {"hidden_size": 32, "num_attention_heads": 2, "num_hidden_layers": 2, "intermediate_size": 32}
        sizes |= {"vocab_size": len(pieces), "max_position_embeddings": 64, "pad_token_id": 1, **shape}
        torch.manual_seed(seed)
        config = transformers.AutoConfig.for_model(kind, **sizes)
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    return make_encoder("bert")


@pytest.fixture(scope="session")
def small_recipes():
    """Both recipes, with heads and a schedule to suit a tiny encoder."""
    from xcoref.neural.config import RECIPES

    with pytest.MonkeyPatch.context() as patch:
        for name, (model, schedule) in dict(RECIPES).items():
            model = replace(model, hidden=32, width=32 if model.width else 0, dropout=0.05)
            schedule = replace(schedule, warmup=2, learning_rate=1e-2, whole=0.4, most_contexts=3)
            patch.setitem(RECIPES, name, (model, schedule))
        yield RECIPES


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """CoNLL files of little stories: two people, each named twice and once called he or she."""
    folder, rng = tmp_path_factory.mktemp("data") / "stories", random.Random(0)
    for split, count in (("train", 16), ("dev", 3)):
        lines = []
        for n in range(count):
            people, things = rng.sample(sorted(PEOPLE), 2), rng.sample(THINGS, 2)
            lines.append(f"#begin document ({split}{n}); part 0")
            sentences = []
            for k, (name, thing) in enumerate(zip(people, things, strict=True)):
                sentences.append(f"{name}|({k}) opened the|({k + 2} {thing}|{k + 2}) .")
                sentences.append(f"{PEOPLE[name]}|({k}) left .")
            for k in rng.sample(range(2), 2):
                sentences.append(f"{people[k]}|({k}) praised the|({k + 2} {things[k]}|{k + 2}) .")
            for sentence in sentences:
                for i, item in enumerate(sentence.split()):
                    word, _, label = item.partition("|")
                    lines.append(f"{split}{n}\t0\t{i}\t{word}\t{label or '-'}")
                lines.append("")
            lines.append("#end document")
        (folder / split).mkdir(parents=True)
        (folder / split / "stories.conll").write_text("\n".join(lines) + "\n")
    return folder


@pytest.fixture(scope="session")
def train(small_recipes, encoder, corpus):
    """``train(folder, *flags)`` runs the command and returns its exit status."""
    from xcoref.cli import main

    def train(folder, *flags, data=corpus):
        model = [] if "--start-from" in flags else ["--encoder", encoder]
        return main(list(map(str, ["train", data, "--out", folder, *model, "--offline", *flags])))

    return train


@pytest.fixture(scope="session")
def trained(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    assert train(folder, "--epochs", 8) == 0
    return folder


@pytest.fixture(scope="session")
def backbone(trained):
    from xcoref.methods.backbones.xcore_loading import load_backbone

    return load_backbone(str(trained), device="cpu", offline=True)


@pytest.fixture(scope="session")
def documents():
    """``documents(*texts)`` splits at spaces, and ends a sentence after each full stop."""

    def document(number, text):
        tokens, start, sentence = [], 0, 0
        for i, word in enumerate(text.split()):
            start = text.index(word, start)
            tokens.append(Token(i, word, start, start + len(word), word, "X", "X", "dep", i, "", sentence))
            start, sentence = start + len(word), sentence + (word == ".")
        return Document(Article(f"d{number}", text), tuple(tokens), ())

    return lambda *texts: [document(number, text) for number, text in enumerate(texts)]


@pytest.fixture(scope="session")
def chains():
    """A first pass's chains of two mentions or more, as sorted lists of "document:words"."""

    def chains(found, documents):
        text = {document.id: document.text for document in documents}
        chain = {span: frozenset([span]) for span in found.spans}
        for link in found.links:
            joined = chain[link.left] | chain[link.right]
            chain.update(dict.fromkeys(joined, joined))
        long = (sorted(spans) for spans in set(chain.values()) if len(spans) > 1)
        return sorted([f"{s.doc}:{text[s.doc][s.start : s.end]}" for s in spans] for spans in long)

    return chains
