// What a text likes and dislikes, and what the stored feedback says.

import { answerView } from "../answer/answer.js";
import { findingRow } from "../answer/finding.js";
import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { dropzone } from "../upload.js";

const EXAMPLE = "I love the sofa but the room feels dark.";
const SIDES = { Liked: "What do people like?", Disliked: "What do people dislike?" };

function reader(signal) {
  const text = el("textarea", { rows: 4, required: true, placeholder: EXAMPLE });
  const aspect = el("input", { type: "text" });
  const results = el("div.answer", { role: "status" });

  async function onsubmit(event) {
    event.preventDefault();
    fill(results, el("p.muted", "Reading…"));
    try {
      const body = { arguments: { text: text.value, aspect: aspect.value.trim() || null } };
      const { findings } = await api("/tools/sentiment", { body, signal });
      fill(results, findings.map((finding) => findingRow(finding, {})));
    } catch (error) {
      fill(results, el("p.problem", error.message));
    }
  }

  const fields = [el("label", "A remark or a review", text), el("label", "Aspect, in the text's own words (optional)", aspect)];
  return el("section", el("h2", "Read a text"), el("form", { onsubmit }, fields, el("button.primary", "Read it")), results);
}

export default async function ({ signal }) {
  const sides = el("div.sides");

  async function reload() {
    const ask = (question) => api("/ask", { body: { question, remember: false }, signal });
    const answers = await Promise.all(Object.values(SIDES).map(ask));
    const side = (title, i) => el("div", el("h3.eyebrow", title), answerView(answers[i]));
    fill(sides, answers[0].status === "answered" ? Object.keys(SIDES).map(side) : el("p.muted", answers[0].text));
  }

  await reload();
  const stored = el("section", el("h2", "What people say"), sides, dropzone(signal, reload));
  return el("div.sheet.opinions", el("h1", "Opinions"), reader(signal), stored);
}
