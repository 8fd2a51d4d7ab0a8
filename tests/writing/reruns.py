"""An invented story whose articles come and go, and whose resolver changes its mind with every run."""

import random
from dataclasses import replace

WORDINGS = {
    "lund": ["Lund", "Ada Lund", "the mayor", "she"],
    "falk": ["Falk", "the mayor", "the clerk", "he"],
    "boat": ["the migrants", "the refugees", "the crowd", "they"],
    "state": ["Norland", "the police", "the police", "the crowd"],
    "port": ["the harbour", "the pier"],
}


class World:
    def __init__(self, build, seed):
        self.build, self.chance = build, random.Random(seed)
        self.articles = {f"d{n}": self._article(n) for n in range(7)}
        self.present = ["d0", "d1", "d2", "d3"]

    def _article(self, number):
        concepts = self.chance.choices(list(WORDINGS), k=9)
        return [(f"On day {number}.{n}", c, self.chance.choice(WORDINGS[c])) for n, c in enumerate(concepts)]

    def change(self):
        doc = self.chance.choice(list(self.articles))
        if doc not in self.present:
            self.present.insert(self.chance.randrange(len(self.present)), doc)
        elif len(self.present) > 2:
            self.present.remove(doc)

    def run(self):
        """Some wordings and some single mentions land in another chain than last time."""
        chance, names = self.chance, [*WORDINGS, "extra", "other"]
        homes = {
            (c, w): chance.choice(names) if chance.random() < 0.2 else c
            for c in WORDINGS
            for w in WORDINGS[c]
        }
        texts = {
            doc: " ".join(
                f"{day} [{text}|{chance.choice(names) if chance.random() < 0.1 else homes[c, text]}] spoke."
                for day, c, text in self.articles[doc]
            )
            for doc in self.present
        }
        return with_referents(self.build(texts))


def with_referents(result):
    """Within a chain, each wording is a referent, and pronouns go with the first."""
    chains = []
    for chain in result.chains:
        names = [(chain.mentions[0] if m.pronoun else m).text.replace("The", "the") for m in chain.mentions]
        mentions = (
            replace(m, referent=f"{chain.id}r{names.index(name)}", referent_name=name)
            for m, name in zip(chain.mentions, names, strict=True)
        )
        chains.append(replace(chain, mentions=tuple(mentions)))
    return replace(result, chains=tuple(chains))
