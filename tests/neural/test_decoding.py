import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("torch")

from xcoref.neural.decoding import Link, choose_antecedents, components, merge_clusters
from xcoref.neural.wording import wording


def within(phrases, options):
    options = [[Link(j, i, 0.9) for j in row] for i, row in enumerate(options)]
    return components(len(phrases), choose_antecedents(options, [wording(p.split()) for p in phrases]))


def across(pairs, context, document=None, phrases=None):
    wordings = [wording(phrase.split()) for phrase in phrases or ["Berg"] * len(context)]
    links = merge_clusters([Link(*pair) for pair in pairs], context, document or context, wordings, 0.5)
    return components(len(context), links)


def test_a_pronoun_does_not_join_two_names_in_a_context():
    assert within(["Anna Berg", "she", "Maria Lopez"], [[], [0], [1]]) == [[0, 1], [2]]


def test_the_next_best_antecedent_takes_the_place_of_such_a_pronoun():
    assert within(["Lopez", "Anna", "she", "Maria Lopez"], [[], [], [1], [2, 0]]) == [[0, 3], [1, 2]]


@pytest.mark.parametrize("phrase", ["Ms. Berg", "the mayor of Leeds"])
def test_a_pronoun_may_lead_to_the_same_name_or_a_description(phrase):
    assert within(["Anna Berg", "she", phrase], [[], [0], [1]]) == [[0, 1, 2]]


def test_a_pronoun_does_not_bridge_two_windows():
    pairs = [(0, 1, 0.9), (1, 2, 0.95)]
    assert across(pairs, [0, 1, 2], document=[0, 0, 0], phrases=["Anna", "she", "Maria"]) == [[0], [1, 2]]


def test_pronouns_alone_merge_within_a_document_only():
    assert across([(0, 1, 0.9), (1, 2, 0.9)], [0, 1, 2], [0, 0, 1], ["she"] * 3) == [[0, 1], [2]]


def test_a_chain_never_holds_both_he_and_she():
    assert within(["Berg", "she", "the mayor", "his"], [[], [0], [0], [2]]) == [[0, 1, 2], [3]]
    assert across([(0, 1, 0.9), (1, 2, 0.8)], [0, 1, 2], phrases=["Ms. Berg", "Berg", "Mr. Berg"]) == [
        [0, 1],
        [2],
    ]


def test_a_title_or_pronoun_inside_a_phrase_gives_it_no_gender():
    assert within(["his wife", "she", "Mr. Berg 's partner"], [[], [0], [0]]) == [[0, 1, 2]]


def test_one_likely_pair_does_not_outvote_unlikely_ones():
    assert across([(0, 1, 0.95), (1, 2, 0.7), (0, 2, 0.1)], [0, 1, 2]) == [[0, 1], [2]]


@given(st.lists(st.integers(0, 3), min_size=2, max_size=9), st.randoms(use_true_random=True))
def test_merging_never_joins_one_context_and_ignores_the_order(context, rng):
    count = len(context)
    pairs = [(a, b, rng.random() ** 0.5) for a in range(count) for b in range(a)]
    groups = across(pairs, context)
    assert all(len({context[i] for i in group}) == len(group) for group in groups)
    order = rng.sample(range(count), count)
    moved = across([(order.index(a), order.index(b), p) for a, b, p in pairs], [context[i] for i in order])
    assert sorted(sorted(order[i] for i in group) for group in moved) == groups
