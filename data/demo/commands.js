// The message box: picking a slash command and filling in its options, or typing all of it on one line.

import { $, field, make, openForm, option } from "./parts.js";
import { act, ask, attempt } from "./session.js";

const box = $("#composer input"), matches = $("#matches");

const encoded = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",")[1] ?? "" });
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

function control({ name, kind, required, choices }) {
  if (choices) return make("select", { name, required }, ...["", ...choices].map((each) => new Option(each, each)));
  const type = kind === "attachment" ? "file" : "text";
  return make("input", { name, required, type, autocomplete: "off", inputMode: kind === "integer" ? "numeric" : "text" });
}

/** A suggestion shows its name, and sends its value. */
function suggestions(command, input, texts) {
  const list = make("div", { role: "listbox" });
  let latest = 0;
  const suggest = () => attempt(async () => {
    const mine = ++latest;
    const offered = await ask("suggest", { command: command.name, option: input.name, options: texts() });
    if (mine !== latest || document.activeElement !== input) return;
    list.replaceChildren(...offered.map(({ name, value }) => option({ label: name }, () => {
      [input.value, input.dataset.picked] = [name, value];
      list.replaceChildren();
    })));
    list.scrollIntoView({ block: "nearest" });
  });
  input.onfocus = suggest;
  input.oninput = () => (delete input.dataset.picked, suggest());
  return list;
}

function fillIn(command, given = {}) {
  const controls = command.options.map(control);
  const textOf = (each) => each.dataset.picked ?? each.value.trim();
  const texts = () => Object.fromEntries(
    controls.filter((each) => each.type !== "file" && textOf(each)).map((each) => [each.name, textOf(each)]));
  const fields = command.options.map((each, index) => {
    if (each.name in given && each.kind !== "attachment") controls[index].value = given[each.name];
    return field(each.name, each.description, controls[index], each.autocomplete && suggestions(command, controls[index], texts));
  });
  openForm(`/${command.name}`, [make("p", {}, command.description), ...fields], () => attempt(async () => {
    const options = texts();
    for (const each of controls) if (each.files?.length) options[each.name] = await encoded(each.files[0]);
    return act({ do: "slash", command: command.name, options });
  }));
}

/** Reads `/carolus new computer: easy pace: 2 days`. If an option is lacking, it opens the form. */
async function send(line, { fill }) {
  const words = `${line.slice(1).trim().replace(/\s+/g, " ")} `;
  const command = (await ask("commands")).find(({ name }) => words.toLowerCase().startsWith(`${name} `));
  if (!command) throw new Error(`You have no command ${line.trim()} here. Type / to see those that you have.`);
  const names = command.options.map(({ name }) => name), rest = words.slice(command.name.length);
  const [unnamed, ...pairs] = names.length ? rest.split(new RegExp(` (${names.join("|")}):`)) : [rest];
  if (unnamed.trim()) {
    const how = names.length ? `Its options are written as in “${names[0]}: …”: ${names.join(", ")}.` : "It has no options.";
    throw new Error(`/${command.name} cannot take “${unnamed.trim()}”. ${how}`);
  }
  const options = {};
  for (let index = 0; index < pairs.length; index += 2) options[pairs[index]] = pairs[index + 1].trim();
  if ((fill && names.length) || command.options.some(({ name, required }) => required && !options[name])) {
    return fillIn(command, options);
  }
  return act({ do: "slash", command: command.name, options });
}

export const runCommand = (line) => attempt(() => send(line, { fill: false }));

export const openCommand = (name) => attempt(() => send(`/${name}`, { fill: true }));

export function closeMatches() {
  matches.replaceChildren();
}

box.oninput = () => attempt(async () => {
  const typed = box.value;
  const commands = typed.startsWith("/") ? await ask("commands") : [];
  if (typed !== box.value) return;
  const words = typed.slice(1).toLowerCase().split(/[\s-]+/);
  const fitting = commands.filter(({ name }) => words.every((word) => name.split(/[ -]/).some((part) => part.startsWith(word))));
  matches.replaceChildren(...fitting.map(({ name, description }) => option({ label: `/${name}`, description }, () => {
    box.value = "";
    closeMatches();
    openCommand(name);
  })));
});

box.onkeydown = ({ key }) => {
  if (key === "Escape") closeMatches();
  if (key === "ArrowDown" || key === "ArrowUp") matches.firstChild?.focus();
};

$("#composer").onsubmit = (event) => {
  event.preventDefault();
  const line = box.value;
  if (!line.trim()) return;
  box.value = "";
  closeMatches();
  attempt(async () => {
    const sent = await (line.startsWith("/") ? runCommand(line) : act({ do: "write", text: line }));
    if (!sent) box.value ||= line;
  });
};
