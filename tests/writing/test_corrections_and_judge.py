"""Corrections beside a judge, beside each other, on a mention's fields, and on articles that have changed."""

from dataclasses import replace

import pytest

from xcoref import writing
from xcoref.core.errors import InputError
from xcoref.core.records.chains import ChainType
from xcoref.core.records.document import Topic
from xcoref.core.records.judgement import Judgement, Placement
from xcoref.edits.corrections import apply_corrections, share_out, unplaced
from xcoref.edits.corrections.apply import with_corrections
from xcoref.edits.corrections.judged import apply_judgement
from xcoref.edits.corrections.removed import removed_mentions, uncoded_mentions
from xcoref.edits.corrections.review import review

from .reruns import with_referents

TEXTS = {
    "a": "[The FBI|n] came. [Norland|n] said so. Then [the FBI|n] left. [The capital|n] sat. [Lund|l] sang.",
    "b": "Then [Norland|n] lost. Next [the FBI|n] ran. Soon [the FBI|n] hid. And [the FBI|n] won. "
    "Now [the FBI|n] rests. So [Lund|l] waved at [Falk|f]. Later [Falk|f] thanked [Lund|l] and [the crew|c].",
}
TYPES = {"Norland": "country-ne", "FBI": "group-ne", "capital": "country", "crew": "group"}


@pytest.fixture
def sieved(build):
    result = with_referents(build(TEXTS))
    chains = [
        replace(c, mentions=tuple(replace(m, own_type=TYPES.get(m.head, "person-ne")) for m in c.mentions))
        for c in result.chains
    ]
    chains[0] = replace(chains[0], name="Norland", type=ChainType.COUNTRY_NE, page="Norland")
    chains[-1] = replace(chains[-1], name="Ship’s crew", type=ChainType.GROUP)
    return replace(result, chains=tuple(chains))


def chain(result, name):
    return next(c for c in result.chains if c.name == name)


def said(result, text):
    return [m for m in result.mentions if m.text.lower() == text.lower()]


def shape(result):
    assert len(result.merges) == len(result.mentions) - len(result.chains)
    return {(c.name, c.type, c.page): [(m.id, m.referent) for m in c.mentions] for c in result.chains}


def judged(sieved, *moves):
    placements = [Placement(tuple(m.id for m in said(sieved, a)), said(sieved, b)[0].id) for a, b in moves]
    return apply_judgement(sieved, Judgement("model", 1, tuple(placements)))


def free_the_fbi(result):
    return result.correct({"action": "split", "wording": "FBI", "from": chain(result, "Norland")})


def test_a_rejected_mention_returns_to_its_former_chain_and_not_to_a_part_that_was_freed(sieved):
    result = free_the_fbi(judged(sieved, ("the capital", "Lund")))
    result = result.correct({"action": "reject", "mentions": said(result, "the capital")})
    assert shape(result) == shape(free_the_fbi(sieved)) and not result.warnings
    assert said(result, "the capital")[0].id in review(result)["placed"]


@pytest.mark.parametrize("move", [("the crew", "Lund"), ("Norland", "Falk"), ("Norland", "Norland")])
def test_rejecting_restores_name_type_and_page(sieved, move):
    result = judged(sieved, move)
    assert shape(result) != shape(sieved)
    result = result.correct({"action": "reject", "mentions": said(result, move[0])})
    assert shape(result) == shape(sieved)
    assert shape(apply_corrections(sieved, result.settings["corrections"])) == shape(sieved)


def test_names_win_over_a_later_judge(sieved):
    names = {"Norland": "State", "Lund": "Mayor", "Falk": "Clerk", "Ship’s crew": "Crew"}
    renamed = sieved.correct(
        [{"action": "rename", "chain": chain(sieved, a), "name": b} for a, b in names.items()]
    )
    merged = judged(sieved, ("Lund", "Norland"), ("Falk", "Norland"), ("the crew", "Norland"))
    result = apply_corrections(merged, renamed.settings["corrections"])
    assert shape(result) == shape(renamed) and not result.warnings
    by_hand = [{"action": "rename", "chain": a, "name": b} for a, b in names.items()]
    assert shape(apply_corrections(merged, by_hand)) == shape(renamed)


def test_a_judge_still_adds_to_a_named_chain_but_does_not_drown_it(sieved):
    rename = sieved.correct({"action": "rename", "chain": chain(sieved, "Lund"), "name": "Mayor"})
    result = apply_corrections(judged(sieved, ("the crew", "Lund")), rename.settings["corrections"])
    assert len(chain(result, "Mayor").mentions) == 4
    rename = sieved.correct({"action": "rename", "chain": chain(sieved, "Ship’s crew"), "name": "Crew"})
    moves = [(text, "the crew") for text in ("the FBI", "Norland", "the capital")]
    result = apply_corrections(judged(sieved, *moves), rename.settings["corrections"])
    assert shape(result) == shape(rename) and not result.warnings


def test_naming_what_the_judge_merged_keeps_it_merged(sieved):
    merged = judged(sieved, ("Lund", "Falk"))
    result = merged.correct({"action": "rename", "chain": chain(merged, "Falk"), "name": "Both"})
    (rename,) = result.settings["corrections"]
    as_in_format_2 = {key: value for key, value in rename.items() if key != "judged"}
    for one in (result, apply_corrections(merged, [as_in_format_2])):
        assert len(chain(one, "Both").mentions) == 5


def test_a_freed_chain_is_typed_afresh(sieved):
    assert chain(free_the_fbi(sieved), "The FBI").type == "group-ne"
    assert chain(judged(sieved, ("the FBI", "the FBI")), "The FBI").type == "group-ne"
    rest = sieved.correct({"action": "split", "wording": "Norland", "from": chain(sieved, "Norland")})
    assert (chain(rest, "Norland").type, chain(rest, "The FBI").type) == ("country-ne", "group-ne")


@pytest.mark.parametrize("dropped", [False, True])
def test_a_rename_holds_when_an_unrelated_correction_is_switched_off(sieved, dropped):
    freed = free_the_fbi(sieved)
    renamed = freed.correct({"action": "rename", "chain": chain(freed, "Norland"), "name": "State"})
    split, rename = renamed.settings["corrections"]
    result = with_corrections(renamed, [rename] if dropped else [{**split, "off": True}, rename])
    assert len(chain(result, "State").mentions) == 9 and not result.warnings


def test_marks_are_certain_and_outlast_saving_and_a_rerun(sieved, tmp_path):
    first, second = said(sieved, "Falk")
    marks = {"tone": "blame", "portrayal": "negative", "reported": True, "speaker": "Lund"}
    result = sieved.correct({"action": "mark", "mention": second, **marks})
    writing.save(result, tmp_path)
    for one in (writing.load(tmp_path), apply_corrections(sieved, result.settings["corrections"])):
        certain = {f"{field}_probability": 1.0 for field in ("tone", "portrayal", "reported")}
        assert said(one, "Falk") == [first, replace(second, **marks, **certain)]
    assert with_corrections(writing.load(tmp_path), []).chains == sieved.chains
    for wrong in ({}, {"tone": "angry"}):
        with pytest.raises(InputError, match="tone"):
            sieved.correct({"action": "mark", "mention": second, **wrong})


def test_a_removed_mention_is_barred_until_it_is_placed_again(sieved):
    (crew,), (falk, _) = said(sieved, "the crew"), said(sieved, "Falk")
    result = sieved.correct([{"action": "remove", "mention": m} for m in (crew, falk)])
    assert removed_mentions(result) == {crew.id, falk.id}
    result = result.correct({"action": "move", "mention": falk, "to": chain(result, "Lund")})
    assert removed_mentions(result) == {crew.id}
    result = sieved.correct({"action": "uncode", "mention": falk, "concept": "Officials"})
    assert uncoded_mentions(result) == {falk.id: {"Officials"}} and result.chains == sieved.chains


@pytest.mark.parametrize("change", ["{}\nUpdated at noon.", "{} More soon.", "By our staff\n\n{}"])
def test_corrections_follow_their_passages_to_a_renamed_story_of_changed_articles(sieved, build, change):
    merge = {"action": "merge", "chain": chain(sieved, "Ship’s crew"), "into": chain(sieved, "Falk")}
    corrections = free_the_fbi(sieved.correct({**merge, "story": "harbour"})).settings["corrections"]
    after = build({"b": change.format(TEXTS["a"]), "c": change.format(TEXTS["b"])})
    other = build({"a": "[The FBI|n] met [Falk|f] and [the crew|c] in [Norland|n]."})
    shares = share_out(corrections, [Topic("harbour", other.articles), Topic("new", after.articles)])
    assert shares == {"harbour": [], "new": corrections} and not unplaced(corrections, shares)
    result = apply_corrections(after, corrections)
    assert sorted(len(c.mentions) for c in result.chains) == [3, 3, 3, 6] and not result.warnings
    lost = unplaced(corrections, share_out(corrections, [Topic("other", other.articles)]))
    assert lost[0] == "correction 1 (merge “Ship’s crew” into “Falk”) matches no topic"


def test_a_correction_stays_in_its_story_when_another_has_a_copy_of_the_article(sieved):
    result = sieved.correct({"action": "remove", "mention": said(sieved, "Falk")[0], "story": "one"})
    topics = [Topic(name, sieved.articles) for name in ("one", "two")]
    assert [len(share) for share in share_out(result.settings["corrections"], topics).values()] == [1, 0]
