// The form fields of the start page and the tools page.

/** A line of text that goes into `form[key]` as it is typed, so that the next click finds it there. */
function input(title, form, key, attributes = {}) {
  const oninput = ({ target }) => (form[key] = target.value);
  const own = { type: "text", value: form[key] ?? "", "aria-label": title, "data-key": title, oninput };
  return field(title, h("input", { ...own, ...attributes }));
}

/** A drop-down list for `form[key]`. */
function choice(title, form, key, options, changed) {
  const choose = (value) => {
    form[key] = value;
    changed();
  };
  return field(title, select(title, options, form[key] ?? "", choose));
}

const errorNote = (text) => Boolean(text) && h("p.error", { role: "alert" }, capitalised(text));
