// Finds signs, learns a design from its artwork, and compares two designs.

import { api, stream } from "../api.js";
import { el, fill } from "../dom.js";
import { formOf, picker, progressIn } from "../picker.js";
import { film } from "../video.js";
import { counted } from "../wording.js";

const spoken = (meaning) => meaning.replaceAll("_", " ");
const field = (label, control) => el("label", el("span.muted", label), control);
const tick = (name, label) => el("label.row", el("input", { type: "checkbox", name, value: "true" }), label);
const files = (name, attributes) => el("input", { type: "file", name, ...attributes });
const quick = () => tick("quick", "Quick and rough");

function table([header, ...rows]) {
  const row = ([first, ...rest]) => el("tr", el("th", { scope: "row" }, first), rest.map((cell) => el("td", cell)));
  const head = el("thead", el("tr", header.map((cell) => el("th", { scope: "col" }, cell))));
  return el("div.scroll", { tabindex: 0 }, el("table", head, el("tbody", rows.map(row))));
}

function found({ file, signs, kept, annotated }) {
  if (!signs.length) return el("p", `No signs were found in ${file}.`);
  const [label, isVideo] = [`The signs in ${file}`, annotated.startsWith("data:video")];
  const when = ({ start, end }) => (isVideo ? [`${start.toFixed(1)} to ${end.toFixed(1)} s`] : []);
  const rows = signs.map((sign) => [spoken(sign.label), `${Math.round(100 * sign.confidence)}%`, ...when(sign)]);
  return el(
    "div.pair",
    isVideo ? film(annotated, label) : el("img", { src: annotated, alt: label }),
    el(
      "div",
      table([["Sign", "Confidence", ...(isVideo ? ["In view"] : [])], ...rows]),
      kept && el("p.muted", `Kept as “${kept}”. In the chat, try “is the exit easy to spot?”`),
    ),
  );
}

function learnt({ name, faces, checks, left_out: leftOut }) {
  const rows = faces.map(({ meaning, contrast }) => [spoken(meaning), contrast ? `${contrast.toFixed(1)}:1` : "no plate"]);
  const check = ({ text, source, polarity }) => el(polarity === "negative" ? "li.problem" : "li", `${text} `, el("span.muted", source));
  return [
    el("p", `Learnt “${name}”, with ${counted(faces.length, "sign")}.`),
    table([["Meaning", "Contrast"], ...rows]),
    el("ul", checks.map(check)),
    leftOut.length > 0 && el("p.muted", `Left out: ${leftOut.join(", ")}`),
  ];
}

function compared({ verdict, table: rows, notes, plots, videos, report, trials }) {
  const href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
  const figure = (caption, shown) => el("figure", el("figcaption.muted", caption), shown);
  return [
    el("p.verdict", verdict),
    table(rows),
    notes.map((note) => el("p", note)),
    el("p", el("a", { href, download: "signs-report.html" }, "Save the full report")),
    Object.entries(plots).map(([caption, src]) => figure(caption, el("img", { src, alt: caption }))),
    el("div.pair", trials.map(({ design }, n) => figure(design, film(videos[n], `The walk past ${design}`)))),
    el("p.muted", "Green: right and sure. Amber: right, but not yet sure. Red: taken for another sign. Grey: missed."),
  ];
}

const section = (title, lead, ...children) => el("section", { "aria-label": title }, el("h2", title), el("p.muted", lead), children);

/** A form that posts its fields to `path`, with its progress and then `show(reply)` under it. */
function task(signal, path, action, controls, show) {
  const [status, results] = [el("div.upload-status", { role: "status" }), el("div.results")];
  const button = el("button.primary", action);
  const progress = progressIn(status);

  async function onsubmit(event) {
    event.preventDefault();
    const body = new FormData();
    for (const [name, value] of new FormData(event.target)) if (value.name !== "") body.append(name, value); // no file was chosen
    button.disabled = true;
    progress({ task: "starting" });
    fill(results);
    try {
      fill(results, await show(await stream(path, body, { progress }, signal)));
      fill(status);
    } catch (error) {
      fill(status, el("p.problem", error.message));
    } finally {
      button.disabled = false;
    }
  }

  return [el("form", { onsubmit }, el("div.fields", controls), el("div.row", button, quick())), status, results];
}

export default async function ({ signal }) {
  const [design, a, b] = ["design", "a", "b"].map((name) => el("select", { name, required: name !== "design" }));

  async function list() {
    const { designs } = await api("/signs/designs");
    const options = (chosen) => designs.map((name) => el("option", { value: name, selected: name === chosen }, name));
    fill(design, el("option", { value: "" }, "The usual signs"), options(design.value));
    fill(a, options(designs[1]));
    fill(b, options(designs[0]));
  }

  const seen = el("div.results");
  const options = el("form.fields", field("Look for", design), tick("keep", "Keep a video's results, for questions"));
  const label = el("strong", "Drop a photo or a video, or choose one");
  const zone = picker(signal, { label, accept: "image/*,video/*,.heic" }, async ([file], { status, progress }) => {
    fill(seen);
    fill(seen, found(await stream("/signs/find", formOf([file], "file", new FormData(options)), { progress }, signal)));
    fill(status);
  });

  const length = (name, placeholder) => el("input", { name, placeholder });
  const learning = [
    field("Name", el("input", { name: "name", required: true, maxlength: 80 })),
    field("Artwork", files("file", { multiple: true, required: true })),
    field("Photos of the place (optional)", files("photo", { multiple: true })),
    field("Letter height (optional)", length("letter_height", "50 mm")),
    field("Mounting height (optional)", length("mounting_height", "2.2 m")),
    field("Viewing distance (optional)", length("viewing_distance", "6 m")),
  ];
  const comparing = [
    field("Design A", a),
    field("Design B", b),
    field("Video of A (optional)", files("file", { accept: "video/*" })),
    field("Video of B (optional)", files("file", { accept: "video/*" })),
  ];

  await list();
  return el(
    "div.sheet.signs",
    el("h1", "Signs"),
    section("Find signs", "Exits, toilets, lifts and other usual signs, or those of a design that you have taught.", options, zone, seen),
    section(
      "Learn a design",
      "Give an SVG or PNG for each meaning, named after it, such as exit.svg. It takes a few minutes.",
      task(signal, "/signs/designs", "Learn", learning, (reply) => list().then(() => learnt(reply))),
    ),
    section(
      "Compare two designs",
      "Which of two learnt designs is noticed sooner and confused less? With no video, both get the same simulated walk.",
      task(signal, "/signs/compare", "Compare", comparing, compared),
    ),
  );
}
