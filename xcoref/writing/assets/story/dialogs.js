// The dialogs in which the user corrects chains.

/** Where some mentions may belong: the suggested chains, and then the largest, those of their own type first. */
function likelyHomes(mentions) {
  const [{ chain: home }] = mentions,
    alike = story.ranked.filter((chain) => typeOf(chain) === typeOf(home) && chain.mentions.length > 1);
  const suggested = suggestionsFor(home).map(({ other }) => other.chain);
  return unique([...suggested.slice(0, 5), ...alike.slice(0, 10), ...story.ranked]).map((chain) => ({
    chain,
  }));
}

/** A search box over the other concepts. Before anything is typed, it lists the likeliest homes of `mentions`. */
function chainPicker(mentions, choose, create) {
  const list = h("div.choices"),
    except = new Set(mentions.map(({ chain }) => chain));
  const choice = ({ chain, through }) => {
    const sample =
      through ||
      wordingsOf(chain)
        .slice(0, 4)
        .map(({ name }) => isolate(name))
        .join(", ");
    const name = h("span", dot(chain), named(chain.name), h("small", named(sample)));
    return h(
      "button",
      { onclick: closing(() => choose(chain)) },
      name,
      h("span.soft", number(withoutPronouns(chain.mentions).length)),
    );
  };
  const show = () => {
    const typed = oneLine(input.value);
    const found = (typed ? searchChains(typed) : likelyHomes(mentions)).filter(
      ({ chain }) => !except.has(chain),
    );
    fill(
      list,
      !found.length && h("p.note", "No other concept has that name or wording."),
      found.slice(0, 40).map(choice),
      Boolean(create && typed) &&
        h("button", { onclick: closing(() => create(typed)) }, `A new concept called ${quoted(typed)}`),
    );
  };
  const label = create ? "Find a concept, or name a new one" : "Find a concept by name or wording";
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autofocus: "",
    oninput: show,
  });
  arrowKeys(input, list);
  show();
  return [input, list];
}

function askMerge(chains) {
  const what = chains.length > 1 ? plural(chains.length, "chain") : quoted(chains[0].name);
  const picker = chainPicker(
    chains.flatMap(({ mentions }) => mentions),
    (target) => mergeChains(chains, target),
  );
  openDialog("", `Merge ${what} into…`, h("p.note", "The concept that you choose keeps its name."), picker);
}

function askMove(picks) {
  const mentions = picks.flatMap((pick) => pick.mentions),
    { chain } = mentions[0];
  const act = (action, options) => relocate(action, picks, options);
  openDialog(
    "",
    `Move ${picks.length > 1 ? plural(picks.length, "wording") : quoted(picks[0].name)} to…`,
    h("p.note", `${plural(mentions.length, "mention")} will leave ${quoted(chain.name)}.`),
    chainPicker(
      mentions,
      (target) => act("move", { target }),
      (name) => act("split", { name }),
    ),
    h(
      "div.tools",
      mentions.length < chain.mentions.length &&
        button(
          "A new concept of its own",
          closing(() => act("split")),
        ),
      chain.mentions.length > 1 &&
        button(
          "No concept: remove it",
          closing(() => act("remove")),
        ),
    ),
  );
}

const TYPE_CHOICES = {
  "person-ne": "a named person",
  "person-nn": "an unnamed person",
  "person-nes": "a named group of people",
  "person-nns": "an unnamed group of people",
  "group-ne": "a named organisation",
  group: "an unnamed body or group",
  "country-ne": "a named country or place",
  country: "an unnamed country or place",
  misc: "an event or thing",
};

function askName(chain) {
  const name = h("input", {
    type: "text",
    value: chain.name,
    "aria-label": "Name",
    required: "",
    pattern: ".*\\S.*",
    autofocus: "",
  });
  const type = select("Type", Object.entries(TYPE_CHOICES), chain.type);
  const onsubmit = closing(() => {
    const rename = { action: "rename", chain: { id: chain.id }, name: oneLine(name.value) };
    if (type.value !== chain.type) edit([{ ...rename, type: type.value }]);
    else if (rename.name !== chain.name) edit([rename]);
  });
  openDialog(
    "",
    `Rename ${quoted(chain.name)}`,
    h("form", { onsubmit }, field("Name", name), field("Type", type), h("button.primary", "Save")),
  );
  name.select();
}
