"""People, organisations and countries under their several names."""

import pytest

from xcoref.core.config import Settings
from xcoref.methods.default.first_pass import first_pass
from xcoref.methods.pipeline.naming import name_chain
from xcoref.methods.pipeline.story import Pipeline


def test_short_forms_join_the_full_name_across_articles(story):
    s = story(
        "Michael J. Varga opened the plant.", "Mike Varga spoke first. Mr. Varga then left. Varga smiled."
    )
    assert s.together("Michael J. Varga", "Mike Varga", "Mr. Varga", "Varga")
    assert s.chain("Varga").name in ("Michael J. Varga", "Mike Varga")


def test_people_with_one_surname_stay_apart(story):
    s = story(
        "John Tolland met Mary Tolland on Monday. Mrs. Tolland said that the talks went well. Tolland left."
    )
    assert s.apart("John Tolland", "Mary Tolland") and len(s.chain("Tolland").mentions) > 1


def test_honorifics_keep_a_couple_apart(story):
    s = story("Mr. Tolland said that he would resign. Mrs. Tolland said that she would stay.")
    assert s.apart("Mr. Tolland", "Mrs. Tolland")
    assert s.together("Mrs. Tolland", "she")


def test_a_bare_surname_means_the_namesake_in_its_own_article(story):
    s = story(
        "Peter Lindqvist won the race. Lindqvist thanked the crowd.",
        "Anna Lindqvist wrote a novel. Lindqvist thanked the publisher.",
    )
    assert s.together("Peter Lindqvist", "Lindqvist#0")
    assert s.together("Anna Lindqvist", "Lindqvist#1")
    assert s.apart("Peter Lindqvist", "Anna Lindqvist")


def test_a_son_is_not_his_father(story):
    s = story("Robert Hale founded the bank. Robert Hale Jr. now runs it. Hale retired.")
    assert s.apart("Robert Hale", "Robert Hale Jr.") and s.together("Robert Hale", "Hale")


def test_similar_first_names_are_different_people(story):
    s = story("Paul Rennick spoke.", "Paula Rennick spoke. Rennick left.")
    assert s.apart("Paul Rennick", "Paula Rennick") and s.together("Paula Rennick", "Rennick")


@pytest.mark.parametrize("surname", ["May", "Baker", "Jordan", "Bush", "Okonkwo"])
def test_a_surname_that_is_also_a_word_or_a_place(story, surname):
    s = story(
        f"Prime Minister Helen {surname} defended the plan on Monday. {surname} said that taxes would fall.",
        f"Mrs. {surname} told reporters that the plan was fair.",
    )
    assert s.together(f"Prime Minister Helen {surname}", surname, f"Mrs. {surname}")
    assert s.chain(surname).name == f"Helen {surname}"


def test_an_acronym_is_learned_from_the_articles(story):
    s = story("The National Fisheries Board approved the quota.", "Skippers criticised the NFB on Friday.")
    assert s.together("The National Fisheries Board", "the NFB")
    assert s.chain("the NFB").name == "National Fisheries Board"


def test_organisations_that_share_a_word_stay_apart(story):
    s = story(
        "The University of Leeds and the University of York signed a deal with Leeds Bank.",
        "Leeds Bank paid.",
    )
    assert s.apart("The University of Leeds", "the University of York", "Leeds Bank")
    assert s.together("Leeds Bank#0", "Leeds Bank#1")


def test_aliases_of_a_country_merge_and_its_neighbours_do_not(story):
    s = story("The United States warned North Korea.", "America backs South Korea, and the U.S. will stay.")
    assert s.together("The United States", "America", "the U.S.")
    assert s.apart("America", "North Korea", "South Korea")


def test_a_title_from_one_article_resolves_a_description_in_another(story):
    s = story(
        "CIA director Nora Quill flew to Oslo. FBI director Sam Adeyemi stayed behind.",
        "The CIA chief declined to comment.",
    )
    assert s.together("CIA director Nora Quill", "The CIA chief")
    assert s.apart("FBI director Sam Adeyemi", "The CIA chief")


def test_the_president_is_resolved_by_country(story):
    s = story(
        "French President Luc Marchand met Chilean President Ana Rojas in Madrid.",
        "The Chilean president praised the accord. The French leader said nothing.",
    )
    assert s.together("Chilean President Ana Rojas", "The Chilean president")
    assert s.together("French President Luc Marchand", "The French leader")


def test_a_deputy_is_not_the_chief(story):
    s = story("President Ana Rojas spoke at noon. The vice president was absent. The president left early.")
    assert s.apart("President Ana Rojas", "The vice president") and s.together(
        "President Ana Rojas", "The president"
    )


def test_names_in_a_list_stay_apart(story):
    s = story("The suit names Ana Rojas, Luc Marchand, Sam Adeyemi and Nora Quill. Adeyemi denies it.")
    assert s.apart("Ana Rojas", "Luc Marchand", "Sam Adeyemi", "Nora Quill") and s.together(
        "Sam Adeyemi", "Adeyemi"
    )


def test_accents_match_however_they_are_encoded(story):
    s = story(
        "Jos\u00e9 Pe\u00f1a resigned on Monday.", "Jose\u0301 Pen\u0303a gave no reason.", "Jose Pena left."
    )
    assert s.together("Jos\u00e9 Pe\u00f1a", "Jose\u0301 Pen\u0303a", "Jose Pena")


def test_transliterations_are_one_person_but_a_feminine_form_is_another(story):
    s = story("Mohammed Karimov spoke.", "Muhammad Karimov left.", "Christian Vogel met Christina Vogel.")
    assert s.together("Mohammed Karimov", "Muhammad Karimov")
    assert s.apart("Christian Vogel", "Christina Vogel")


def test_a_firm_is_not_its_founder(story):
    s = story("Ford Motor Co. cut jobs, and shares of Ford fell. The company was founded by Henry Ford.")
    assert s.together("Ford Motor Co.", "Ford")
    assert s.apart("Ford", "Henry Ford")


def test_a_firm_keeps_a_name_that_ends_in_a_common_word(story):
    filler = "The company grew. A company like that is rare. Every company pays tax. "
    s = story(f"Tarnby Motors closed a plant. {filler}Norvik Motor Company hired. Norvik Motor Company grew.")
    assert s.chain("Norvik Motor Company").name == "Norvik Motor Company" != s.chain("Tarnby Motors").name


def test_a_name_of_a_country_and_a_region_means_the_one_whose_towns_are_near(story):
    s = story("Atlanta votes first in Georgia. Georgia has a new law.", "Tbilisi is the pride of Georgia.")
    assert s.together("Georgia#0", "Georgia#1") and s.apart("Georgia#0", "Georgia#2")
    assert s.chain("Georgia#0").page != s.chain("Georgia#2").page == "Georgia"


@pytest.mark.parametrize("evidence", ["learned", "rules"])
def test_a_concept_links_to_the_page_of_its_own_name(story, evidence):
    text = (
        "The White House warned Peru. The White House wants a deal. The United States has waited for years. "
    )
    s = story(text + "The United States wants a deal, and the United States warned Peru.", evidence=evidence)
    assert s.together("The White House#0", "The United States#0")
    assert s.chain("The United States#0").page == "United States"


def test_a_country_that_only_its_parts_name_does_not_take_their_page(story):
    s = story("The White House warned Peru. The White House asked the Pentagon, and the Pentagon agreed.")
    assert (s.chain("The White House#0").name, s.chain("The White House#0").page) == ("United States", "")


def test_an_acronym_that_the_story_spells_out_takes_no_other_body_s_page(story):
    s = story("The Coastal Inspection Service (CIS) closed the port. The CIS blamed NATO.")
    assert not s.chain("The CIS").page and s.chain("NATO").page


def test_bodies_take_their_countrys_name_unless_a_larger_chain_has_it(models, parse):
    pipeline = Pipeline(Settings(evidence="rules"), models)
    context = pipeline.context(parse("The FBI asked the Pentagon. The FBI waited."))
    mentions = [m for m in first_pass(context, None, None).mentions if not m.is_verb]
    names = [name_chain(mentions, context.analysis, taken)[0] for taken in ((), ("united states",))]
    assert names == ["United States", "FBI"]
