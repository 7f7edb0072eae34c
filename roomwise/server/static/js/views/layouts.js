// Ways to lay the room out, side by side with the way that it is now.

import { closeUp } from "../answer/advice.js";
import { layoutCard } from "../answer/layout.js";
import { stream } from "../api.js";
import { el, fill } from "../dom.js";
import { openRoom } from "../room.js";
import { capital } from "../wording.js";

const PROFILES = { "": "Anyone", wheelchair: "A wheelchair user", child: "A young child", autism: "Autistic people" };

const field = (label, control) => el("label", el("span.eyebrow", label), control);

export default async function ({ room: id, signal }) {
  const room = await openRoom(id);
  const who = el("select", Object.entries(PROFILES).map(([value, label]) => el("option", { value }, label)));
  const items = el("input", { placeholder: "Its own, or: bed, 2 armchairs, 140 cm desk" });
  const wishes = el("input", { placeholder: "bed opposite the window" });
  const button = el("button.primary", "Lay it out");
  const [status, present, options, notes] = [el("p.lead", { role: "status" }), el("figure"), el("div.options"), el("div")];
  let busy = false;

  const drawPresent = () => fill(present, closeUp(room.now.plan));
  room.addEventListener("change", drawPresent, { signal });
  drawPresent();

  async function search(event) {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    status.className = "lead muted";
    fill(status, "Trying arrangements…");
    fill(options);
    fill(notes);
    try {
      await room.refresh();
      const body = { for: who.value || null, items: items.value, wishes: wishes.value };
      const found = await stream(`${room.path}/layouts`, body, { progress: ({ task }) => fill(status, `${task}…`) }, signal);
      const card = (one, i) => layoutCard(one, found.advice, { stage: { room, signal }, units: room.units, plan: found.plans[i] });
      status.className = "lead";
      fill(status, found.lead);
      fill(options, found.advice.map(card));
      const assumed = found.assumptions.length > 0 && el("p.note", `Assumed: ${found.assumptions.join("; ")}.`);
      fill(notes, found.notes.map((note) => el("p", note)), assumed);
    } catch (error) {
      status.className = "problem";
      fill(status, error.message);
    } finally {
      busy = false;
    }
  }
  search();

  const form = el("form", { onsubmit: search }, field("For", who), field("Furniture", items), field("Wishes", wishes), button);
  return el(
    "div.sheet.layouts",
    el("div.brief", el("div", el("p.eyebrow", "Layouts"), el("h1", capital(room.now.file.name)), form), el("div.present", el("p.eyebrow", "Now"), present)),
    el("div.answer", status, options, notes),
  );
}
