"""Which mentions a codebook's terms match or find."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import xcoref
from xcoref import Codebook, resolve
from xcoref.core.records.chains import ChainType, Merge
from xcoref.study.coding import apply_codebook, recode
from xcoref.study.labels import label
from xcoref.study.proposals import Proposer, term_count
from xcoref.study.remarks import with_remarks
from xcoref.study.terms import holds

BOOK = Codebook({"Réfugiés": ["refugee", "asylum seeker"], "Wall": "wall"}, {"Wall": "sea wall"})


def codes(story, include, exclude=None):
    result = apply_codebook(story, Codebook({"X": include}, {"X": exclude or ""}))
    return {m.text: m.coded_by for m in result.mentions if m.code}


@pytest.mark.parametrize(
    ("term", "phrase", "listed"),
    [
        ("refugee", "the 40 ^refugees^ in the camp", True),
        ("Refugees", "a refugee", True),
        ("child", "their children", True),
        ("young person", "young people", True),
        ("asylum seeker", "two asylum-^seekers^", True),
        ("illegal immigrant", "illegal Irish immigrants", True),
        ("illegal immigrant", "legal immigrants", False),
        ("illegal immigrant", "^immigrants^ with illegal goods", False),
        ("refugee", "^hundreds^ of refugees", True),
        ("refugee", "the refugee agency", False),
        ("refugee", "^lawyers^ for refugees", False),
        ("people in the shelter", "the ^people^ in a shelter", True),
        ("people in the shelter", "the ^people^ in a car", False),
        ("Ministry of Fish", "the ^Ministry^ of Fish", True),
        ("Clean Air Now", "Clean ^Air^ Now", True),
        ("Lund", "Mayor Ada ^Lund^’s", True),
        ("ICE", "thin ice", False),
        ("U.S.", "the US", True),
        ("immigra*", "mass immigration", True),
        ("child (alone)", "the two children", True),
        ("child (alone)", "sick children", False),
        # Another thing
        ("citizen", "non-^citizens^", False),
        ("protester", "counter‑^protesters^", False),
        ("abortion activist", "anti abortion activists", False),
        ("gun zone", "a gun-free zone", False),
        ("anti-abortion activist", "anti-war abortion activists", False),
        ("president", "the vice president", False),
        ("son", "her ^son^-in-law", False),
        ("fire", "the cease-^fire^", False),
        ("Virginia", "West Virginia", False),
        ("York", "New York", False),
        ("guinea", "Papua New Guinea", False),
        ("Americans", "Central Americans", False),
        ("Mexico", "^Mexico^ City", False),
        ("Mexico", "southern Mexico", True),
        ("Democrats", "Senate Democrats", True),
        ("Turkey", "a turkey", False),
        ("White House", "a white house", False),
        ("White House", "Whitehouse", False),
        # Another spelling
        ("émigré", "emigres", True),
        ("Sao Paulo", "São Paulo", True),
        ("ceasefire", "a cease fire", True),
        ("health care", "Healthcare", True),
        ("healthcare worker", "health-care workers", True),
        ("anti-abortion activist", "antiabortion activists", True),
        ("noncitizen", "non-^citizens^", True),
        ("pro-life group", "pro life groups", True),
        ("fetus", "foetuses", True),
        ("detention centre", "detention centers", True),
        ("neighbor", "neighbours", True),
        ("radicalization", "radicalisation", True),
        ("protester", "protestors", True),
        ("tor", "the tour", False),
        ("NATO", "Nato", True),
        ("TAX", "the tax", True),
        ("WHO|TAX|WAR", "who", False),
        ("Migrant|Asylum Seeker|Farmer", "farmers", True),
        # Wildcards
        ("asylum_seeker", "asylum seekers", True),
        ("wom?n", "the women", True),
        ("immigra!", "immigrants", True),
        ("immigra*", "immigration lawyers", False),
        ("immigra*", "anti-^immigrants^", False),
        ("healthcar*", "health care", True),
    ],
)
def test_a_term_matches_the_head_with_its_listed_modifiers(marked, term, phrase, listed):
    assert list(codes(marked(f"See [{phrase}|a]."), term).values()) == ["codebook"] * listed


ODD = st.lists(
    st.sampled_from([*"*-’'.,(🙂 ", "İ", "ß", " of ", "the", "group", "US", "people", "7"]), min_size=1
)


@given(ODD.map("".join), ODD.map("".join), st.sampled_from(["", "~"]), st.data())
def test_any_mention_has_a_label_and_meets_any_term(marked, text, term, flag, data):
    start = data.draw(st.integers(0, len(text) - 1))
    stop = data.draw(st.integers(start + 1, len(text)))
    story = marked(f"See [x{text[:start]}^{text[start:stop].strip() or 'x'}^{text[stop:]}|a{flag}].")
    result = apply_codebook(story, Codebook({"X": [f"{term} people", f"a{term}"]}))
    assert result.mentions[0].code in ("", "X") and "\n" not in label(result.mentions[0])


def test_a_term_misses_a_mention_inside_a_longer_name(marked):
    story = marked("See New [Mexico|a], [Guinea|b]-Bissau and the U.S.-[Peru|c] talks.")
    assert set(codes(story, "Mexico|Guinea|Peru")) == {"Peru"}


def test_a_word_for_people_misses_an_organisation_that_is_named_after_them():
    text = "The plant is owned by the United Auto Workers. The dock workers voted. House Democrats objected."
    result = xcoref.resolve([text], evidence="rules", codebook=Codebook({"People": "worker|democrat"}))
    assert "the United Auto Workers" in [m.text for m in result.mentions]
    assert [m.text for m in result.mentions if m.code] == ["The dock workers", "House Democrats"]


def test_a_surname_and_a_common_noun_stay_apart(marked):
    story = marked("See [Ada Mason|a], [Mason|a] and [two masons|b].", chain_type=ChainType.PERSON_NE)
    assert set(codes(story, "Mason")) == set(codes(story, "MASON")) == {"Ada Mason", "Mason"}
    assert set(codes(story, "mason")) == {"two masons"}


def test_a_capital_among_terms_in_lower_case_marks_a_name(marked):
    story = marked("See [two bakers|a] and [refugees|b].")
    result = apply_codebook(story, Codebook({"The mayor": "Baker", "Exiles": "Refugee|alien|exile"}))
    assert [m.code for m in result.mentions] == ["", "Exiles"]
    assert "leaves out 1 mention of other things, such as 'baker'" in with_remarks(result).warnings[1]


def test_a_concept_that_is_its_own_term_needs_no_capital(marked):
    result = apply_codebook(marked("See [a convoy|a]."), Codebook({"Convoy": "Convoy", "Exiles": "exile"}))
    assert result.mentions[0].code == "Convoy"


def test_what_only_looks_like_a_term_is_not_found_either(marked):
    story = marked("See [citizens|a], [the citizens|a], [non-^citizens^|a], [they|a] and [noncitizens|a].")
    assert set(codes(story, "citizen")) == {"citizens", "the citizens"}
    assert set(codes(marked("See [ICE|a] and [the ice|a].", chain_type=ChainType.MISC), "ICE")) == {"ICE"}


@pytest.mark.parametrize(
    ("text", "word", "held"),
    [
        ("migrant child", "children", True),
        ("pro-life activist", "prolife", True),
        ("health care worker", "healthcare", True),
        ("anti-abortion activist", "abortion", False),
        ("illegal alien", "illegal*", True),
    ],
)
def test_a_label_holds_a_word(text, word, held):
    assert holds(text, word) == held


def test_a_term_matches_a_verb_in_any_tense(marked):
    story = marked("They [^separated^ the families|a~] and [^separated^ the eggs|b~].")
    assert codes(story, "separating families") == {"separated the families": "codebook"}


def test_a_term_for_people_matches_no_verb(marked):
    story = marked("They [^suspect^ a plot|a~], [^attack^ the inn|b~] and hold [a suspect|c].")
    assert set(codes(story, "suspect|attack")) == {"attack the inn", "a suspect"}


def test_a_surname_that_takes_relatives_and_a_full_name_that_misses_are_reported(marked):
    story = marked("See [Ada Lund|a], [Lund|a], [Bo Lund|b] and [Lund|c].", chain_type=ChainType.PERSON_NE)

    def warnings(*terms):
        return with_remarks(apply_codebook(story, Codebook(*({"A": term} for term in terms)))).warnings

    assert "matches several names, such as Ada Lund (2), Bo Lund (1)" in warnings("Lund")[0]
    assert "misses 1 mention in stories that say only 'Lund'" in warnings("Ada Lund")[0]
    assert not warnings("Lund", "Bo Lund")


def test_a_person_excluded_by_full_name_stays_out_under_the_surname(marked):
    text = "See [Bo Lund|a], [Mr. Lund|a], [Lund|a], [the judge|a], [Ada Lund|b] and [the mayor|b]."
    story = marked(text, chain_type=ChainType.PERSON_NE)
    named = [[replace(m, referent_name=chain.name) for m in chain.mentions] for chain in story.chains]
    chains = (replace(chain, mentions=tuple(ms)) for chain, ms in zip(story.chains, named, strict=True))
    assert set(codes(replace(story, chains=tuple(chains)), "Lund", "Bo Lund")) == {"Ada Lund", "the mayor"}


def test_a_proposal_counts_every_mention_that_accepting_it_would_add(marked):
    text = "See [the ATF|a], [the agency|a], [the agency|a], [a travel agency|b] and [an agency|c]."
    book = Codebook({"X": "ATF"})
    story, proposer = apply_codebook(marked(text, text, chain_type=ChainType.GROUP_NE), book), Proposer(book)
    proposer.learn(story)
    proposer.count(story, lambda chain, mention: mention.text)
    assert [(p.term, p.found, p.mentions) for p in proposer.ranked("X")] == [("agency", 4, 8)]


def test_an_exclusion_wins_over_a_term_and_over_coreference(marked):
    story = marked(
        "See [refugees|a], [the refugees|a], [tax refugees|a], [they|a], [tourists|b], [refugee|b]."
    )
    assert set(codes(story, "refugee", "tax refugee|tourist")) == {"refugees", "the refugees", "refugee"}


def test_the_user_s_merge_brings_the_concept_along(marked):
    story = replace(marked("See [the refugees|a.1] and [the boat|a.2]."), settings={"evidence": "rules"})
    coded = apply_codebook(story, BOOK)
    merged = recode(replace(coded, merges=(Merge("user", "merge", 1.0, 0, 1),)))
    assert [m.coded_by for m in (*coded.mentions, *merged.mentions)] == ["codebook", "", "codebook", "user"]


def test_a_term_that_only_describes_is_told_from_one_that_is_absent(marked):
    story = marked("See [illegal workers|a].")
    mention = replace(story.mentions[0], modifiers=("illegal",))
    story = replace(story, chains=(replace(story.chains[0], mentions=(mention,)),))
    (warning,) = with_remarks(apply_codebook(story, Codebook({"A": "illegal"}))).warnings
    assert warning.endswith("matches no mention; a term ends in its noun, as in 'illegal worker'")


def test_the_longer_term_wins_and_the_user_is_told(marked):
    book = Codebook({"A": "worker|ghost|spy", "B": "dock worker"}, {"A": "spy|elf"})
    result = with_remarks(apply_codebook(marked("See [dock workers|a], [workers|b] and [a spy|c]."), book))
    assert [m.code for m in result.mentions] == ["B", "A", ""]
    assert [warning.removeprefix("codebook: ") for warning in result.warnings] == [
        "the term 'ghost' of 'A' matches no mention",
        "the term 'spy' of 'A' matches only excluded mentions",
        "the exclusion 'elf' of 'A' matches no mention",
        "two concepts match 1 mention: 'B' by 'dock worker', which keeps them, and 'A' by 'worker'",
    ]


@pytest.fixture
def all_found(monkeypatch):
    """Coreference at its most eager: it gives the concept to every mention."""

    def found(result, seeds, barred):
        return {m.id: ("X", "chain") for m in result.mentions}

    monkeypatch.setattr("xcoref.study.coding.found_mentions", found)


def test_nothing_excluded_is_found(marked, all_found):
    story = marked("See [refugees|a], [tax refugees|b], [they|b], [tax refugee families|c] and [exiles|d].")
    assert set(codes(story, "refugee", "tax refugee")) == {"refugees", "exiles"}


def test_no_named_person_is_found_for_a_group(marked, all_found):
    story = marked("See [Ada|a], [the baby|a], [she|a], [Lund|b] and [he|b].", chain_type=ChainType.PERSON_NE)
    assert set(codes(story, "baby")) == {"the baby"}
    story = marked("See [Ada Lund|a], [a Democrat|a] and [the police|b].", chain_type=ChainType.PERSON_NE)
    assert "Ada Lund" not in codes(story, "Democrat")
    assert "Ada Lund" not in codes(story, "police")


def test_a_removed_mention_is_never_counted(marked):
    coded = apply_codebook(marked("See [the refugees|a], [two refugees|a] and [a refugee|b]."), BOOK)
    _, *others = coded.mentions
    removals = [{"action": "remove", "from": coded.chain_of(m), "mention": m} for m in others]
    assert [m.code for m in coded.correct(removals).mentions] == ["Réfugiés", "", ""]


def test_a_rejected_term_counts_nothing_and_is_not_proposed_again(marked):
    text = "See [refugees|a], [the refugees|a], [the convoy|a], [a refugee convoy|a], [the children|a], "
    story = marked(text + "[sick children|a], [refugee children|a] and [a lost child|b].")
    book = Codebook({"X": "refugee|lost child|exile"}).rejecting("X", "convoy").rejecting("X", "child")
    story, proposer = apply_codebook(story, book), Proposer(book)
    kept = [m.text for m in story.mentions if m.code]
    assert kept == ["refugees", "the refugees", "a lost child"]
    proposer.learn(story)
    proposer.count(story, lambda chain, mention: mention.text)
    assert proposer.ranked("X") == []
    assert [m.text for m in apply_codebook(story, book.rejecting("X", "refugee")).mentions if m.code] == kept[
        2:
    ]


def test_what_a_term_would_count(marked):
    story = marked("See [refugees|a], [the refugees|a], [exiles|a].", "See [tax exiles|b] and [an exile|c].")
    book = Codebook({"X": "refugee"}, {"X": "tax exile"})
    count = term_count([apply_codebook(story, book)], book, "X", "exile")
    assert (count.mentions, count.articles, count.stories, count.labels) == (2, 2, 1, {"exile": 2})


def test_a_result_keeps_the_remarks_on_its_codebook_s_file_and_can_lose_its_codebook(marked):
    coded = apply_codebook(marked("See [a dam|a]."), Codebook({"A": "dam"}, unread=["not read: 'x'"]))
    assert with_remarks(recode(coded)).warnings == ("codebook: not read: 'x'",)
    plain = apply_codebook(coded, None)
    assert (plain.mentions[0].code, plain.settings) == ("", {"evidence": "learned"})


def test_an_adjective_that_serves_as_a_noun_is_listed(models, monkeypatch):
    monkeypatch.setattr("xcoref.methods.pipeline.story.Models", lambda: models)
    text = "The new law helps the poor and the elderly. The same is true of the old law."
    result = resolve([text], evidence="rules", codebook={"X": "poor|elderly|same|old"})
    assert [m.text for m in result.mentions if m.coded_by == "codebook"] == ["the poor", "the elderly"]
