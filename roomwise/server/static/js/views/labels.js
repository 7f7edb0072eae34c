// Fills in missing labels, shows the scores, and takes reviews.

import { api, pathOf, stream } from "../api.js";
import { notify } from "../dialogs.js";
import { el, fill } from "../dom.js";

const PAGE = 50;
const BASELINES = { model: "This model", svm: "TF-IDF + SVM", majority: "Commonest value" };
const MEASURES = { accuracy: "Accuracy", weighted_f1: "Weighted F1", macro_f1: "Macro F1" };

function scores(report) {
  const row = ([key, name]) =>
    el("tr", el("th", { scope: "row" }, name), Object.keys(MEASURES).map((measure) => el("td", report[key][measure].toFixed(3))));
  const rare = Object.keys(report.left_out);
  return [
    el(
      "table",
      el("caption.muted", `Scores on ${report.held_out} of ${report.examples} examples, held out from training`),
      el("thead", el("tr", el("td"), Object.values(MEASURES).map((name) => el("th", { scope: "col" }, name)))),
      el("tbody", Object.entries(BASELINES).map(row)),
    ),
    rare.length > 0 && el("p.muted", `Too rare to learn: ${rare.slice(0, 10).join(", ")}${rare.length > 10 ? "…" : "."}`),
  ];
}

export default async function ({ signal }) {
  const [status, runs, list, more] = [el("div", { role: "status" }), el("ul.runs"), el("ul.label-list"), el("div")];
  const choices = el("datalist", { id: "learnable" });
  const property = el("input", { list: "learnable", placeholder: "category, room type and style", autocomplete: "off" });
  const start = el("button.primary", "Fill in");
  const doubtful = el("input", { type: "checkbox", checked: true, onchange: () => showLabels() });
  const heading = el("h2", { tabindex: -1 }, "Review");

  async function run(event) {
    event.preventDefault();
    const [step, early] = [el("p", "Starting…"), el("div")];
    const progress = ({ task, done, total }) => fill(step, el("label", `${task} `, el("progress", { value: done, max: total })));
    start.disabled = true;
    fill(status, step, early);
    try {
      const body = { learn: property.value.trim() || null };
      const { labels } = await stream("/classify", body, { progress, report: (report) => fill(early, scores(report)) }, signal);
      const told = `Predicted: ${labels.length}. Marked for review: ${labels.filter((label) => label.review).length}.`;
      fill(status, el("p", labels.length ? told : "Nothing to label: nothing lacks a label, or its prediction is up to date."));
      await reload();
    } catch (error) {
      fill(status);
      notify(error);
    } finally {
      start.disabled = false;
    }
  }

  function runEntry({ id, time, learnt, report }, index) {
    const onclick = async () => {
      await api(pathOf("classify/runs", id), { method: "DELETE" });
      fill(status, el("p", "The run was taken back. Your corrections stay."));
      await reload();
      start.focus();
    };
    const when = el("time.muted", { datetime: time }, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
    const title = el("span.name", learnt ? `Learnt “${learnt}”` : "Category, room type and style");
    return el("li.card", el("div.row", title, when, el("button", { onclick }, "Take back")), report && el("details", { open: !index }, el("summary", "Scores"), scores(report)));
  }

  function labelEntry(label) {
    const value = el("input", { value: label.value, required: true, "aria-label": `${label.property} of ${label.name}` });
    const button = el("button", "Accept");
    const state = el("span.muted", label.basis === "stated" ? "Yours" : `${Math.round(label.confidence * 100)}% sure`);
    value.oninput = () => fill(button, value.value === label.value ? "Accept" : "Correct");
    const onsubmit = async (event) => {
      event.preventDefault();
      const body = { node: label.node, property: label.property, value: value.value === label.value ? null : value.value };
      value.value = (await api("/labels", { body })).value;
      value.readOnly = true;
      fill(state, "Yours");
      const next = button.closest("li").nextElementSibling?.querySelector("input");
      button.remove();
      (next ?? heading).focus();
    };
    return el("li", el("form.row", { onsubmit }, el("span.name", label.name), el("span.muted", label.property), value, state, button));
  }

  async function showLabels(limit = PAGE) {
    const { labels, next } = await api(`/labels?limit=${limit}&review=${doubtful.checked}`, { signal });
    fill(list, labels.map(labelEntry));
    const further = next && limit < 1000 && el("button", { onclick: () => showLabels(limit + PAGE) }, "More labels");
    fill(more, labels.length ? further : el("p.muted", doubtful.checked ? "Nothing is marked for review." : "No labels yet."));
  }

  async function reload() {
    const [found] = await Promise.all([api("/classify/runs", { signal }), showLabels()]);
    fill(runs, found.runs.map(runEntry));
    fill(choices, found.properties.map((value) => el("option", { value })));
  }

  await reload();
  return el(
    "div.sheet.labels",
    el("h1", "Labels"),
    el("p.muted", "Fill in what is missing. Name a column or predicate to learn it from the nodes that have it. What is stated is never replaced."),
    el("form.row", { onsubmit: run }, el("label.row", "Property", property), choices, start),
    status,
    runs,
    el("section", { "aria-label": "Review" }, heading, el("label.row", doubtful, "Only the doubtful"), list, more),
  );
}
