"""What holds for any text: offsets, a tree of merges, and no dependence on order, seed or fame."""

import os
import re
import shutil
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

SAMPLE = Path(__file__).resolve().parents[3] / "examples" / "news"
PIECES = [
    *("Ana Rojas", "Mr.", "President", "the", "of", "U.S.", "Jr.", "migrants", "met", "and", "640"),
    *("he", "I"),
    *("’s", "“", "”", "-", ",", ".", "🙂", "\n", "\n\n", "\u00a0", "é", "e\u0301", "(", "WASHINGTON —", "²"),
]
texts = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=25).map(
    lambda pieces: "".join(piece + gap for piece, gap in pieces)
)


def partition(result, key=lambda m: (m.doc, m.start, m.end)):
    return {frozenset(map(key, chain.mentions)) for chain in result.chains}


def check(result):
    text_of = {article.id: article.text for article in result.articles}
    assert all(m.text == text_of[m.doc][m.start : m.end] and m.text.strip() for m in result.mentions)
    assert all(0 <= m.confidence <= 1 for m in result.mentions)
    assert all(chain.name for chain in result.chains)
    assert len(result.merges) == len(result.mentions) - len(result.chains)
    chain_of = {m.id: chain.id for chain in result.chains for m in chain.mentions}
    referents = sum(len(chain.referents) for chain in result.chains)
    assert sum(m.level == "referent" for m in result.merges) == len(result.mentions) - referents
    assert all(chain_of[m.left] == chain_of[m.right] and m.rule and m.reason for m in result.merges)


@given(st.lists(texts, min_size=1, max_size=2), st.sampled_from(["concept", "identity"]))
@pytest.mark.parametrize("evidence", ["rules", "learned"])
def test_any_text_gives_a_sound_result(story, evidence, articles, granularity):
    check(story(*articles, granularity=granularity, evidence=evidence).result)


def test_the_sample_is_sound_and_no_mentions_cross(sample_result):
    check(sample_result)
    for a, b in combinations(sample_result.mentions, 2):
        assert not (a.doc == b.doc and a.start < b.start < a.end < b.end), (a.text, b.text)


@pytest.mark.parametrize("evidence", ["rules", "learned"])
def test_the_order_and_names_of_files_do_not_matter(story, evidence):
    articles = [path.read_text(encoding="utf-8") for path in sorted(SAMPLE.glob("*.txt"))]
    forwards, backwards = (story(*one, evidence=evidence).result for one in (articles, articles[::-1]))
    last = len(articles) - 1
    assert partition(forwards) == partition(
        backwards, lambda m: (f"d{last - int(m.doc[1:])}", m.start, m.end)
    )


def test_the_hash_seed_does_not_matter(tmp_path):
    news = shutil.copytree(SAMPLE, tmp_path / "news")
    (news / "tie.txt").write_text("People were angry that the ferry had to wait. One person wept with them.")
    for seed in "12":
        command = [sys.executable, "-m", "xcoref", "run", "--topic", news, "--out", tmp_path / seed]
        subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": seed}, check=True, capture_output=True)
    for name in ("chains.json", "mentions.csv", "report.html"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes(), name


def test_famous_names_give_the_same_people_as_unknown_ones(story, sample_result):
    swaps = {
        "Helen": "Angela",
        "Marwick": "Merkel",
        "Rafael": "Barack",
        "Quintero": "Obama",
        "Okoro": "Craig",
    }
    back = {new: old for old, new in swaps.items()}

    def swapped(text, table):
        return re.sub("|".join(table), lambda match: table[match.group()], text)

    def people(result, table):
        chains = [chain for chain in result.chains if chain.type == "person-ne"]
        return sorted(sorted(swapped(m.text, table) for m in c.mentions if not m.pronoun) for c in chains)

    texts = [article.text for article in sample_result.articles]
    assert people(story(*(swapped(text, swaps) for text in texts)).result, back) == people(
        story(*texts).result, back
    )


def test_a_guess_is_less_confident_than_a_name(story):
    s = story("Daniel Okoro filed the case. Critics called Okoro a crank. Daniel Okoro lost.")
    assert s.mention("a crank").confidence < s.mention("Daniel Okoro#1").confidence
