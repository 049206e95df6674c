// The messages of one place, and keeping the latest answer in view.

import { $, avatar, make, openList, openSheet } from "./parts.js";
import { act } from "./session.js";

const STYLES = { 1: "primary", 3: "success", 4: "danger" };
const shown = new Map();
let shownVisit, tapped;

const labelOf = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

async function tap(message, control, element, value) {
  tapped = message.private ? message.id : undefined;
  element.classList.add("waiting");
  await act({ do: "tap", message: message.id, control: control.custom_id, value });
  element.classList.remove("waiting");
}

/** A menu keeps no choice of its own: it shows what the bot sent. */
function menu(message, control) {
  const options = control.options.map((each) => ({ ...each, label: labelOf(each), chosen: each.default }));
  const label = options.find((each) => each.chosen)?.label ?? control.placeholder;
  const element = make("button", { className: "menu", role: "combobox", ariaLabel: control.placeholder }, label);
  element.disabled = control.disabled;
  element.onclick = () => openList(control.placeholder, options, ({ value }) => tap(message, control, element, value));
  return element;
}

function button(message, control) {
  if (control.url) return make("a", { className: "button link", href: control.url }, labelOf(control));
  const className = `button ${STYLES[control.style] ?? ""}`;
  const element = make("button", { className, disabled: control.disabled }, labelOf(control));
  element.onclick = () => tap(message, control, element);
  return element;
}

function file({ url, name, alt, size }) {
  if (!size) return make("a", { className: "file", href: url, download: name }, name);
  const picture = make("img", { className: "picture", src: url, alt, width: size[0], height: size[1] });
  picture.style.setProperty("--shape", size[0] / size[1]);
  picture.onclick = () => openSheet(name, make("img", { className: "enlarged", src: url, alt }));
  return picture;
}

function article(message) {
  const dismiss = make("button", { onclick: () => act({ do: "dismiss", message: message.id }) }, "Dismiss");
  const row = (controls) => controls.map((control) => (control.options ? menu : button)(message, control));
  return make("article", { className: [message.pings && "pings", message.private && "private"].filter(Boolean).join(" ") },
    make("header", {},
      message.bot ? make("img", { className: "avatar", src: "icon.svg", alt: "" }) : avatar(message.author),
      make("b", {}, message.author),
      make("small", {}, [message.sent, message.answers].filter(Boolean).join(" · "))),
    make("div", { className: "content", innerHTML: message.html }), // The server has escaped all text.
    message.files.length > 0 && make("div", { className: "files" }, ...message.files.map(file)),
    make("div", { className: "controls" }, ...message.rows.map((each) => make("div", { className: "row" }, ...row(each)))),
    message.private && make("footer", {}, "Only you can see this · ", dismiss));
}

/** Of a message that is too tall, the buttons show. But a command's reply is read from its start. */
function reveal(message) {
  $("#timeline").scrollTop = $("#timeline").scrollHeight;
  if (message?.answers) shown.get(message.id).element.querySelector(".content").scrollIntoView({ block: "nearest" });
}

export function showMessages(page) {
  const list = $("#messages"), timeline = $("#timeline"), visit = `${page.member} ${page.place}`;
  const atEnd = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 4;
  const moved = visit !== shownVisit;
  shownVisit = visit;
  for (const [id, { element }] of shown) {
    if (moved || !page.messages.some((message) => message.id === id)) element.remove(), shown.delete(id);
  }
  let added = moved, changed = moved, answer;
  for (const message of page.messages) {
    const before = shown.get(message.id), json = JSON.stringify(message);
    if (before?.json === json) continue;
    const element = article(message);
    shown.set(message.id, { json, element });
    if (before) before.element.replaceWith(element);
    else list.append(element), (added = true);
    changed = true;
    if (message.id === tapped) answer = element;
  }
  if (added) tapped = undefined;
  if (answer && !added) answer.scrollIntoView({ block: "end" });
  else if (added || (changed && atEnd)) reveal(page.messages.at(-1));
}
