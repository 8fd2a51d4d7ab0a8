"""The five sieves with the shipped learned evidence."""

import re
from functools import partial
from itertools import combinations

import numpy as np
import pytest

from xcoref.core.records.evidence import PORTRAYALS
from xcoref.methods.default import reading
from xcoref.methods.default.learned import BAR
from xcoref.methods.pipeline.stances import in_story

STORY = (
    "Norvik Systems bought the chip maker Altreon on Monday. Chief executive Ana Ortiz praised the takeover. "
    "Angry workers blocked the factory gates in Peru. The company said that no jobs would go.",
    "Norvik Systems acquired Altreon on Monday, and Ms. Ortiz welcomed the purchase. The chief executive "
    "will visit Peru. Angry employees blocked the factory gates, and the Peruvian government urged calm.",
)
LINKS = {
    "S3": ("Chief executive Ana Ortiz", "The chief executive"),
    "S4": ("Angry workers", "Angry employees"),
    "S5": ("the takeover", "the purchase"),
}


@pytest.fixture(scope="module")
def learned(story):
    return partial(story, evidence="learned")


def linked_pairs(result):
    """Pairs of mentions in one chain, each by its number in the story."""
    order = {m.id: n for n, m in enumerate(m for m in result.mentions if not m.pronoun)}
    chains = ([order[m.id] for m in chain.mentions if not m.pronoun] for chain in result.chains)
    return {pair for chain in chains for pair in combinations(chain, 2)}


def agreement(ours, theirs):
    a, b = linked_pairs(ours), linked_pairs(theirs)
    return 2 * len(a & b) / (len(a) + len(b))


@pytest.mark.parametrize("sieve", LINKS)
def test_each_sieve_makes_its_own_kind_of_merge(learned, sieve):
    s = learned(*STORY, sieves=["S1", "S2", sieve])
    assert s.together(*LINKS[sieve]) and learned(*STORY, sieves=["S1", "S2"]).apart(*LINKS[sieve])
    merges = [merge for merge in s.result.merges if merge.rule == "learned"]
    assert merges and all(merge.sieve.startswith(sieve) and BAR <= merge.score <= 1 for merge in merges)


def test_a_threshold_a_switch_and_a_matrix_each_bar_a_merge(learned, tmp_path):
    (matrix := tmp_path / "matrix.csv").write_text("type,country\ncountry,1\n")
    assert learned(*STORY).together(*LINKS["S5"])
    for values in {"min_evidence": 2.0}, {"synonyms": False}:
        s = learned(*STORY, thresholds={"S5": values})
        assert s.apart(*LINKS["S5"]) and s.together(*LINKS["S4"])
    assert learned(*STORY, matrices={"S5": str(matrix)}).apart(*LINKS["S5"])
    assert learned(*STORY).together("Peru", "the Peruvian government")
    s = learned(*STORY, thresholds={"S4": {"countries": False}})
    assert s.apart("Peru", "the Peruvian government") and s.together(*LINKS["S4"])


def test_a_custom_sieve_joins_concepts(learned):
    s = learned(*STORY, custom_sieves=[{"name": "mine", "words": ["job", "gate"]}])
    assert s.together("no jobs", "the factory gates#1") and learned(*STORY).apart(
        "no jobs", "the factory gates#1"
    )


def test_the_users_country_settles_the_government(learned):
    text = "Peru and Chile met on Monday. The government raised taxes."
    assert all(learned(text, country=name).together(name, "The government") for name in ("Peru", "Chile"))


def test_a_concept_is_divided_into_referents_which_identity_gives(learned):
    s, strict = learned(*STORY), learned(*STORY, granularity="identity")
    assert strict.apart("Peru", "the Peruvian government") and strict.together(*LINKS["S3"])
    assert strict.together("Norvik Systems", "The company")
    referents = {frozenset(m.id for m in r.mentions) for chain in s.result.chains for r in chain.referents}
    assert referents == {frozenset(m.id for m in chain.mentions) for chain in strict.result.chains}


@pytest.mark.parametrize(
    ("text", "ours", "theirs"),
    [
        ("The seed grows inside the pod. Farmers dry the seed in the pod.", "The seed", "the pod"),
        (
            "President Ana Rojas spoke at noon. The vice president left.",
            "President Ana Rojas",
            "The vice president",
        ),
        (
            "The Harbour Party voted in May. The Upland Party voted in May.",
            "The Harbour Party",
            "The Upland Party",
        ),
        (
            "Norvik Corp. and Altreon Inc. bid. Norvik's bid beat Altreon's bid.",
            "Norvik's bid",
            "Altreon's bid",
        ),
    ],
)
def test_what_the_story_tells_apart_stays_apart(learned, text, ours, theirs):
    s = learned(text, text + " It rained.")
    assert s.apart(ours, theirs) and s.together(f"{ours}#0", f"{ours}#1")


def test_the_samples_migrants_are_one_concept_with_doubtful_members_and_suggestions(sample_result):
    chain = next(c for c in sample_result.chains if any(m.text == "asylum seekers" for m in c.mentions))
    confidence = {m.text.lower(): m.confidence for m in chain.mentions}
    assert {"the migrants", "refugees", "illegal immigrants"} <= confidence.keys()
    assert min(confidence.values()) < 0.6 < confidence["asylum seekers"]
    chain_of = {m.id: chain.id for chain in sample_result.chains for m in chain.mentions}
    assert sample_result.suggestions
    assert all(chain_of[one.left] != chain_of[one.right] for one in sample_result.suggestions)


def test_other_names_change_the_chains_little(learned, sample_result):
    swaps = {
        "Helen": "Angela",
        "Marwick": "Merkel",
        "Rafael": "Barack",
        "Quintero": "Obama",
        "Okoro": "Vantry",
    }
    texts = (re.sub("|".join(swaps), lambda match: swaps[match[0]], a.text) for a in sample_result.articles)
    swapped, plain = learned(*texts).result, learned(*(a.text for a in sample_result.articles)).result
    assert len(swapped.mentions) == len(plain.mentions) and agreement(swapped, plain) > 0.9


def test_a_gpu_gives_nearly_the_chains_of_the_processor(learned, sample_result):
    if not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("no CUDA device")
    texts = [article.text for article in sample_result.articles]
    ours, theirs = (learned(*texts, device=device).result for device in ("cuda", "cpu"))
    assert ours.models["encoder"].endswith("cuda") and agreement(ours, theirs) > 0.9


def test_a_story_in_several_blocks_has_nearly_the_same_chains(learned, sample_result, monkeypatch):
    texts = [article.text for article in sample_result.articles]
    whole = learned(*texts).result
    monkeypatch.setattr(reading, "BLOCK", 300)
    assert 0.8 < agreement(learned(*texts).result, whole) < 1


def test_a_wording_has_a_tone_and_somebody_a_portrayal(learned, story):
    text = "The corrupt tyrant brutally betrayed his people. Everyone admires the brave nurse. A bus left."
    s = learned(text)
    marks = [
        (s.mention(w).tone, s.mention(w).portrayal)
        for w in ("The corrupt tyrant", "the brave nurse", "A bus")
    ]
    assert marks == [("blame", "negative"), ("praise", "positive"), ("", "")]
    assert s.mention("his people").portrayal_probability
    assert s.mention("A bus").tone_probability > 0.5 and s.mention("A bus").portrayal_probability is None
    assert {(m.tone_probability, m.portrayal_probability) for m in story(text).result.mentions} == {
        (None, None)
    }


@pytest.mark.parametrize(
    ("others", "mark"), [([0.05, 0.9, 0.05], "neutral"), ([0.9, 0.05, 0.05], "negative")]
)
def test_a_doubtful_portrayal_goes_with_the_story_s_share_of_neutral_ones(others, mark):
    doubtful = [0.5, 0.4, 0.1]
    shifted = in_story(np.array([doubtful, [0.99, 0.005, 0.005], *40 * [others]]))
    assert [PORTRAYALS[n] for n in shifted[:2].argmax(1)] == [mark, "negative"]
    assert shifted[0, 0] / shifted[0, 2] == pytest.approx(5) and shifted.sum(1) == pytest.approx(1)
    assert in_story(np.array([doubtful]))[0] == pytest.approx(doubtful, abs=0.05)


def test_a_wording_has_one_tone_in_a_story(learned):
    s = learned(
        "Thugs beat the old man half to death. Police held two men.", "A judge heard the thugs on Monday."
    )
    marks = [
        (m.tone, m.tone_probability) for m in s.result.mentions if m.text.lower() in ("thugs", "the thugs")
    ]
    assert len(marks) == 2 and marks[0] == marks[1] and marks[0][0] == "blame"


def test_the_two_parties_after_between_stay_apart(learned):
    s = learned(
        "Ana Rojas's envoys arrived. Talks between Rojas's staff and Peruvian officials failed.",
        "Peru denied any offer. Peruvian diplomats left. Rojas's envoys also left.",
    )
    assert s.together("Peru", "Peruvian diplomats") and not s.together("Peru", "Ana Rojas's envoys")


def test_plain_reports_are_neutral(learned):
    s = learned(
        "Governor Ana Rojas said on Monday that she would cut the budget. Rojas criticised the plan. "
        "The refugees slept in a cold shelter. Senator Bo Falk met the farmers and signed the bill. "
        "Falk lied to the voters and stole their money."
    )
    plain = "Governor Ana Rojas", "The refugees", "Senator Bo Falk", "the farmers", "the voters"
    assert [s.mention(text).portrayal for text in plain] == 5 * ["neutral"]
    assert [m.portrayal for m in s.result.mentions if m.text == "Falk"] == ["negative"]
