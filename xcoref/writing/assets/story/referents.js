// Referents: the single people, bodies and events within a concept.

function referentsCard(chain, comparison) {
  const referents = chain.referents.filter(({ mentions }) => mentions.some(isHeard));
  if (!referents.length) return false;
  const [shown, more] = firstOf("referents", referents, 6, PRINTED_ROWS);
  return card(
    plural(referents.length, "referent"),
    h("span.note", "The single people, bodies and events that this concept groups"),
    h(
      "ul.referents",
      shown.map((referent) => referentRow(referent, comparison)),
    ),
    more,
  );
}

function referentRow(referent, comparison) {
  const { id, name } = referent,
    mentions = heard(referent.mentions),
    groups = byWording(withoutPronouns(mentions)),
    isOpen = view.opened.has(id);
  const onclick = () => {
    if (!view.opened.delete(id)) view.opened.add(id);
    refresh();
  };
  const table = () => {
    const [shown, more] = firstOf(`referent ${id}`, groups, 12, PRINTED_ROWS);
    const { tables, legend } = wordingTable(id, shown, mentions, comparison, {
      corner: "Wording",
      within: { referent: id },
    });
    const file = figureName(view.chain.name, "referent", name, id);
    return [
      heading(
        legend,
        saveButtons(id, file, false, () => wordingCsv("wording", byWording(mentions))),
      ),
      tables,
      more,
    ];
  };
  const sample =
    groups.length > 1 &&
    `: ${groups
      .slice(0, 4)
      .map(({ name }) => named(name, 32))
      .join(", ")}`;
  const opener = h(
    "button.plain.opener",
    { "aria-expanded": `${isOpen}`, "data-key": `referent ${id}`, onclick },
    h("b", named(name)),
    h("span.soft", ` ${plural(withoutPronouns(mentions).length, "mention")}`, sample),
  );
  return h("li", heading(opener, canEdit() && referentTools(referent)), isOpen && table());
}
