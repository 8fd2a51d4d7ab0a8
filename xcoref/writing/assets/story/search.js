// Finding a concept by its name or by any of its wordings.

/** The forms that hold what was typed, each with whether it is all of it. */
function matchingForms(typed) {
  const query = searchable(typed),
    matches = new Map();
  for (const form of query ? story.forms : []) {
    form.search ??= [form.wording, form.spelling].map(searchable);
    if (form.search.some((text) => text.includes(query))) matches.set(form, form.search.includes(query));
  }
  return matches;
}

/** The chains whose name or wordings hold the query, each with the mention that matches best. Exact ones lead. */
function searchChains(typed) {
  const query = searchable(typed),
    forms = matchingForms(typed),
    found = [];
  for (const chain of query ? story.ranked : []) {
    const name = (chain.search ??= searchable(chain.name)),
      matches = chain.mentions.filter(({ form }) => forms.has(form));
    const exact = matches.filter(({ form }) => forms.get(form)),
      best = exact.length ? exact : matches;
    const mention = best.find(isHeard) ?? best[0];
    const through = !name.includes(query) && mention?.form.spelling;
    if (mention || name.includes(query))
      found.push({ chain, mention, through, exact: exact.length > 0 || name === query });
  }
  return found.sort((a, b) => b.exact - a.exact);
}
