import pytest

from xcoref.core.records.chains import Merge
from xcoref.evaluation.analysis import auroc, judge_merges, memberships, missed_merges
from xcoref.evaluation.items import Item, Outcome
from xcoref.evaluation.protocol import Protocol
from xcoref.evaluation.scoring import compare, measure, pooled

GOLD = Protocol("newswcl50")


def items(chains, doc="d"):
    """One mention for each letter, which names its chain and its type. A dot is no mention."""
    return [Item(doc, 10 * n, 10 * n + 5, f"m{n}", c, c.upper()) for n, c in enumerate(chains) if c != "."]


def outcome(key, response, links=(), unit="u"):
    merges = [Merge("S", f"rule {n}", 1.0, left, right) for n, (left, right) in enumerate(links)]
    return Outcome(
        unit, items(key, unit), [m._replace(chain=unit + m.chain) for m in items(response, unit)], merges
    )


def measures(*pairs, protocol=GOLD):
    return list(measure([outcome(*pair, unit=f"u{n}") for n, pair in enumerate(pairs)], protocol).values())


def test_one_key_for_the_corpus_counts_links_between_units_as_missed():
    pairs = ("aa", "xx"), ("aa", "xx")
    assert pooled(measures(*pairs)).scores.muc.recall == 1
    assert pooled(measures(*pairs, protocol=Protocol("ecb+", scope="corpus"))).scores.muc.recall == 2 / 3


def test_a_type_keeps_whole_predicted_chains():
    scores = measure([outcome("aabbb", "xxxyy")], GOLD, "A")["u"].scores
    assert (scores.muc.recall, scores.muc.precision, scores.mentions.response) == (1, 0.5, 3)


def test_mentions_outside_the_labels_are_not_scored():
    response = [m._replace(scored=n < 2) for n, m in enumerate(items("xxxx"))]
    assert (
        measure([Outcome("u", items("aa"), response)], Protocol("ecb+", mentions="found"))["u"].scores.conll
        == 1
    )


@pytest.mark.parametrize("mentions", ["gold", "found"])
def test_the_bootstrap_agrees_with_the_pooled_scores(mentions):
    protocol = Protocol("newswcl50", mentions=mentions)
    key = "aaaaabbbbb"
    better = measures((key, "xxxxxyyyyy"), (key, "xxxxxyyyyz"), (key, "xxxyyyyyzz"), protocol=protocol)
    worse = measures((key, "xxxxxxxxxx"), (key, "xxzzzyyyww"), (key, "xxxxyyyyyy"), protocol=protocol)
    each = [a.headline(protocol) - b.headline(protocol) for a, b in zip(better, worse, strict=True)]
    d = compare(better, worse, protocol)
    assert d.pooled == pytest.approx(pooled(better).headline(protocol) - pooled(worse).headline(protocol))
    assert (d.low, d.high) == pytest.approx((min(each), max(each)))  # one draw in 27 is a single topic
    assert (d.better, d.worse) == (2, 1)
    assert d.most == pytest.approx(
        pooled(better[:2]).headline(protocol) - pooled(worse[:2]).headline(protocol)
    )
    assert d == compare(better, worse, protocol)


def test_the_bootstrap_is_paired():
    system = measures(("aabb", "xxyy"), ("aabb", "xyxy"))
    assert compare(system, system, GOLD) == (0, 0, 0, 0, 0, 0, 0)


def test_a_merge_is_judged_by_its_chains_and_not_by_the_linked_mentions():
    links = [(0, 1), (1, 2), (4, 5), (2, 3), (3, 4)]
    verdicts = list(judge_merges(outcome("aaabbb", "xxxxxx", links)))
    assert [(v.right, v.misplaced) for v in verdicts] == [(True, 0)] * 3 + [(False, 1), (False, 2)]
    assert verdicts[-1].merge.rule == "rule 4"


def test_unlabelled_mentions_are_judged_only_when_they_join_labelled_ones():
    verdicts = list(judge_merges(outcome("aaa..", "xxxxx", [(0, 1), (1, 2), (3, 4), (0, 3)])))
    assert [(v.right, v.misplaced) for v in verdicts] == [(True, 0), (True, 0), (False, 2)]


def test_missed_merges_tell_unfound_mentions_from_unmerged_ones():
    misses = list(missed_merges(outcome("aaaaaabb", "xxxyy.zz")))
    assert [(m.chain, len(m.main), len(m.apart), m.found) for m in misses] == [
        ("a", 3, 2, True),
        ("a", 3, 1, False),
    ]


def test_wrong_members_are_those_outside_their_chains_majority():
    assert [wrong for _, wrong in memberships(outcome("aabb", "xxxy"))] == [False, False, True]


def test_auroc():
    assert auroc([(0.1, True), (0.9, False)]) == 1
    assert auroc([(0.5, True), (0.5, False), (0.2, False), (0.9, False)]) == 0.5
    assert auroc([(0.5, False)]) is None
