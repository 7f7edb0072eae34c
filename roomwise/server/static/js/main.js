// Shows the view that the address names.

import { notify } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { href, place } from "./route.js";
import { VIEWS } from "./views.js";

const main = document.querySelector("main");
const sheets = {};
let visit;

const offered = () => VIEWS.filter((view) => !view.needsRoom || place().room);
const current = () => offered().find((view) => view.id === place().view) ?? VIEWS[0];

function drawNav() {
  const { room, chat } = place();
  const link = (view) =>
    el("a", { href: href({ view: view.id, room, chat }), "aria-current": view === current() && "page" }, view.label);
  const nav = fill(document.querySelector("nav"), offered().map(link));
  nav.scrollLeft += nav.querySelector("[aria-current]").getBoundingClientRect().left - innerWidth / 2;
}

const styled = (id) =>
  (sheets[id] ??= new Promise((done) => {
    document.head.append(el("link", { rel: "stylesheet", href: `/static/css/${id}.css`, onload: done, onerror: done }));
  }));

function failure(error) {
  if (!("status" in error) && error.name !== "AbortError") console.error(error);
  const gone = error.status === 404;
  const retry = el("button.primary", { onclick: () => location.reload() }, "Try again");
  return el(
    "div.sheet",
    el("h1", gone ? "That isn't here any more" : "That didn't open"),
    el("p.muted", error.message),
    el("p", gone ? el("a", { href: href({ view: "library" }) }, "See your rooms and chats") : retry),
  );
}

async function show(extra) {
  const arriving = !visit;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const view = current();
  drawNav();
  main.ariaBusy = "true";
  const content = await Promise.all([import(`./views/${view.id}.js`), view.styled && styled(view.id)])
    .then(([module]) => module.default({ ...place(), ...extra, signal }))
    .catch(failure);
  if (signal.aborted) return;
  fill(main, content).ariaBusy = null;
  document.title = view === VIEWS[0] ? "Roomwise" : `${view.label} · Roomwise`;
  scrollTo(0, 0);
  if (!arriving) main.focus({ preventScroll: true });
}

addEventListener("hashchange", () => show());
addEventListener("visit", (event) => show(event.detail));
addEventListener("amend", drawNav);
// So a handler needn't catch a refusal just to show it.
addEventListener("unhandledrejection", (event) => {
  notify(event.reason);
  if ("status" in event.reason || event.reason.name === "AbortError") event.preventDefault();
});
show();
