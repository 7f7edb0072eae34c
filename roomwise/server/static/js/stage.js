// The photos and the plan beside the chat, under the room's name, Undo, Redo and the units.

import { createPlan } from "../plan/index.js";
import { el, fill, iconButton } from "./dom.js";
import { Gallery } from "./photo.js";
import { openRoom } from "./room.js";
import { dropzone } from "./upload.js";
import { capital, say, summary } from "./wording.js";

const UNITS = { metric: ["m", "Metric (m)"], imperial: ["ft", "Imperial (ft)"] };

export class Stage {
  node = el("section.stage", { "aria-label": "Room" });
  room = null;
  gallery = null;
  #plan;
  #dropping;
  #pinned = null;

  constructor(vocabulary, signal) {
    Object.assign(this, { vocabulary, signal });
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
  }

  showEmpty() {
    const invitation = el("p.muted", "Tell me its size, its colours and what is in it, and its plan appears here.");
    fill(this.node, el("div.no-room", el("h1", "No room yet"), invitation, this.#dropzone()));
  }

  async open(id) {
    const room = (this.room = await openRoom(id));
    const [name, about] = [el("h1"), el("p.muted")];
    const unpin = () => this.pin(null); // a lit finding would hide the editor's handles
    const board = el("div.board", { onpointerdown: unpin, onfocusin: unpin });
    const undo = iconButton("undo", "Undo the last change", () => room.undo());
    const redo = iconButton("redo", "Redo", () => room.redo());
    const units = Object.entries(UNITS).map(([value, [short, label]]) =>
      el("button", { value, "aria-label": label, title: label, onclick: () => room.setUnits(value) }, short),
    );
    const enlarge = iconButton("edit", "Edit the plan", () => {
      enlarge.ariaPressed = String(this.node.classList.toggle("enlarged"));
    });
    enlarge.classList.add("enlarge");
    const tools = el("div.tools", this.#dropzone(() => room.refresh(), id), undo, redo, el("div.segments", { role: "group", "aria-label": "Units" }, units), enlarge);
    const gallery = (this.gallery = new Gallery(room));
    fill(this.node, el("div.stage-head", el("div", name, about), tools), gallery.node, board);

    const plan = createPlan(board, { vocabulary: this.vocabulary, onChange: (changes) => room.change(changes) });
    const draw = () => {
      if (this.room !== room) return;
      name.textContent = capital(room.now.file.name);
      about.textContent = summary(room.now.file);
      [undo.disabled, redo.disabled] = [!room.done.length, !room.undone.length];
      for (const button of units) button.ariaPressed = String(button.value === room.units);
      board.hidden = enlarge.hidden = Boolean(room.now.file.photos && !room.now.file.outline);
      gallery.draw();
      plan.show(room.now.file, room.now.plan);
      this.pin(null);
    };
    this.#plan = plan;
    room.addEventListener("change", draw, { signal: this.signal });
    draw();
  }

  /** Lights up a finding. With null, goes back to the one that is pinned. */
  point(finding) {
    const shown = finding ?? this.#pinned;
    this.gallery?.highlight(shown?.objects);
    if (!shown) return this.#plan?.highlight(null);
    const { objects, line, value, unit } = shown;
    const label = line && unit && typeof value === "number" ? say(value, unit, this.room?.units) : null;
    this.#plan?.highlight({ objects, line, label });
  }

  pin(finding) {
    this.#pinned = finding;
    this.point(null);
  }

  /** Only the latest takes what is dropped. */
  #dropzone(added, to) {
    this.#dropping?.abort();
    this.#dropping = new AbortController();
    return dropzone(AbortSignal.any([this.signal, this.#dropping.signal]), added, to);
  }

  #onKey(event) {
    if (event.key === "Escape") this.pin(null);
    const typing = event.target.matches("input, textarea");
    if (!this.room || typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    event.shiftKey ? this.room.redo() : this.room.undo();
  }
}
