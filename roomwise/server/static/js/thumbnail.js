// A sketch of a room file for a card. It needs no call, so it serves rooms that aren't stored too.

import { el } from "./dom.js";
import { picture } from "./photo.js";
import { capital, hexOf, summary } from "./wording.js";

function sketch({ outline, objects = [], openings = [], floor_color }, words) {
  if (!outline) return el("span.muted", "No outline yet");
  const [xs, ys] = [0, 1].map((axis) => outline.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const box = [left - 0.2, -top - 0.2, Math.max(...xs) - left + 0.4, top - Math.min(...ys) + 0.4];
  const piece = ({ center: [x, y], size: [width, height], yaw = 0, color, material }) =>
    el("svg:rect", {
      ...{ x: -width / 2, y: -height / 2, width, height, rx: 0.05 },
      transform: `translate(${x} ${y}) rotate(${yaw})`,
      fill: hexOf(color ?? material, words) ?? "#cfc5b5",
    });
  const placed = objects.filter((one) => one.center && one.size).sort((a, b) => a.center[2] - b.center[2]);
  const parts = [
    el("svg:polygon.floor", { points: outline.join(" "), fill: hexOf(floor_color, words) ?? "#c4a06a" }),
    placed.map(piece),
    el("svg:polygon.walls", { points: outline.join(" ") }),
    openings.map(({ kind, start, end }) => start && el("svg:path.gap", { class: kind, d: `M${start}L${end}` })),
  ];
  return el("svg:svg", { viewBox: box.join(" "), "aria-hidden": "true" }, el("svg:g", { transform: "scale(1 -1)" }, parts));
}

/** What goes in a room's card. */
export const thumbnail = (file, words) => [
  el("span.sketch", file.id && file.photos ? picture(file, file.photos[0]) : sketch(file, words)),
  el("strong", capital(file.name)),
  el("span.muted", [file.project, summary(file)].filter(Boolean).join(" · ")),
];
