import pytest

from xcoref.core.records.document import Span
from xcoref.methods.cascade.backbone import FirstPass, SpanLink
from xcoref.methods.paper.phrases import facts
from xcoref.methods.paper.preprocessing.first_pass import FirstPassChains, single_mentions
from xcoref.resources.protocols import Page


class Backbone:
    """Links each of its spans to the one before."""

    def __init__(self, spans=()):
        self.spans, self.batches = list(spans), []

    def resolve(self, documents, mentions):
        self.batches.append(len(documents))
        pairs = zip(self.spans, self.spans[1:], strict=False)
        return FirstPass(self.spans, [SpanLink(a, b, "invented", 0.7, "a test") for a, b in pairs])


class Linker:
    def __init__(self, pages, suggestions=None):
        self.pages = {name: Page(page) if isinstance(page, str) else page for name, page in pages.items()}
        self.suggestions = suggestions or {}

    def lookup(self, names):
        return {name: self.pages[name] for name in names if name in self.pages}

    def search(self, name):
        return self.suggestions.get(name)


def span(document, text):
    start = document.text.index(text)
    return Span(document.id, start, start + len(text))


@pytest.fixture
def found(parse, context):
    return lambda text: {
        m.text: m.head.text for m in FirstPassChains()(context(parse(text)), None, None).mentions
    }


def test_noun_phrases_are_outermost_and_verbs_take_two_levels(found):
    mentions = found("The mayor of the city opened a new bridge because the ferry sank.")
    assert mentions == {
        "The mayor of the city opened a new bridge": "opened",
        "The mayor of the city": "mayor",
        "the city": "city",
        "a new bridge": "bridge",
        "the ferry sank": "sank",
        "the ferry": "ferry",
    }


def test_a_coordination_gives_its_parts_unless_it_is_a_name(found):
    mentions = found(
        "The doctors and the nurses wrote to the Food and Drug Administration and to Johnson & Johnson."
    )
    assert {"The doctors", "the nurses", "the Food and Drug Administration", "Johnson & Johnson"} <= set(
        mentions
    )
    assert not {"The doctors and the nurses", "Johnson", "the Food"} & set(mentions)


def test_empty_phrases_are_no_mentions(found):
    mentions = found("On Tuesday someone told her that there was nothing. This surprised the co-founder.")
    assert not {"Tuesday", "someone", "her", "there", "nothing", "This", "co"} & set(mentions)
    assert "the co-founder" in mentions


def test_a_quantity_hands_the_head_to_what_it_counts(found):
    mentions = found("A group of farmers met hundreds of miners.")
    assert (mentions["A group of farmers"], mentions["hundreds of miners"]) == ("farmers", "miners")
    assert "farmers" not in mentions


def test_a_long_phrase_loses_its_last_modifiers(found):
    clause = "that crosses the" + " very" * 22 + " wide river"
    assert "the old bridge" in found(f"They closed the old bridge {clause}.")


def test_a_given_mention_is_widened_for_its_words_only(parse, context):
    [document] = parse("They praised the young minister and her aides.")
    chains = FirstPassChains()(context([document]), [span(document, "minister")], None)
    [mention] = chains.mentions
    phrase = facts(chains.of(mention)).phrase(mention)
    assert mention.text == "minister"
    assert [word.text for word in phrase.words] == ["the", "young", "minister"]
    assert phrase.modifiers == ()


def test_a_backbones_spans_are_aligned_by_head(parse, context):
    [d] = parse("The old ferry sank. Divers searched for it. They found the vessel.")
    backbone = Backbone(span(d, text) for text in ("The old ferry", "it", "the vessel"))
    chains = FirstPassChains()(context([d]), [span(d, "ferry"), span(d, "vessel")], backbone)
    assert [[m.text for m in chain.mentions] for chain in chains] == [["ferry", "vessel"]]
    assert [(m.sieve, m.rule) for m in chains.merges] == [("first pass", "same-first-pass-chain")]


@pytest.mark.parametrize(
    ("texts", "merges"),
    [
        (("She", "herself"), 0),
        (("the minister", "the secretary"), 0),
        (("Cats and dogs", "animals"), 0),
        (("the minister", "She"), 1),
    ],
)
def test_chains_of_pronouns_titles_or_lists_are_discarded(parse, context, texts, merges):
    [d] = parse("We saw the minister. We met the secretary. She hurt herself. Cats and dogs are animals.")
    chains = FirstPassChains()(context([d]), None, Backbone(span(d, text) for text in texts))
    assert len(chains.merges) == merges


@pytest.mark.parametrize(("at_once", "batches"), [(5, [5, 2]), (1, [1] * 7)])
def test_the_backbone_reads_a_few_articles_at_a_time(parse, context, at_once, batches):
    backbone = Backbone()
    FirstPassChains(articles_at_once=at_once)(context(parse(*["It rained."] * 7)), None, backbone)
    assert backbone.batches == batches


def test_the_lemma_baseline_takes_chunks_and_names(parse, context):
    chains = single_mentions(context(parse("He met a group of Mexico officials in the capital.")), None, None)
    assert [m.text for m in chains.mentions] == ["a group", "Mexico officials", "Mexico", "the capital"]


@pytest.fixture
def split(document, context):
    def split(phrases, pages, suggestions=None, **options):
        parsed, spans = document(phrases)
        linked = context([parsed], linker=Linker(pages, suggestions))
        chains = FirstPassChains(**options)(linked, spans, Backbone(spans))
        return [(chain.page, sorted(m.id for m in chain.mentions)) for chain in chains]

    return split


IVO, ANA, BRANDT = "[PERSON Ivo Brandt]", "[PERSON Ana Ruiz]", "[PERSON Brandt]"
PAGES = {"Ivo Brandt": "Ivo Brandt", "Ana Ruiz": "Ana Ruiz"}


def test_a_chain_splits_by_page_and_pronouns_follow_the_top_title(split):
    phrases = [IVO, ANA, "he", f"Acting Prime Minister {IVO}"]
    assert split(phrases, PAGES) == [("Ivo Brandt", [0, 2, 3]), ("Ana Ruiz", [1])]
    assert split(phrases, PAGES, split_by_page=False) == [("", [0, 1, 2, 3])]
    assert split(phrases, {}) == [("", [0, 1, 2, 3])]


def test_an_ambiguous_name_borrows_a_title_before_it_takes_a_suggestion(split):
    pages, suggestions = {**PAGES, "Brandt": Page("Brandt", ambiguous=True)}, {"Brandt": Page("Willy Brandt")}
    assert split([IVO, BRANDT], pages, suggestions) == [("Ivo Brandt", [0, 1])]
    assert split([BRANDT, "he"], pages, suggestions) == [("Willy Brandt", [0, 1])]


def test_a_one_word_title_folds_into_a_longer_one(split):
    assert split([BRANDT, BRANDT, IVO], {**PAGES, "Brandt": "Brandt"}) == [("Ivo Brandt", [0, 1, 2])]


def test_a_phrase_fits_a_page_by_its_first_sentence(split):
    pages = {
        "Ivo Brandt": Page("Ivo Brandt", summary="The Helmsman of Norland."),
        "Helmsman": "Helmsman",
    }
    assert split([IVO, IVO, "the Helmsman"], pages) == [("Ivo Brandt", [0, 1, 2])]


def test_the_page_of_an_office_does_not_become_its_holders(split):
    assert split([IVO, "the Prime Minister"], {"Prime Minister": "Prime Minister"}) == [("", [0, 1])]


def test_which_untitled_phrases_split_off(split):
    phrases = [IVO, BRANDT, "the ~ailing Norland leader", "the Norland envoy", "the farmer"]
    assert split(phrases, PAGES) == [("Ivo Brandt", [0, 1, 2]), ("", [3]), ("", [4])]
