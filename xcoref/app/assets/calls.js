// What the start page and the tools page both need.

/** The app's answer to any request. It throws an error that is fit to show. */
async function call(path, request = {}) {
  const response = await fetch(app.api + path, request).catch(() => Promise.reject(new Error(GONE)));
  if (response.ok) return response;
  throw new Error(
    (await response.json().catch(() => ({}))).error ?? `xcoref answered with status ${response.status}.`,
  );
}

async function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return (await call(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

/** A button that opens the browser's file dialog, and gives `take` the chosen files. */
function chooser(label, take, attributes = {}) {
  const onchange = ({ target }) => target.files.length && take([...target.files]);
  return h(
    "label.button.chooser",
    label,
    h("input", { type: "file", "data-key": label, onchange, ...attributes }),
  );
}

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
