// What is drawn over the plan: a finding, the selection, and an edit that is under way.

import { svg } from "./dom.js";
import { around, bearing, minus, plus } from "./geometry.js";
import { targetOf } from "./targets.js";

const CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];
const TURN_ICON = "M3.6 1.8A4 4 0 1 1 3 -2.7M3.6 -5v2.8h-2.8";
const coarse = matchMedia("(pointer: coarse)");

export function findingMarks(stage, scene, finding) {
  const lit = new Set(finding?.objects?.filter((id) => scene.things.has(id)));
  stage.node.classList.toggle("has-lit", lit.size > 0);
  for (const node of scene.sheet.querySelectorAll("[data-id], [data-label-for]")) {
    node.classList.toggle("is-lit", lit.has(node.dataset.id ?? node.dataset.labelFor));
  }
  const outlines = [...lit].map((id) => outline(stage, scene, id, "lit"));
  return [...outlines, finding?.line && stage.measure(finding.line, finding.label, "finding")];
}

function outline(stage, scene, key, name) {
  const [shape, node] = [targetOf(scene, key).shape, scene.things.get(key)?.node];
  if (shape || !node) return shape && stage.shape(shape, name);
  const { left, top, right, bottom } = node.getBoundingClientRect(); // in the tray
  const corners = [[left - 2, top - 2], [right + 2, top - 2], [right + 2, bottom + 2], [left - 2, bottom + 2]];
  return stage.shape(corners.map(([clientX, clientY]) => stage.toRoom({ clientX, clientY })), name);
}

/** `draft` is the edit under way, if any: the `scene` that it gives, and the `handle` being dragged. */
export function selectionMarks(stage, scene, key, draft, guided) {
  const shown = draft?.scene ?? scene;
  const target = targetOf(shown, key);
  if (!target) return [];
  const reshaped = shown.room.outline !== scene.room.outline;
  const guides = (draft || guided) && target.guides?.(draft?.handle);
  // On a small thing, handles would leave nothing to drag it by.
  const roomy = ({ needs = Infinity }) => needs / stage.pixel > (coarse.matches ? 36 : 20);
  return [
    reshaped && stage.shape(shown.outline, "ghost"),
    outline(stage, shown, key, draft ? "ghost" : "selected"),
    ...(guides || []).map((guide) => stage.measure(...guide)),
    ...(guides ? [] : (target.handles ?? []).filter(roomy).map((handle) => knob(stage, handle))),
  ];
}

function knob(stage, { name, at, outward, stalk }) {
  const [x, y] = stage.toScreen(stalk ? plus(at, stalk, 30 * stage.pixel) : at);
  const angle = outward && around(bearing(minus(stage.toScreen(plus(at, outward)), [x, y])));
  const node = svg(
    "g",
    { class: "plan-handle", "data-handle": name, transform: `translate(${x} ${y})` },
    svg("circle", { class: "reach", r: (coarse.matches ? 14 : 8) + (stalk ? 4 : 0) }),
    svg("circle", { class: "knob", r: stalk ? 9 : 4.5 }),
    stalk && svg("path", { d: TURN_ICON }),
  );
  if (outward) node.style.setProperty("--cursor", CURSORS[Math.round(angle / 45) % 4]);
  return node;
}

const framed = ({ at, yaw }) => `translate(${at.join(" ")}) rotate(${yaw})`;

/** Moves the drawn things to where a draft has them, or back without one. */
export function moveThings(scene, draft) {
  const room = scene.sheet.querySelector(".rw-room");
  room.querySelector(".plan-carried")?.remove();
  const stale = new Set();
  for (const { id, node, box, opening } of scene.things.values()) {
    const to = draft?.changes.some((change) => change.target === id) && draft.scene.things.get(id).box;
    node?.removeAttribute("transform");
    if (!to) continue;
    stale.add(id);
    if (box) {
      const stretch = [0, 1].map((i) => (box.size[i] ? to.size[i] / box.size[i] : 1));
      node.setAttribute("transform", `${framed(to)} scale(${stretch}) rotate(${-box.yaw}) translate(${minus([0, 0], box.at)})`);
    } else if (!opening) {
      const symbol = node.querySelector(":scope > g > g").cloneNode(true);
      room.append(svg("g", { class: "rw-object plan-carried", transform: framed(to) }, symbol));
    }
  }
  for (const node of scene.sheet.querySelectorAll("[data-label-for], .rw-unplaced")) {
    node.classList.toggle("is-stale", stale.has(node.dataset.labelFor ?? node.dataset.id));
  }
}
