// Says what was guessed in reading a scan, and asks for what is known better.

import { dialog } from "./dialogs.js";
import { el } from "./dom.js";

const AXES = ["x", "y", "z", "-x", "-y", "-z"].map((axis) => [axis, axis]);
const UNITS = Object.entries({ m: "Metres", cm: "Centimetres", mm: "Millimetres", ft: "Feet", in: "Inches" });

export const isScan = (file) => /\.(ply|pcd|obj|stl|glb|gltf)$/i.test(file.name);

export const guessesOf = (rooms) => [...new Set(rooms.flatMap((room) => room.guesses ?? []).map(({ text }) => text))];

const choice = (options) =>
  el("select", [["", "Guess"], ...options].map(([value, label]) => el("option", { value }, label)));

/** Gives the form fields to read the scan again with, or nothing to leave it as it is. */
export async function correct(title, sentences, given) {
  const up = choice(AXES);
  const units = choice(UNITS);
  const height = el("input", { type: "number", min: 1, max: 30, step: "any" });
  const fields = { up, scan_units: units, scan_height: height };
  for (const [name, field] of Object.entries(fields)) field.value = given[name] ?? "";
  units.onchange = () => (height.value = "");
  height.oninput = () => (units.value = "");
  const content = [
    sentences.map((sentence) => el("p.muted", sentence)),
    el("label", "Up axis", up),
    el("label", "Units", units),
    el("label", "Or the walls' real height, in metres", height),
  ];
  if (!(await dialog(title, content, el("button.primary", { value: "yes" }, "Continue")))) return undefined;
  const hints = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
  return Object.keys(hints).some((name) => hints[name] !== (given[name] ?? "")) ? hints : undefined;
}
