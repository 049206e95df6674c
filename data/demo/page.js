// The frame of the page: places, members and the passing of time.

import { closeMatches, openCommand, runCommand } from "./commands.js";
import { showMessages } from "./messages.js";
import { $, avatar, badge, make, notify, openList } from "./parts.js";
import { act, attempt, follow, go } from "./session.js";

let page, shownFrame;

const openDrawer = (open) => document.body.classList.toggle("drawer-open", open);
const pingsOf = (all) => all.reduce((sum, { pings }) => sum + pings, 0);

function placeLink({ id, title, kind, unread, pings }) {
  const properties = { href: `#${id}`, className: `${kind} ${unread ? "unread" : ""}`, ariaCurrent: String(id === page.place) };
  return make("a", properties, make("span", {}, title), badge(pings) || (unread && make("i", { className: "dot", title: "new" })));
}

function showFrame() {
  const { members, places } = page;
  const me = members.find(({ name }) => name === page.member), place = places.find(({ id }) => id === page.place);
  $("#server").textContent = me.server;
  $("#channels").replaceChildren(...places.filter(({ kind }) => kind !== "direct").map(placeLink));
  $("#direct").replaceChildren(...places.filter(({ kind }) => kind === "direct").map(placeLink));
  $("#title").textContent = place.title;
  $("#welcome").hidden = place !== places[0];
  const news = badge(pingsOf(places)) || (places.some(({ unread }) => unread) && make("i", { className: "dot" }));
  $("#places").replaceChildren(news || "");
  const othersCalled = members.some((each) => each !== me && each.pings);
  $("#member").ariaLabel = `You are ${me.name}`;
  $("#member").replaceChildren(avatar(me.name), me.name, othersCalled ? make("i", { className: "dot", title: "Others are pinged" }) : "");
}

function show(next) {
  page = next;
  const frame = JSON.stringify([page.member, page.place, page.members, page.places]);
  if (frame !== shownFrame) showFrame();
  shownFrame = frame;
  $("#now").textContent = page.now;
  showMessages(page);
}

function visit(place) {
  if (page.places.some(({ id }) => id === place)) go({ place });
  else notify(`${page.member} cannot go there.`);
}

$("#member").onclick = () => {
  const options = page.members.map(({ name, server, moderates, pings }) => ({
    label: name,
    description: `${moderates ? "Moderator" : "Member"} of ${server}`,
    chosen: name === page.member,
    before: avatar(name),
    after: badge(pings),
  }));
  const direct = page.places.find(({ id }) => id === page.place).kind === "direct";
  openList("Play as", options, ({ label }) => go({ member: label, place: direct ? "direct" : page.place }));
};

$("#day").onclick = () => attempt(async () => {
  if (await act({ do: "day" })) notify(`A day has passed. It is ${page.now}.`);
});

$("#places").onclick = () => openDrawer(true);
$("#shade").onclick = () => openDrawer(false);

document.addEventListener("click", (event) => {
  if (!event.target.closest("main > footer")) closeMatches();
  const target = event.target.closest("a[href], [data-run], [data-command]");
  if (!target) return;
  openDrawer(false);
  const { run, command, asModerator, inPrivate } = target.dataset, href = target.getAttribute("href");
  if (run && inPrivate !== undefined) go({ member: page.member, place: "direct" }).then(() => runCommand(run));
  else if (run) runCommand(run);
  else if (command) attempt(async () => {
    if (asModerator !== undefined) await go({ member: page.members.find(({ moderates }) => moderates).name });
    await openCommand(command);
  });
  else if (href.startsWith("#")) event.preventDefault(), visit(href.slice(1));
  else if (!target.download) target.target = "_blank";
});

document.addEventListener("keydown", (event) => {
  const neighbour = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
  if (neighbour && event.target.role === "option") event.preventDefault(), event.target[neighbour]?.focus();
});

follow(show);
