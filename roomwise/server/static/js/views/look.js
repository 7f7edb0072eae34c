// Where the eye goes in a photo or video, and how the room in it is rated.

import { stream } from "../api.js";
import { el, fill } from "../dom.js";
import { formOf, picker } from "../picker.js";
import { film } from "../video.js";
import { capital } from "../wording.js";

async function heatMap({ file, heat_map: url, moments, width, height }) {
  const caption = el("figcaption.muted", "Predicted gaze: the brighter, the more people would look there.");
  if (url.startsWith("data:video")) return el("figure", film(url, `Predicted gaze in ${file}`), caption);
  const mark = ({ x, y, attention }) =>
    el("span.spot", { style: { left: `clamp(1.5rem, ${100 * x}%, 100% - 1.5rem)`, top: `min(${100 * y}%, 100% - 2.3rem)` } }, `${Math.round(100 * attention)}%`);
  caption.append(" Each figure is the share of attention on the spot above it.");
  const picture = el("img", { src: url, alt: `Predicted gaze in ${file}` });
  return el("figure", el("div.marked", { style: { "--shape": width / height } }, picture, moments[0].spots.slice(0, 5).map(mark)), caption);
}

function walk({ label, along }) {
  const points = along.map((score, n) => `${(100 * n) / Math.max(along.length - 1, 1)},${24 * (1 - score)}`).join(" ");
  const name = `${label} runs from ${Math.min(...along).toFixed(2)} to ${Math.max(...along).toFixed(2)}`;
  const shape = { viewBox: "0 0 100 24", preserveAspectRatio: "none", role: "img", "aria-label": name };
  return el("svg:svg", shape, el("svg:line", { x2: 100, y1: 12, y2: 12 }), el("svg:polyline", { points }));
}

function table(caption, ratings) {
  const row = (rating) =>
    el(
      "tr",
      { title: capital(rating.method) },
      el("th", { scope: "row" }, capital(rating.label)),
      el("td", rating.along.length ? walk(rating) : el("meter", { value: rating.score, "aria-label": rating.label })),
      el("td", rating.score.toFixed(2)),
    );
  return ratings.length > 0 && el("table", el("caption.eyebrow", caption), el("tbody", ratings.map(row)));
}

function studied({ label, high, probability, accuracy, majority }) {
  const tested = `right for ${Math.round(100 * accuracy)}% of held-out ratings, against a baseline of ${Math.round(100 * majority)}%`;
  return { label: `${label}: ${high ? "above" : "below"}`, score: probability, along: [], method: tested };
}

function scores({ ratings, seconds, study }) {
  const of = (basis) => ratings.filter((rating) => rating.basis === basis);
  const along = seconds.length ? ` The lines follow the walk, over ${Math.round(seconds.at(-1))} seconds.` : "";
  return el(
    "div.scores",
    table("Measured, with a model's help", of("measured")),
    table("Estimates, not validated against people", of("predicted")),
    el("p.muted", `From 0 to 1; an ordinary room gets 0.5.${along}`),
    table("Your study's model: the chance of a rating above its average", study.map(studied)),
  );
}

export default function ({ signal }) {
  const results = el("div.results");
  const label = el("span", el("strong", "Drop a photo or a video, or choose one"), el("span.muted", "It isn't stored"));

  async function take([file], { status, progress }) {
    fill(results);
    const call = (path) => stream(path, formOf([file]), { progress }, signal);
    results.append(await heatMap(await call("/gaze")));
    progress({ task: "rating the room" });
    results.append(scores(await call("/rate")));
    fill(status);
  }

  const lead = el("p.muted", "See where the eye goes in a room, and how the room comes across.");
  return el("div.sheet.look", el("h1", "Look"), lead, picker(signal, { label, accept: "image/*,video/*,.heic" }, take), results);
}
