"""S1: names that link to one page."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from xcoref.methods.cascade.context import Context
from xcoref.methods.cascade.partition import Link, Partition
from xcoref.methods.cascade.sieve import Sieve
from xcoref.methods.default.anchors import Anchors
from xcoref.text.analysis.entities import NamedEntity


@dataclass(frozen=True, kw_only=True)
class SamePage(Sieve):
    """ "America" joins "the U.S.". People are never looked up, so that fame decides nothing."""

    name: str = "same-page"
    number: str = "S1"

    levels = ("referent",)

    def __call__(self, chains: Partition, context: Context) -> Iterator[Link]:
        analysis = context.analysis
        named = [
            (mention, traits.name.text, traits.entity)
            for mention in chains.mentions
            if (traits := analysis.traits(mention)).name
            and traits.entity
            and traits.category != "person"
            and (traits.category != "people" or traits.plural)
        ]
        pages = context.linker.lookup(sorted({text for _, text, _ in named}))
        anchors = Anchors(chains, self.matrix)
        for mention, text, entity in named:
            page = pages.get(text)
            if page and not page.ambiguous and not _is_another_s_acronym(text, entity, page.title):
                # A linker reads a name alone, and so takes a region for the country of that name.
                title = entity.page if entity.page.startswith(f"{page.title} (") else page.title
                chains.set_page(mention, chains.of(mention).page or title)
                reason = f"both link to the page “{title}”"
                yield from anchors.join((title, entity.category), mention, "same-page", 1.0, reason)


def _is_another_s_acronym(text: str, entity: NamedEntity, title: str) -> bool:
    """Whether the story spells an acronym out as something else than the page with those initials."""
    spelt = [set(use.parts) for use in entity.uses if len(use.parts) > 1]
    titled = {word.lower() for word in title.split() if word[0].isupper()}
    return text.isupper() and len(titled) > 1 and bool(spelt) and all(map(titled.isdisjoint, spelt))
