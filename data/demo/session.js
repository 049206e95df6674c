// Who and where the reader is, and the talk with the demo's server.

import { field, make, notify, openForm } from "./parts.js";

const here = JSON.parse(sessionStorage.getItem("here")) ?? { member: "", place: "" };
let revision = "", pending = 0, turn = Promise.resolve(), show;

export async function ask(path, body, extra = {}) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(`${path}?${new URLSearchParams({ ...here, ...extra })}`, options).catch(() => {
    throw new Error("The demo has stopped. Start it again, and open its new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** One at a time, so that an older page never replaces a newer one. */
function refresh(move) {
  turn = turn.catch(() => {}).then(async () => {
    const page = await ask("page", null, move ?? { revision });
    if (!page) return;
    revision = page.revision;
    sessionStorage.setItem("here", JSON.stringify(Object.assign(here, { member: page.member, place: page.place })));
    show(page);
  });
  return turn;
}

/** Marks the page as busy meanwhile, shows a refusal, and gives whether the work succeeded. */
export async function attempt(work) {
  document.body.ariaBusy = String(++pending > 0);
  try {
    return (await work()) !== false;
  } catch (error) {
    notify(error.message);
    return false;
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}

export const go = (move) => attempt(() => (notify(""), refresh(move)));

export const act = (action) => attempt(async () => {
  notify("");
  const { form } = await ask("act", action);
  await refresh();
  if (form) showForm(form);
});

function showForm({ title, fields }) {
  const boxes = fields.map((each) => make("textarea", {
    name: each.custom_id, value: each.value ?? "", required: each.required, maxLength: each.max_length ?? 4000, rows: 6,
  }));
  const values = () => Object.fromEntries(boxes.map((box) => [box.name, box.value]));
  const shown = fields.map((each, index) => field(each.label, each.description, boxes[index]));
  openForm(title, shown, () => act({ do: "submit", values: values() }));
}

/** The bot also posts unasked, and answers a tap long before the computer has replied to it. */
export async function follow(onPage) {
  show = onPage;
  await go({});
  for (;;) {
    await new Promise((resume) => setTimeout(resume, 300));
    if (!document.hidden) await refresh().catch((error) => notify(error.message));
  }
}
