// A piece of advice: what it would do, the plan before and after, and Apply or Undo.

import { drawing } from "../../plan/index.js";
import { el, fill } from "../dom.js";
import { capital, say } from "../wording.js";
import { pointing, source } from "./finding.js";
import { swatches } from "./palette.js";

const SHOWN_EFFECTS = 2;

/** With `bare`, a figure that had no value before stands alone. */
export function effects(list, units, bare = false) {
  const amount = (value, unit) => (value == null ? "n/a" : say(value, unit, units));
  const effect = ({ question, before, after, unit }) =>
    el("li", el("span.muted", question), el("span.shift", (before != null || !bare) && `${amount(before, unit)} → `, el("strong", amount(after, unit))));
  return list.length ? el("ul.effects", list.map(effect)) : null;
}

export function closeUp(plan) {
  const svg = drawing(plan);
  svg.setAttribute("viewBox", svg.dataset.crop);
  return svg;
}

function actions(advice, { room, signal }) {
  const comparison = el("div.comparison", { hidden: true });
  const compare = el("button.quiet", { "aria-expanded": "false", onclick: toggle }, "Before and after");
  const button = el("button", { onclick: act });
  const applied = el("span.applied", { role: "status" });
  let busy = false;

  async function toggle() {
    if (comparison.hidden) {
      const plans = await room.preview(advice.changes);
      const figures = ["Before", "After"].map((when, i) => el("figure", closeUp(plans[i]), el("figcaption.eyebrow", when)));
      fill(comparison, figures, effects(advice.effects.slice(SHOWN_EFFECTS), room.units));
    }
    comparison.hidden = !comparison.hidden;
    compare.ariaExpanded = String(!comparison.hidden);
  }

  async function act() {
    if (busy) return;
    busy = true;
    await (room.stepOf(advice.changes) ? room.undo() : room.change(advice.changes)).finally(() => (busy = false));
  }

  function update() {
    const step = room.stepOf(advice.changes);
    const buried = Boolean(step) && step !== room.done.at(-1);
    Object.assign(button, { textContent: step ? "Undo" : "Apply", className: step ? "" : "primary", disabled: buried });
    button.title = buried ? "Undo the later changes first" : "";
    applied.textContent = step ? "Applied" : "";
  }

  room.addEventListener("change", update, { signal });
  update();
  return [el("div.row", button, compare, applied), comparison];
}

/** `finding` is the one that proposed it. Without a `stage` that has a room, it can only be read. */
export function adviceCard(advice, { finding, stage, units }) {
  const credit = source({ source: advice.source ?? finding?.source, source_url: finding?.source_url });
  return el(
    "div.advice.card",
    finding ? pointing(finding, stage) : {},
    el("p", capital(advice.text)),
    advice.palette.length > 0 && swatches(advice.palette),
    effects(advice.effects.slice(0, SHOWN_EFFECTS), units),
    stage?.room && advice.changes.length > 0 && actions(advice, stage),
    credit && el("small.muted", finding?.criterion ? "The rule it serves: " : "Source: ", credit),
  );
}
