// A whole layout: its plan, its scores beside the present ones, its reasons, and Apply or Undo.

import { api } from "../api.js";
import { el, fill, icon } from "../dom.js";
import { closeUp, effects } from "./advice.js";

const STALE = "The room has changed since. Ask again for fresh layouts.";

const place = ({ id, center, size, yaw, start, end }) => [id, center, size, yaw, start, end];
const standing = ({ outline, openings, objects }) => JSON.stringify([outline, [...openings, ...objects].map(place)]);

const reason = (tone, word) => (text) =>
  el(`li.${tone}`, el("span.mark", { role: "img", "aria-label": word }, icon(tone)), el("span", text));

/** `rivals` are the layouts that were offered with it: applying one takes back another. `base()` is what they replace. */
function actions(advice, rivals, base, { room, signal }, name) {
  const button = el("button", { onclick: act });
  const status = el("span.applied", { role: "status" });
  const latest = (one) => room.done.length > 0 && room.stepOf(one.changes) === room.done.at(-1);
  let busy = false;

  async function act() {
    if (busy) return;
    busy = true;
    try {
      const applied = latest(advice);
      if (rivals.some(latest)) await room.undo();
      if (!applied) await room.change(advice.changes);
    } finally {
      busy = false;
    }
  }

  function update() {
    const usable = rivals.some(latest) || base() === standing(room.now.file);
    const verb = latest(advice) ? "Undo" : "Apply";
    Object.assign(button, { textContent: verb, ariaLabel: `${verb} ${name}`, disabled: !usable });
    Object.assign(button, { className: latest(advice) ? "" : "primary", title: usable ? "" : STALE });
    status.textContent = room.stepOf(advice.changes) ? "Applied" : "";
  }

  room.addEventListener("change", update, { signal });
  update();
  return { node: el("div.row", button, status), update };
}

/** With no `plan`, the server is asked to draw it. Without a `stage` that has a room, it can only be read. */
export function layoutCard(advice, rivals, { stage, units, plan }) {
  const name = `layout ${rivals.indexOf(advice) + 1}`;
  const room = stage?.room;
  const figure = el("figure", plan && closeUp(plan));
  const asked = room && standing(room.now.file);
  let base = plan && asked;
  const controls = room && actions(advice, rivals, () => base, stage, name);

  async function draw() {
    const preview = await api(`${room.path}/preview`, { body: { changes: advice.changes }, signal: stage.signal });
    if (preview.replaces !== advice.replaces) return;
    base = asked;
    fill(figure, closeUp(preview.plan));
    controls.update();
  }
  if (room && !plan) draw().catch(() => {}); // an old layout may no longer apply; its words still stand

  return el(
    "div.advice.layout.card",
    el("p.eyebrow", name),
    figure,
    el("p", advice.text),
    effects(advice.effects, units, true),
    el("ul.reasons", advice.pros.map(reason("positive", "For")), advice.cons.map(reason("negative", "Against"))),
    controls?.node,
  );
}
