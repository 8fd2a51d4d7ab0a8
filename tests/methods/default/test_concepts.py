"""Countries with their agents, groups with their labels, and events."""

from xcoref.core.records.document import Span
from xcoref.methods.cascade.backbone import FirstPass, SpanLink

COUNTRIES = (
    "France rejected the plan on Monday. Paris said that it was too costly, and French officials agreed. "
    "The French government wants a delay. Germany supports the plan, German officials said. "
    "French Foreign Minister Luc Marchand will speak in Paris."
)


def twice(wording):
    return f"{wording}#0", f"{wording}#1"


def test_a_country_takes_its_capital_government_and_unnamed_officials(story):
    s = story(COUNTRIES)
    assert s.together("France", "Paris#0", "French officials", "The French government")
    assert s.together("Germany", "German officials")
    assert s.apart("France", "Germany", "French Foreign Minister Luc Marchand", "Paris#1")
    assert s.chain("French officials").name == "France"


def test_identity_keeps_a_country_from_its_seat(story):
    text = "The White House denied the report. The U.S. will not sign."
    assert story(text).together("The White House", "The U.S.")
    assert story(text, granularity="identity").apart("The White House", "The U.S.")


def test_a_party_takes_its_people_and_not_its_rivals(story):
    s = story("The Democratic Party filed the bill. Democrats cheered, but Republicans walked out.")
    assert s.together("The Democratic Party", "Democrats")
    assert s.apart("Democrats", "Republicans")


def test_groups_of_different_countries_or_leaders_stay_apart(story):
    s = story("Chinese students praised the rule, but American students opposed it. Chinese students won.")
    assert s.apart("Chinese students", "American students") and s.together(*twice("Chinese students"))
    s = story("Ana Rojas beat Luc Marchand. Rojas's supporters cheered. Marchand's supporters wept.")
    assert s.apart("Rojas's supporters", "Marchand's supporters") and s.together("Ana Rojas", "Rojas")


def test_synonyms_for_one_thing_merge(story):
    s = story(
        "The union filed a lawsuit on Monday. The lawsuit claims that wages were withheld.",
        "The suit claims that wages were withheld. A judge will hear the suit in March.",
    )
    assert s.together("The lawsuit", "The suit")


def test_meetings_are_told_apart_by_who_meets(story):
    s = story(
        "Ana Rojas praised the meeting between Rojas and Luc Marchand.",
        "The meeting between Rojas and Sam Adeyemi went badly.",
        "Reporters were barred from the summit between Marchand and Rojas.",
    )
    assert s.apart("the meeting between Rojas and Luc Marchand", "The meeting between Rojas and Sam Adeyemi")
    assert s.together("the meeting between Rojas and Luc Marchand", "the summit between Marchand and Rojas")


def test_a_verb_joins_its_noun(story):
    s = story("Ana Rojas met with Luc Marchand on Monday.", "The meeting with Marchand lasted an hour.")
    assert s.together("met with Luc Marchand", "The meeting with Marchand")


def test_years_and_ordinals_hold_through_a_bare_mention(story):
    s = story("She won the 2016 election. She lost the 2020 election. The election was close.")
    assert s.apart("the 2016 election", "the 2020 election") and len(s.chain("The election").mentions) == 2
    s = story("The first explosion broke windows. The second explosion killed a man. The explosion was loud.")
    assert (
        s.apart("The first explosion", "The second explosion") and len(s.chain("The explosion").mentions) == 2
    )


def test_a_new_deal_is_not_the_deal(story):
    s = story("Peru signed the deal last year. Critics of the deal now want a new deal.")
    assert s.apart("the deal", "a new deal") and s.together(*twice("the deal"))


def test_opposite_acts_stay_apart(story):
    s = story("The council accepted the offer.", "The union rejected the offer.")
    assert s.apart("accepted the offer", "rejected the offer") and s.together(*twice("the offer"))


def test_given_kinds_never_merge(story):
    text = "The attack shocked the city. An attack on the port followed."
    s = story(text, given=[("The attack", "entity"), ("An attack", "event")])
    assert s.texts == ["The attack", "An attack"]
    assert s.apart("The attack", "An attack")
    assert story(text, given=[("The attack", "event"), ("An attack", "event")]).together(*s.texts)


def test_the_members_of_a_list_stay_apart(story):
    s = story("The cars and the automobiles left. The cars came back.")
    assert s.apart("The cars", "the automobiles") and s.together(*twice("The cars"))


def test_whoever_works_for_an_organ_works_for_the_state(story):
    s = story("The United States will not sign. The Pentagon's chief accountant objected. A baker agreed.")
    assert s.together("The United States", "The Pentagon's chief accountant")
    assert s.apart("The United States", "A baker")


def test_a_definite_description_takes_up_whoever_was_introduced(story):
    s = story("A prison guard opened the gate. The guard fled. The other guard stayed.")
    assert s.together("A prison guard", "The guard")
    assert s.apart("The guard", "The other guard")


def test_one_more_party_makes_no_second_deal_but_a_rival_party_does(story):
    s = story(
        "The Peru deal is in danger. Critics hate the Peru deal. The deal expires in May. The deal is weak. "
        "The deal has friends. The deal with Acme Corp. may fail. The Chile deal is safe."
    )
    assert s.together("The Peru deal", "The deal", "The deal with Acme Corp.")
    assert s.apart("The Peru deal", "The Chile deal")


def test_countries_joined_by_a_hyphen_are_two_parties(story):
    s = story("The U.S.-Peru treaty was signed.", "Critics attacked a treaty between Peru and the U.S.")
    assert s.together("The U.S.-Peru treaty", "a treaty between Peru and the U.S.")
    assert s.together("U.S.", "the U.S.")


def test_rare_phrases_need_more_in_common_than_one_word(story):
    s = story("The crowd shouted. A man yelled. Smith painted the fence. A truck demolished the fence.")
    assert s.apart("painted the fence", "demolished the fence") and s.together(*twice("the fence"))


def test_people_are_known_by_their_count(story):
    s = story("Police arrested fourteen people. Twenty people fled.", "Officers held fourteen people.")
    assert s.together("fourteen people#0", "fourteen people#1")
    assert s.apart("fourteen people", "Twenty people")


def test_a_trained_backbone_links_pronouns_and_people_but_leaves_things_to_the_sieves(
    story, models, monkeypatch
):
    text = "Ana Rojas signed the treaty. The veteran praised the harvest. It was late. Ana Rojas left."

    class Trained:
        name = "trained"

        def resolve(self, documents, given):
            pairs = ("Ana Rojas", "The veteran"), ("the harvest", "It"), ("the treaty", "the harvest")
            spans = [[Span("d0", at := text.index(t), at + len(t)) for t in pair] for pair in pairs]
            return FirstPass([], [SpanLink(*pair, "model", 0.9) for pair in spans])

    monkeypatch.setattr(models, "backbone", lambda settings: Trained())
    s = story(text, sieves=["S1"])
    assert s.together("Ana Rojas#0", "The veteran", "Ana Rojas#1") and s.together("the harvest", "It")
    assert s.apart("the treaty", "the harvest")


def test_two_named_parties_stay_apart_though_the_same_is_said_of_both(story):
    s = story(
        "The leader of the Harbour Party resigned. The leader of the Upland Party resigned.",
        "Members of the Harbour Party voted in May.",
        "Members of the Upland Party voted in May.",
    )
    assert s.apart("the Harbour Party", "the Upland Party") and s.together(
        "the Upland Party", "Members of the Upland Party"
    )


def test_a_leaders_government_is_not_another_countrys(story):
    s = story(
        "Chilean President Ana Rojas spoke on Monday. Her government refused the offer.",
        "The Peruvian government refused the offer.",
    )
    assert s.apart("Her government", "The Peruvian government") and s.together(*twice("the offer"))
