// The room on paper: its plan, palette and contents, how it fares, and what would help.

import { drawing } from "../../plan/index.js";
import { answerView } from "../answer/answer.js";
import { palette } from "../answer/palette.js";
import { api, vocabulary } from "../api.js";
import { el, fill } from "../dom.js";
import { IMPROVE, judging, qualities } from "../questions.js";
import { openRoom } from "../room.js";
import { capital, hexOf, say, summary } from "../wording.js";

const section = (title, ...content) => el("section", el("h2", title), content);

function inventory({ objects = [] }, words, units) {
  const row = ({ label, size, color, material, basis = {} }) => {
    const guesses = (...fields) => fields.map((field) => basis[field]).find((how) => how === "assumed" || how === "predicted");
    const cell = (content, how) => el("td", content || el("span.muted", "not known"), how && el("span.muted", ` (${how})`));
    const hex = hexOf(color, words);
    return el(
      "tr",
      el("th", { scope: "row" }, capital(label)),
      cell(size?.map((side) => say(side, "m", units)).join(" × "), guesses("size", "width", "depth", "height")),
      cell(color && [hex && el("span.swatch", { style: { "background-color": hex } }), color], guesses("color")),
      cell(material, guesses("material")),
    );
  };
  const headings = ["Piece", "Width × depth × height", "Colour", "Material"].map((text) => el("th", { scope: "col" }, text));
  return objects.length ? el("table", el("thead", el("tr", headings)), el("tbody", objects.map(row))) : el("p.muted", "Nothing yet.");
}

export default async function ({ room: id, signal }) {
  const [words, room] = await Promise.all([vocabulary(), openRoom(id)]);
  const { now, units } = room;
  const [colours, verdicts, advice] = [el("div"), el("div.verdicts"), el("div")];
  const printer = el("button.primary", { disabled: true, onclick: () => print() }, "Measuring…");

  async function answerIn(slot, question) {
    try {
      const answer = await api("/ask", { body: { question, room: id, remember: false }, signal });
      slot.append(answerView(slot === advice ? answer : withoutAdvice(answer), { units }));
      return answer;
    } catch (error) {
      slot.append(el("p.problem", error.message));
    }
  }

  // One at a time, to leave the server's other slots to other people.
  async function measure() {
    for (const quality of qualities(now.file)) {
      const answer = await answerIn(verdicts.appendChild(el("div", el("h3.eyebrow", quality))), judging(quality));
      const found = answer?.quality === "harmonious" && answer.findings.find((finding) => finding.palette.length);
      if (found) fill(colours, section("Palette", palette(found.palette)));
    }
    await answerIn(advice, IMPROVE);
    Object.assign(printer, { disabled: false, textContent: "Print or save as PDF" });
  }
  measure();

  const today = new Date().toLocaleDateString([], { dateStyle: "long" });
  const title = el("div", el("p.eyebrow", `Room report · ${today}`), el("h1", capital(now.file.name)), el("p.muted", summary(now.file)));
  return el(
    "article.sheet.report",
    el("div.report-head", title, printer),
    el("div.overview", el("figure", drawing(now.plan)), colours),
    section("How it fares", verdicts),
    section("What would help", advice),
    section("Inventory", inventory(now.file, words, units)),
  );
}

/** Advice has a section of its own. */
function withoutAdvice(answer) {
  const advises = (line) => line === "Try:" || answer.advice.some((advice) => line.endsWith(advice.text));
  return { ...answer, advice: [], text: answer.text.split("\n").filter((line) => !advises(line)).join("\n") };
}
