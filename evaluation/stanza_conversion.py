"""How far converted UD trees agree with spaCy's parses of the same words.

    python evaluation/stanza_conversion.py GUM.zip [--part train|dev] [--errors N]

The UD trees are those of GUM's news documents, so Stanza's models are not needed. spaCy's own
mistakes count as disagreements. Punctuation is left out.
"""

from __future__ import annotations

import argparse
import zipfile
from collections import Counter
from collections.abc import Iterator

from xcoref.resources.spacy_model import load_spacy
from xcoref.text.parsing.stanza_trees import Node, to_clearnlp


def trees(path: str, part: str) -> Iterator[list[Node]]:
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if name.startswith(f"{part}/GUM_news"))
        for block in (block for name in names for block in archive.read(name).decode().split("\n\n")):
            rows = [row for line in block.splitlines() if (row := line.split("\t"))[0].isdigit()]
            nodes = [Node(i, row[1], row[3], row[4], row[7]) for i, row in enumerate(rows)]
            for node, row in zip(nodes, rows, strict=True):
                node.attach(nodes[int(row[6]) - 1] if row[6] != "0" else None)
            if nodes:
                yield nodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("gum")
    parser.add_argument("--part", choices=("train", "dev"), default="dev")
    parser.add_argument("--errors", type=int, default=0, help="list the commonest disagreements")
    arguments = parser.parse_args()
    nlp = load_spacy(offline=False)
    from spacy.tokens import Doc

    sentences = list(trees(arguments.gum, arguments.part))
    words = ([node.text.replace("’", "'") for node in nodes] for nodes in sentences)
    docs = (Doc(nlp.vocab, w, sent_starts=[n == 0 for n in range(len(w))]) for w in words)
    counts: Counter[tuple[str, str]] = Counter()
    errors: Counter[str] = Counter()
    for nodes, doc in zip(sentences, nlp.pipe(docs, disable=["ner"]), strict=True):
        for stage in ("as given", "converted"):
            if stage == "converted":
                to_clearnlp(nodes)
            for node, token in ((n, t) for n, t in zip(nodes, doc, strict=True) if n.pos != "PUNCT"):
                head, label = (node.head or node).i == token.head.i, node.dep.lower() == token.dep_.lower()
                counts.update({(stage, "all"): 1, (stage, "head"): head, (stage, "both"): head and label})
                if stage == "converted" and not (head and label):
                    errors[f"{node.dep} / spaCy {token.dep_}{'' if head else ', other head'}"] += 1
    for stage in ("as given", "converted"):
        total = counts[stage, "all"]
        heads, both = counts[stage, "head"] / total, counts[stage, "both"] / total
        print(f"{stage}: {total} words, same head {heads:.1%}, same head and label {both:.1%}")
    for error, count in errors.most_common(arguments.errors):
        print(count, error)


if __name__ == "__main__":
    main()
