// What the page's scripts share: making elements, and the sheet that slides over the page.

export const $ = (selector) => document.querySelector(selector);

/** Children that are strings become text, never HTML. Those that are empty are left out. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const badge = (count) => count > 0 && make("span", { className: "badge" }, String(count));

export function avatar(name) {
  const element = make("span", { className: "avatar", ariaHidden: "true" });
  element.dataset.letter = name[0];
  element.style.setProperty("--hue", (name.charCodeAt(0) * 67) % 360);
  return element;
}

export function option({ label, description, chosen, before, after }, onclick) {
  const words = make("span", {}, make("b", {}, label), description && make("small", {}, description));
  return make("button", { type: "button", role: "option", ariaSelected: String(!!chosen), onclick }, before, words, after);
}

let noticeTimer;

/** A line from the demo itself. It goes into the sheet if that is open, since the sheet covers the page. */
export function notify(text) {
  clearTimeout(noticeTimer);
  ($("#sheet[open] [role=alert]") ?? $("#notice")).textContent = text;
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), 8000);
}

export const closeSheet = () => $("#sheet").close();

export function openSheet(title, ...content) {
  const close = make("button", { ariaLabel: "Close", onclick: closeSheet }, "×");
  const heading = make("header", {}, make("h2", { id: "sheet-title" }, title), close);
  $("#sheet").replaceChildren(make("div", {}, heading, ...content));
  $("#sheet").showModal();
}

export function openList(title, options, pick) {
  const entries = options.map((each) => option(each, () => (closeSheet(), pick(each))));
  openSheet(title, make("div", { role: "listbox" }, ...entries));
}

export function field(label, description, control, ...more) {
  control.ariaLabel = label;
  const name = make("b", {}, label, control.required && make("i", {}, " required"));
  return make("div", { className: "field" }, make("label", {}, name, make("small", {}, description), control), ...more);
}

/** It stays open, with all that was typed, unless `send` succeeds. */
export function openForm(title, fields, send) {
  const button = make("button", { className: "button primary" }, "Send");
  const foot = make("footer", {}, make("div", { role: "alert" }), button);
  const form = make("form", {}, make("div", { className: "fields" }, ...fields), foot);
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    if ((await send()) && form.isConnected) closeSheet();
    button.disabled = false;
  };
  openSheet(title, form);
  (form.querySelector(":invalid, textarea") ?? button).focus();
}

$("#sheet").addEventListener("click", ({ target }) => target === $("#sheet") && closeSheet());
