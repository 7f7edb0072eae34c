// Search, the drawing, and the chosen node's details.

import { api } from "../api.js";
import { el, fill } from "../dom.js";
import { amend, href } from "../route.js";
import { createCanvas, tone } from "./canvas.js";

const PAGE = 12;
const CROWDED = 150; // past this many nodes, the drawing starts afresh
const TYPING_MS = 200;

const swatch = (type) => el("span.swatch", { style: tone(type) });

export async function explorer(first, signal) {
  const get = (path, parameters) => api(`/graph/${path}?${new URLSearchParams(parameters)}`, { signal });
  const canvas = createCanvas(open);
  const details = el("section.graph-details", { "aria-label": "Details" });
  const legend = el("ul.graph-legend", { "aria-label": "Key" });
  const matches = el("div.chips", { role: "group", "aria-label": "Matches" });
  const status = el("p.muted", { role: "status" });
  const latest = { search: 0, open: 0 }; // a slow reply must not replace a later one
  let typing;

  async function open(id, { afresh = false, known = [], offset = 0 } = {}) {
    const turn = ++latest.open;
    const around = await get("neighbours", { node: id, limit: PAGE, offset });
    if (turn !== latest.open) return;
    around.links.unshift(...known);
    if (afresh || canvas.nodes.size > CROWDED) canvas.clear();
    canvas.show(around);
    const types = new Set([...canvas.nodes.values()].map((node) => node.type));
    fill(legend, [...types].map((type) => el("li", swatch(type), type)));
    describe(around, () => open(id, { known: around.links, offset: offset + PAGE }));
    amend({ node: id });
  }

  function describe({ node, properties, links, more }, onclick) {
    const hadFocus = details.contains(document.activeElement);
    const heading = el("h2", { tabindex: -1 }, node.label);
    const link = ({ node: other, relations, outgoing }) =>
      el(
        "li",
        el(
          "button.quiet",
          { onclick: () => open(other.id) },
          swatch(other.type),
          el("span", other.label),
          el("span.muted", outgoing ? `${relations.join(", ")} →` : `← ${relations.join(", ")}`),
        ),
      );
    const facts = Object.entries(properties).filter(([, value]) => value !== node.label);
    fill(
      details,
      el("div", el("p.eyebrow", swatch(node.type), node.type), heading),
      node.room && el("a", { href: href({ view: "chat", room: node.room }) }, node.type === "room" ? "Open this room" : "Open its room"),
      facts.length > 0 && el("dl", facts.map(([name, value]) => [el("dt.muted", name), el("dd", value)])),
      links.length > 0 && el("div", el("h3.eyebrow", "Links"), el("ul", links.map(link))),
      more && el("button", { onclick }, "More links"),
      el("code.muted", node.id),
    );
    if (details.dataset.node !== node.id) details.scrollTop = 0;
    details.dataset.node = node.id;
    if (hadFocus) heading.focus({ preventScroll: true });
  }

  async function search(text) {
    const turn = ++latest.search;
    const { nodes } = await get("nodes", { text, limit: 10 });
    if (turn !== latest.search) return [];
    const match = ({ id, label, type }) =>
      el("button", { type: "button", title: label, onclick: () => open(id, { afresh: true }) }, swatch(type), el("span", label), el("span.muted", type));
    fill(matches, nodes.map(match));
    fill(status, !nodes.length && text.trim() && `Nothing is called “${text}”.`);
    return nodes;
  }

  const input = el("input", {
    type: "search",
    maxlength: 200,
    "aria-label": "Search the graph",
    placeholder: "Search rooms, furniture, materials, products…",
    oninput() {
      clearTimeout(typing);
      typing = setTimeout(() => search(input.value), TYPING_MS);
    },
  });
  async function onsubmit(event) {
    event.preventDefault();
    clearTimeout(typing);
    const [best] = await search(input.value);
    if (best) await open(best.id, { afresh: true });
  }

  const [room] = await search("");
  const fallback = room?.id ?? "urn:roomwise:kind:seating";
  await open(first ?? fallback).catch((error) => (error.status === 404 ? open(fallback) : Promise.reject(error)));

  const tool = (text, label, onclick) => el("button", { "aria-label": label, title: label, onclick }, text);
  const tools = el(
    "div.graph-tools",
    tool("+", "Zoom in", () => canvas.zoom(1.3)),
    tool("−", "Zoom out", () => canvas.zoom(1 / 1.3)),
    tool("Fit", "Fit everything", () => canvas.fit()),
  );
  return [
    el("form.graph-search", { role: "search", onsubmit }, input, matches, status),
    el("div.card.graph-explorer", el("div.graph-stage", canvas.svg, tools, legend), details),
    el("p.muted", "Choose a node to open its links. Drag to move about; arrow keys go from node to node."),
  ];
}
