import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from xcoref.core.errors import InputError
from xcoref.core.records.document import Article, Topic
from xcoref.edits.corrections import apply_corrections, read_corrections, share_out
from xcoref.writing.explanation import shortest_path

SECOND_MAYOR = ["star", "in. Falk,", "the mayor", ", blamed"]
REFUGEES = {
    "name": "The refugees",
    "wordings": ["The refugees"],
    "examples": [
        ["post", "Bo Falk.", "The refugees", "cheered"],
        ["star", "aides fed", "the refugees", "and"],
    ],
}
MERGE = {"action": "merge", "chain": REFUGEES, "into": "the migrants"}


def texts(result):
    return {chain.name: [m.text for m in chain.mentions] for chain in result.chains}


def test_merge_is_marked_as_the_users(story):
    result = apply_corrections(story, [MERGE])
    assert len(texts(result)["the migrants"]) == 7 and "The refugees" not in texts(result)
    assert [chain.name for chain in result.chains if chain.corrected] == ["the migrants"]
    assert (result.merges[-1].sieve, result.merges[-1].rule) == ("user", "merge")
    assert not result.warnings


def test_move_a_wording_or_one_mention(story):
    both = apply_corrections(story, [{"action": "move", "wording": "Mayor", "from": "Lund", "to": "Falk"}])
    assert texts(both)["Bo Falk"] == ["the mayor", "Bo Falk", "Falk", "the mayor"]
    one = apply_corrections(story, [{"action": "move", "mention": SECOND_MAYOR, "to": "Falk"}])
    assert [m.confidence for m in one.mentions if m.text == "the mayor"] == [0.3, 1.0]
    assert texts(one)["Bo Falk"] == ["Bo Falk", "Falk", "the mayor"]


@pytest.mark.parametrize(("action", "sizes"), [("split", [2]), ("remove", [1, 1])])
def test_split_and_remove_lose_no_mention(story, action, sizes):
    result = apply_corrections(story, [{"action": action, "wording": "mayor", "from": "Lund"}])
    assert [len(c.mentions) for c in result.chains if c.name == "the mayor"] == sizes
    assert [m.id for m in result.mentions] == [m.id for m in story.mentions]


def test_a_chain_that_loses_its_name_takes_another_unless_the_user_named_it(story):
    remove = {"action": "remove", "wording": "the migrants", "from": "illegal aliens"}
    assert texts(apply_corrections(story, [remove]))["illegal aliens"] == ["they", "illegal aliens"]
    rename = {"action": "rename", "chain": "the migrants", "name": "Migrants", "type": "group"}
    chain = next(c for c in apply_corrections(story, [rename, remove]).chains if c.name == "Migrants")
    assert (chain.type, len(chain.mentions)) == ("group", 2)


def test_corrections_outlast_new_articles_new_ids_and_rewrapping(build, story_texts):
    more = {
        "added": "[Tourists|x] met [the refugees|x] of [a war|w]. [The refugees|x] and [the refugees|x].",
        "row 2": story_texts["star"].replace("aides fed", "aides\r\nfed"),
    }
    chains = texts(apply_corrections(build(more), [MERGE]))
    assert chains["the migrants"].count("the refugees") == 1
    assert len(chains["the refugees"]) == 4  # the same words for other people


def test_a_moved_wording_follows_wherever_the_resolver_now_puts_it(build, story_texts):
    result = build({doc: text.replace("mayor|lund", "mayor|port") for doc, text in story_texts.items()})
    move = {"action": "move", "wording": "mayor", "examples": [SECOND_MAYOR], "from": "Lund", "to": "Falk"}
    assert texts(apply_corrections(result, [move]))["Bo Falk"].count("the mayor") == 2


def test_a_chain_swallowed_by_another_does_not_drag_it_along(build, story_texts):
    swallowed = {doc: text.replace("|camp", "|lund") for doc, text in story_texts.items()}
    result = build(swallowed | {"z": "[Lund|lund] and [Lund|lund] left."})
    renamed = apply_corrections(result, [{"action": "rename", "chain": REFUGEES, "name": "x"}])
    assert renamed.chains == result.chains and "small part of “Lund”" in renamed.warnings[0]
    merged = apply_corrections(result, [MERGE])
    assert len(texts(merged)["the migrants"]) == 7 and "matches in part" in merged.warnings[0]


def test_what_no_longer_matches_is_reported_and_kept(build, caplog):
    before = build({"other": "[The refugees|a] met [the migrants|b]."})
    result = apply_corrections(before, [MERGE])
    assert result.chains == before.chains and result.settings["corrections"] == [MERGE]
    assert result.warnings[0].startswith("correction 1 (merge “The refugees” into “the migrants”) no longer")
    assert result.warnings[0] in caplog.text


WORDINGS = st.sampled_from(["Lund", "mayor", "she", "migrants", "they", "refugees", "Falk", "harbour"])
CORRECTIONS = st.one_of(
    st.fixed_dictionaries({"action": st.just("merge"), "chain": WORDINGS, "into": WORDINGS}),
    st.fixed_dictionaries({"action": st.just("move"), "wording": WORDINGS, "to": WORDINGS}),
    WORDINGS.map(lambda text: {"action": "remove", "wording": text, "from": text}),
    WORDINGS.map(lambda text: {"action": "split", "wording": text, "from": text}),
)


@given(st.lists(CORRECTIONS, min_size=1, max_size=6), st.integers(0, 6))
def test_merges_stay_a_tree_and_nothing_is_applied_twice(story, corrections, done):
    result = apply_corrections(story, corrections)
    assert [m.id for m in result.mentions] == [m.id for m in story.mentions]
    assert len(result.merges) == len(story.mentions) - len(result.chains)
    for chain in result.chains:
        assert all(shortest_path(result, chain.mentions[:1], [m]) for m in chain.mentions)
    assert apply_corrections(apply_corrections(story, corrections[:done]), corrections) == result


def test_a_file_that_lacks_earlier_corrections_says_so(story, caplog):
    apply_corrections(apply_corrections(story, [MERGE]), [])
    assert "run the topic again" in caplog.text


def test_a_corpus_shares_out_corrections_by_topic(story):
    by_hand = [
        {"action": "rename", "chain": "Lund", "name": "Q"},
        {"action": "merge", "chain": "Q", "into": "Falk"},
    ]
    other = Topic("b", (Article("post", "The refugees met the migrants."),))
    assert share_out([MERGE, *by_hand], [Topic("a", story.articles), other]) == {
        "a": [MERGE, *by_hand],
        "b": [],
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_read_a_file_or_a_folder(tmp_path, encoding):
    (tmp_path / "a.json").write_text(json.dumps({"format_version": 1, "corrections": [MERGE]}), encoding)
    assert read_corrections(tmp_path / "a.json") == read_corrections(tmp_path) == (MERGE,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", 'no "corrections" list'),
        ({"format_version": 4}, "upgrade xcoref"),
        ({"action": "marge"}, "did you mean 'merge'"),
        ({"action": "merge", "chain": "a"}, 'needs "into"'),
        ({"action": "merge", "chain": "a", "into": 3}, '"into" must be'),
        ({"action": "remove", "from": "a"}, 'either "wording" or "mention"'),
        ({"action": "keep", "chain": "a", "mention": ["x"]}, '"mention" must be'),
        ({"action": "rename", "chain": "a", "nam": "b"}, "did you mean 'name'"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    if isinstance(content, dict):
        content = json.dumps({"corrections": [content]} if "action" in content else content)
    (tmp_path / "c.json").write_text(content)
    with pytest.raises(InputError, match=f"c.json: .*{message}"):
        read_corrections(tmp_path / "c.json")


def test_keep_makes_a_mention_certain_without_marking_the_chain(story):
    result = apply_corrections(story, [{"action": "keep", "mention": SECOND_MAYOR, "chain": "Lund"}])
    assert [m.confidence for m in result.mentions if m.text == "the mayor"] == [0.3, 1.0]
    assert replace(result, chains=story.chains, settings={}) == story and not result.chains[0].corrected
