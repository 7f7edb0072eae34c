// A finding: a sentence that points at the plan, and opens into its sub-question and source.

import { el, icon } from "../dom.js";
import { capital, say } from "../wording.js";
import { swatches } from "./palette.js";

const MEANINGS = { positive: "Good", neutral: "Note", negative: "Problem", missing: "Not known" };

export const pointsAt = (finding) => Boolean(finding.objects.length || finding.line);

/** Handlers that show a finding on the plan while it is hovered or focused, and keep it there once tapped. */
export function pointing(finding, stage) {
  if (!stage || !pointsAt(finding)) return {};
  const [on, off] = [() => stage.point(finding), () => stage.point(null)];
  return { onpointerenter: on, onfocusin: on, onpointerleave: off, onfocusout: off, onclick: () => stage.pin(finding) };
}

export function source({ source: name, source_url: url }) {
  const link = /^https?:\/\//.test(url) && el("a", { href: url, target: "_blank", rel: "noreferrer" }, name ?? url);
  return link || name;
}

const fact = (term, value) => (value ? [el("dt", term), el("dd", value)] : null);

/** If its sentence has been `said` already, the row is headed by its sub-question. */
export function findingRow(finding, { stage, said = false }) {
  const { text, question, value, unit, weight, assumptions, palette } = finding;
  const kind = finding.missing ? "missing" : finding.polarity;
  const mark = el(`span.mark.${kind}`, { role: "img", "aria-label": MEANINGS[kind] }, icon(kind));
  const serious = finding.severity === "serious" && el("span.tag", "Serious");
  const facts = el(
    "dl",
    fact("Asked", !said && question),
    fact("Value", unit && typeof value === "number" && say(value, unit, stage?.room?.units)),
    fact("Weight", weight && `${say(weight, "share")} of the verdict`),
    fact("Colours", palette.length && swatches(palette)),
    fact("Assumed", capital(assumptions.join("; "))),
    fact("Source", source(finding)),
  );
  const heading = el("summary", mark, el("span", said ? question || "Source" : text, serious));
  return el("details.finding", pointing(finding, stage), heading, facts);
}
