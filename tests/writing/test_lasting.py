"""Corrections across reruns: each holds for every mention that it placed, or is reported."""

import json
import os
from dataclasses import dataclass, field

import pytest

from xcoref import writing
from xcoref.core.errors import InputError
from xcoref.core.records.document import Topic
from xcoref.edits.corrections import apply_corrections, read_corrections, share_out
from xcoref.writing.chains_json import warn_of_lost_corrections

from .reruns import World, with_referents

STATE = {
    "a": "[Norland|n] said so. [Norland|n] won. [The FBI|n] came. [The bureau|n] left. [Lund|l] sang.",
    "b": "Then [Norland|n] lost. Next [the FBI|n] ran. Soon [the FBI|n] hid. And [the agency|g] slept.",
}


def chain(result, name):
    return next(c for c in result.chains if c.name == name)


def texts(result):
    return {c.name: [m.text for m in c.mentions] for c in result.chains}


def spots(mentions):
    return {(m.doc, m.start) for m in mentions}


@dataclass
class Wish:
    """What the user asked for, kept apart from how the correction records it."""

    action: str
    placed: set = field(default_factory=set)
    others: set = field(default_factory=set)  # the chain that they join, or the one that they leave
    name: str = ""


def random_correction(result, chance):
    source, target = (chance.choice(result.chains[:8]) for _ in range(2))
    action = chance.choice(["merge", "merge", "move", "move", "split", "remove", "keep", "rename"])
    if action == "rename":
        name = f"Name {chance.random():.6f}"
        return {"action": action, "chain": source, "name": name}, Wish(
            action, name=name, others=spots(source.mentions)
        )
    if source is target:
        return random_correction(result, chance)
    if action == "merge":
        return {"action": action, "chain": source, "into": target}, Wish(
            action, spots(source.mentions), spots(target.mentions)
        )
    mention, referent = chance.choice(source.mentions), chance.choice(source.referents)
    alike = [m for m in source.mentions if m.text == mention.text]
    choices = [
        ({"mention": mention}, [mention]),
        ({"wording": mention.text}, alike),
        ({"referent": referent}, referent.mentions),
    ]
    selection, chosen = choices[0] if action == "keep" else chance.choice(choices)
    chains = {"keep": {"chain": source}, "move": {"from": source, "to": target}}.get(action, {"from": source})
    others = spots((target if action == "move" else source).mentions) - spots(chosen)
    return {"action": action, **selection, **chains}, Wish(action, spots(chosen), others)


def assert_held_or_reported(result, wishes):
    home = {(m.doc, m.start): c for c in result.chains for m in c.mentions}
    for number, wish in enumerate(wishes, 1):
        if any(warning.startswith(f"correction {number} (") for warning in result.warnings):
            continue
        later = wishes[number:]
        moved = set().union(*(w.placed for w in later))
        touched = moved.union(*(w.others for w in later if w.action in ("merge", "move", "rename")))
        if wish.action == "rename":
            assert wish.name in texts(result) or wish.others & touched or later, number
            continue
        placed = wish.placed - moved
        others = {home[spot].id for spot in wish.others - moved if spot in home}
        if wish.action == "remove":
            for spot in (placed - touched) & set(home):
                assert len(others) != 1 or wish.others & moved or home[spot].id not in others, number
            continue
        assert placed <= set(home) or wish.action == "merge", number  # a merge may carry a reported move's
        found = {home[spot].id for spot in placed if spot in home}
        assert len(found) <= 1, number
        if found and wish.action != "split" and others and not wish.others & moved:
            assert found <= others, number


@pytest.mark.parametrize("seed", [*range(int(os.environ.get("XCOREF_SEEDS", "40"))), 422])
def test_each_correction_holds_or_is_reported(build, seed):
    world, wishes, corrections = World(build, seed), [], []
    for _ in range(4):
        base = world.run()
        result = apply_corrections(base, corrections)
        assert_held_or_reported(result, wishes)
        for _ in range(3):
            if len(result.chains) > 1:
                correction, wish = random_correction(result, world.chance)
                result = result.correct([correction])
                wishes.append(wish)
                assert_held_or_reported(result, wishes)
        corrections = json.loads(json.dumps(result.settings["corrections"]))
        assert [m.id for m in result.mentions] == [m.id for m in base.mentions]
        assert len(result.merges) == len(base.mentions) - len(result.chains)
        referents = [r.id for c in result.chains for r in c.referents]
        assert len(referents) == len(set(referents))
        world.change()


@pytest.fixture
def state(build):
    return with_referents(build(STATE))


def test_what_depended_on_a_deleted_split_is_skipped(state):
    one = state.correct({"action": "split", "wording": "FBI", "from": chain(state, "Norland")})
    fbi, norland = chain(one, "The FBI"), chain(one, "Norland")
    two = one.correct(
        [
            {"action": "move", "wording": "bureau", "from": norland, "to": fbi},
            {"action": "rename", "chain": fbi, "name": "FBI"},
        ]
    )
    assert texts(two)["FBI"] == ["The FBI", "The bureau", "the FBI", "the FBI"]
    split, *rest = two.settings["corrections"]
    for corrections in (rest, [{**split, "off": True}, *rest]):
        rerun = apply_corrections(state, corrections)
        assert texts(rerun) == texts(state)
        assert [warning.endswith("missing, off or not applied") for warning in rerun.warnings] == [True, True]


def test_a_merged_chain_stays_whole_when_the_resolver_scatters_it(build):
    text = "[Ada|a] came. [Ada|a] sat. [A mayor|{}] ate. [The boss|{}] left. [The chief|{}] ran. "
    text += "[Bo|b] hid. [Bo|b] won."
    before = build({"one": text.format(*"mmm")})
    merged = before.correct(
        {"action": "merge", "chain": chain(before, "A mayor"), "into": chain(before, "Ada")}
    )
    after = build({"new": "[The boss|x] is back.", "one": text.format(*"mxb")})
    rerun = apply_corrections(after, merged.settings["corrections"])
    assert texts(rerun) == {
        "Ada": ["The boss", "Ada", "Ada", "A mayor", "The boss", "The chief"],
        "Bo": ["Bo", "Bo"],
    }


def test_lost_mentions_are_counted(state, build):
    moved = state.correct({"action": "move", "wording": "FBI", "from": chain(state, "Norland"), "to": "Lund"})
    rerun = apply_corrections(build({"renamed": STATE["a"]}), moved.settings["corrections"])
    assert (
        texts(rerun)["Lund"] == ["The FBI", "Lund"] and "2 of its 3 mentions not found" in rerun.warnings[0]
    )


def test_a_rename_outlasts_the_articles_that_it_was_made_on(state, build):
    listed = state.correct({"action": "rename", "chain": chain(state, "Lund"), "name": "Ada"}).settings[
        "corrections"
    ]
    quoted = {"name": "Lund", "wordings": ["Lund"], "examples": [["a", "left.", "Lund", "sang."]]}
    for corrections in (listed, [{"action": "rename", "chain": quoted, "name": "Ada"}]):
        rerun = apply_corrections(build({"c": "[Lund|l] and [the mayor|l] met [Bo|b]."}), corrections)
        assert texts(rerun)["Ada"] == ["Lund", "the mayor"] and not rerun.warnings
    named = {**listed[0], "story": "s"}
    assert share_out([named, *listed], [Topic("s", ())]) == {"s": [named]}


def test_a_referent_becomes_a_concept_and_a_divided_one_becomes_two(state):
    fbi = next(r for r in chain(state, "Norland").referents if r.name == "the FBI")
    result = state.correct({"action": "split", "referent": fbi})
    assert [r.id for r in chain(result, "the FBI").referents] == [fbi.id]
    result = state.correct({"action": "move", "mention": fbi.mentions[1], "to": "Lund"})
    assert [r.name for r in chain(result, "Lund").referents] == ["Lund", "the FBI"]
    assert [c.name for c in result.chains if fbi.id in {m.referent for m in c.mentions}] == ["Norland"]


def test_a_checked_concept_reports_what_is_new(state, build):
    checks = state.correct({"action": "check", "chain": chain(state, "Norland")}).settings["corrections"]
    assert not apply_corrections(state, checks).warnings
    after = build(
        {"a": STATE["a"].replace("bureau|n", "bureau|g"), "b": STATE["b"], "c": "[Norland|n] fell."}
    )
    assert apply_corrections(after, checks).warnings[0].endswith("1 mention joined and 1 left")


def test_a_refused_chain_stays_out(state, build):
    refusal = {"action": "refuse", "chain": chain(state, "the agency"), "into": chain(state, "Norland")}
    after = build({doc: text.replace("|g", "|n") for doc, text in STATE.items()})
    assert texts(apply_corrections(after, state.correct(refusal).settings["corrections"])) == texts(state)


def test_a_saved_result_can_switch_a_correction_off(state, tmp_path):
    merge = {"action": "merge", "chain": "agency", "into": "Norland", "id": "x"}
    writing.save(apply_corrections(state, [merge]), tmp_path)
    assert apply_corrections(writing.load(tmp_path), [{**merge, "off": True}]).chains == state.chains


def test_an_object_of_another_result_is_refused(state, story):
    with pytest.raises(InputError, match="correction 1: .* is not a mention of this result"):
        state.correct({"action": "merge", "chain": story.chains[1], "into": "Lund"})


ONE, TWO = ({"action": "rename", "chain": "Lund", "name": name} for name in ("First", "Second"))


@pytest.mark.parametrize("dated", [False, True])
def test_two_downloads_apply_once_and_the_newer_wins(tmp_path, caplog, dated):
    newer = [{**ONE, "off": True, "changed": "2"} if dated else ONE, TWO]
    # A date outranks the file's name.
    names = ["z", "a"] if dated else ["corrections", "corrections (1)"]
    for name, corrections, day in zip(names, ([ONE], newer), "12", strict=True):
        content = {"corrections": corrections} | ({"saved": day} if dated else {})
        (tmp_path / f"{name}.json").write_text(json.dumps(content))
    assert list(read_corrections(tmp_path)) == newer and "repeats 1 correction" in caplog.text


def test_an_older_file_gives_a_warning(state, tmp_path, caplog):
    writing.save(apply_corrections(state, [ONE, TWO]), tmp_path)
    warn_of_lost_corrections(tmp_path, [ONE, TWO])
    assert not caplog.text
    warn_of_lost_corrections(tmp_path, [ONE])
    assert "held 1 correction that this run lacks" in caplog.text


def test_corrections_as_python_values():
    assert (
        read_corrections(ONE) == read_corrections([ONE]) == read_corrections({"corrections": [ONE]}) == (ONE,)
    )
    with pytest.raises(InputError, match="correction 2: expected an object"):
        read_corrections([ONE, 3])
