"""Which mentions a codebook finds beyond those that its terms match."""

import json
import sys
from dataclasses import replace

import pytest

from xcoref import Codebook
from xcoref.core.records.chains import ChainType
from xcoref.study.coding import apply_codebook

REFUGEES = "See [the refugees|a.1], [they|a.1], [the migrants|a.2], [them|a.2], [invaders|a.3], [it|a.3]."


def found(story, term, doubted=(), evidence="learned"):
    def weighed(chain):
        mentions = (replace(m, confidence=0.6 if m.text in doubted else 0.95) for m in chain.mentions)
        return replace(chain, mentions=tuple(mentions))

    story = replace(story, chains=tuple(map(weighed, story.chains)), settings={"evidence": evidence})
    coded = apply_codebook(story, Codebook({"X": term})).mentions
    return {m.text: m.coded_by for m in coded if m.code and m.coded_by != "codebook"}


def test_a_sure_mention_is_found_with_its_pronouns_and_a_doubtful_one_is_not(marked):
    expected = {"they": "referent", "the migrants": "chain", "them": "referent"}
    assert found(marked(REFUGEES), "refugee", ["invaders"]) == expected


def test_a_listed_mention_that_is_doubtful_finds_no_other_noun(marked):
    assert found(marked(REFUGEES), "refugee", ["the refugees"]) == {"they": "referent"}


def test_a_chain_that_is_mostly_about_something_else_gives_nothing(marked):
    story = marked("See [refugees|a.1]" + ", [the voters|a.2]" * 8 + ".")
    assert found(story, "refugee") == {} and found(story, "voter") == {"refugees": "chain"}


def test_what_belongs_to_a_concept_is_not_the_concept(marked):
    story = marked(
        "See [Peru|a.1], [Peru's ally|a.2], [Chile's neighbour|a.1].", chain_type=ChainType.COUNTRY
    )
    (chain,) = story.chains
    ally = chain.mentions[1]
    owner = replace(chain.mentions[0], id=9, start=ally.start, end=ally.start + 4)
    owner = replace(owner, head_span=(owner.start, owner.end))
    story = replace(story, chains=(replace(chain, mentions=(*chain.mentions, owner)),))
    assert list(found(story, "Peru")) == ["Chile's neighbour"]


def test_rules_find_only_the_other_forms_of_a_name_and_pronouns(marked):
    assert found(marked(REFUGEES), "refugee", evidence="rules") == {"they": "referent"}
    story = marked("See [Ada Lund|a], [Ms. Lund|a], [the mayor|a].", chain_type=ChainType.PERSON_NE)
    assert found(story, "Ada Lund", evidence="rules") == {"Ms. Lund": "referent"}
    assert found(story, "Ada Lund") == {"Ms. Lund": "referent", "the mayor": "referent"}


def test_an_agency_does_not_take_its_country_s_chain(marked):
    text = "See [Peru|a.1], [the country|a.1], [the army|a.2], [the ATF|a.3], [the agency|a.3]."
    assert found(marked(text, chain_type=ChainType.COUNTRY_NE), "ATF") == {"the agency": "referent"}


@pytest.mark.parametrize(("own_type", "expected"), [("group-ne", []), ("country-ne", ["the nation"])])
def test_an_agency_does_not_take_a_chain_that_is_named_after_it(marked, own_type, expected):
    story = marked("See [ATF|a.1], [the agency|a.1], [the nation|a.2].", chain_type=ChainType.GROUP_NE)
    (chain,) = story.chains
    name, *others = (replace(m, referent_name="ATF", own_type="group") for m in chain.mentions)
    story = replace(story, chains=(replace(chain, mentions=(replace(name, own_type=own_type), *others)),))
    assert list(found(story, "ATF")) == ["the agency", *expected]


@pytest.mark.parametrize(("term", "expected"), [("refugee", {}), ("mayor", {"Falk": "chain"})])
def test_a_named_person_takes_the_code_of_an_office_but_never_that_of_a_group(marked, term, expected):
    text = "See [Ada Lund|a], [a refugee|a], [Lund|a], [Falk|b] and [the mayor|b]."
    assert found(marked(text, chain_type=ChainType.PERSON_NE), term) == expected


def test_found_mentions_are_mostly_right_on_labelled_stories(shared, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(shared / "tools"), *sys.path])
    from found_mentions import scores

    lines = (shared / "data" / "stories" / "news-dev.jsonl").read_text(encoding="utf-8").splitlines()
    precision, recall, _ = scores(map(json.loads, lines[:4]))
    assert precision >= 75 and recall >= 10
