// An answer. Its text sets the order: a line that is a finding or a piece of advice becomes one, so nothing is said twice.

import { el } from "../dom.js";
import { capital, counted, say } from "../wording.js";
import { adviceCard } from "./advice.js";
import { findingRow, pointing, pointsAt } from "./finding.js";
import { layoutCard } from "./layout.js";
import { palette } from "./palette.js";

const BULLET = /^(?:\s+[-~+] |\s+\d+\. |Try: )/;
const DETAIL = /^ {5}(?:[-+] |[^:]+: \d+%)/; // of a layout, whose card shows it
const NOTE = /^(?:Assumed|Not known):/;
const RECEIPT = /^(?:Noted|Understood):/; // of a description; the point follows it
const SHARES = { positive: "good", neutral: "borderline", negative: "poor" };
const ORDINALS = ["first", "second", "third", "fourth", "fifth"];

function verdictBar(verdict) {
  const parts = Object.keys(SHARES).filter((name) => verdict[name] >= 0.005);
  return el(
    "div.verdict",
    el("div.bar", parts.map((name) => el(`span.${name}`, { style: { "flex-grow": verdict[name] } }))),
    el("ul.row", parts.map((name) => el(`li.${name}`, `${say(verdict[name], "share")} ${SHARES[name]}`))),
  );
}

/** A paragraph, in which each finding's sentence points at the plan. */
function prose(line, findings, stage) {
  const parts = [];
  let rest = line;
  for (const finding of findings.filter((one) => stage && pointsAt(one))) {
    const at = rest.indexOf(finding.text);
    if (at < 0) continue;
    parts.push(rest.slice(0, at), el("span.pointer", { tabindex: 0, ...pointing(finding, stage) }, finding.text));
    rest = rest.slice(at + finding.text.length);
  }
  return [parts, rest];
}

function options(ids, stage, send) {
  const { objects = [], openings = [] } = stage.room?.now.file ?? {};
  const option = (id, i) => {
    const thing = [...objects, ...openings].find((one) => one.id === id);
    const onclick = () => send(ORDINALS[i] ? `The ${ORDINALS[i]} one` : id);
    const label = `${i + 1}. ${capital(thing?.label ?? thing?.kind ?? id)}`;
    return el("button", { ...pointing({ objects: [id] }, stage), onclick }, label);
  };
  return el("div.chips.options", ids.map(option));
}

/** With no `stage` it is for reading or printing: no plan to point at, and nothing to apply. */
export function answerView(answer, { stage, send, units = stage?.room?.units } = {}) {
  const proposer = (advice) => answer.findings.find((finding) => finding.text === advice.text);
  const made = (advice) => JSON.stringify(advice.changes) === JSON.stringify(answer.changes);
  const layouts = answer.advice.filter((one) => one.replaces);
  const card = (advice) =>
    advice.replaces ? layoutCard(advice, layouts, { stage, units }) : adviceCard(advice, { finding: proposer(advice), stage, units });
  const advice = new Set(answer.advice.filter((one) => !one.changes.length || !made(one)));
  const findings = new Set(answer.findings.filter((finding) => !answer.advice.some((one) => proposer(one) === finding)));
  const colours = [...findings].find((finding) => finding.palette.length > 1)?.palette;
  const take = (pool, text) => [...pool].find((one) => one.text === text && pool.delete(one));
  const notes = [];

  const lines = answer.text.split("\n").filter((line) => !(layouts.length && DETAIL.test(line)));
  const receipt = lines.length > 1 && RECEIPT.test(lines[0]) && el("p.muted", lines.shift());
  const blocks = lines.flatMap((line, i) => {
    const text = line.replace(BULLET, "");
    const proposal = take(advice, text);
    const finding = !proposal && text !== line && take(findings, text);
    if (proposal) return card(proposal);
    if (finding) return findingRow(finding, { stage });
    if (/^\w+:$/.test(line)) return el("p.eyebrow", line.slice(0, -1));
    if (!NOTE.test(line)) return el(i === 0 && line.length < 220 ? "p.lead" : "p", prose(line, [...findings], stage));
    notes.push(el("p.note", line));
    return [];
  });

  const unshown = [...findings].map((finding) => findingRow(finding, { stage, said: answer.text.includes(finding.text) }));
  const more = `${counted(unshown.length, answer.verdict ? "more check" : "step")}, with sources`;
  const ambiguous = answer.findings.find((finding) => finding.options.length);
  return el(
    "div.answer",
    receipt,
    blocks[0],
    answer.verdict && verdictBar(answer.verdict),
    !answer.verdict && stage && colours && palette(colours),
    blocks.slice(1),
    [...advice].map(card),
    answer.verdict && stage && colours && palette(colours),
    notes,
    stage && ambiguous && options(ambiguous.options, stage, send),
    stage && !ambiguous && unshown.length > 0 && el("details.workings", el("summary", `How I know: ${more}`), unshown),
  );
}
