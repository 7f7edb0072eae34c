// Adding things, and zooming.

import { createCatalogue } from "./catalogue.js";
import { button, html, svg } from "./dom.js";
import { addItem } from "./furniture.js";
import { addOpening } from "./openings.js";

const OPENINGS = ["door", "window", "opening"];

const icon = (d) => svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d }));
const PLUS = "M8 3v10M3 8h10";

export function createToolbar(stage, editor, vocabulary) {
  function add(kind) {
    stage.node.focus({ preventScroll: true });
    editor.edit((_, scene) => (OPENINGS.includes(kind.id) ? addOpening(scene, kind.id) : addItem(scene, kind)), "room");
  }

  const catalogue = createCatalogue(vocabulary.kinds, {
    lengths: () => editor.scene.lengths,
    onPick: add,
    onClose: () => (close(), browse.focus()),
  });

  function close() {
    catalogue.node.hidden = true;
    browse.setAttribute("aria-expanded", "false");
  }

  function toggle() {
    if (!catalogue.node.hidden) return close();
    catalogue.open();
    browse.setAttribute("aria-expanded", "true");
  }

  const browse = button([icon(PLUS), "Furniture"], toggle, { "aria-label": "Add furniture", "aria-expanded": "false" });
  catalogue.node.addEventListener("focusout", ({ relatedTarget }) => relatedTarget !== browse && close());
  const opening = (id, text, d) =>
    button([icon(d), html("span", { class: "optional" }, text)], () => add({ id }), { "aria-label": `Add a ${id}` });
  const zoom = (label, d, times) => button(icon(d), () => stage.zoom(times), { "aria-label": label, title: label });
  return html(
    "div",
    { class: "plan-tools", role: "group", "aria-label": "Plan tools" },
    browse,
    catalogue.node,
    opening("door", "Door", "M1 13h3V4a9 9 0 0 1 9 9h2"),
    opening("window", "Window", "M2.5 2.5h11v11h-11zM8 2.5v11M2.5 8h11"),
    html("div", { class: "plan-zoom" }, zoom("Zoom out", "M3 8h10", 1 / 1.4), zoom("Zoom in", PLUS, 1.4)),
  );
}
