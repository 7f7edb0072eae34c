// Draws nodes and links, and lets them be panned, zoomed, dragged and chosen.

import { el, fill } from "../dom.js";
import { seed, settle } from "./layout.js";

const TONES = { room: 1, element: 2, kind: 3, "room type": 3, product: 4, material: 5, colour: 5, style: 5 };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CAPTIONED = 10; // with more links than this, their words would cover the nodes
const LEGIBLE = 0.75; // zoomed out further, labels can't be read

export const tone = (type) => ({ "--tone": `var(--tone-${TONES[type] ?? 6})` });
const short = (text) => (text.length > 18 ? `${text.slice(0, 17).trimEnd()}…` : text);

export function createCanvas(choose) {
  const nodes = new Map();
  const edges = new Map();
  const [lines, dots] = [el("svg:g", { "aria-hidden": "true" }), el("svg:g")];
  const world = el("svg:g", lines, dots);
  const head = { id: "graph-arrow", viewBox: "0 -4 8 8", refX: 25, markerWidth: 8, markerHeight: 8 };
  const marker = el("svg:marker", { ...head, markerUnits: "userSpaceOnUse", orient: "auto" }, el("svg:path", { d: "M0-3.5 8 0 0 3.5z" }));
  const svg = el("svg:svg.graph-canvas", { role: "group", "aria-label": "Nodes and their links" }, marker, world);
  const view = { x: 0, y: 0, scale: 1 };
  let chosen, drag;

  function look(changes) {
    const { x, y, scale } = Object.assign(view, changes);
    world.setAttribute("transform", `translate(${svg.clientWidth / 2} ${svg.clientHeight / 2}) scale(${scale}) translate(${-x} ${-y})`);
  }

  /** Shows everything; or, where that would be smaller than `least`, what is round the chosen node. */
  function fit(least = 0.1) {
    if (!nodes.size || !svg.clientWidth) return;
    const [[x, width], [y, height]] = ["x", "y"].map((axis) => {
      const values = [...nodes.values()].map((node) => node[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return [(low + high) / 2, high - low];
    });
    const scale = Math.min(1.25, svg.clientWidth / (width + 120), svg.clientHeight / (height + 130));
    look(scale >= least || !chosen ? { x, y, scale } : { x: chosen.x, y: chosen.y, scale: least });
  }

  function place() {
    for (const node of nodes.values()) node.shape.setAttribute("transform", `translate(${node.x} ${node.y})`);
    for (const { from, to, shape } of edges.values()) {
      const [line, label] = shape.children;
      const slope = (Math.atan((to.y - from.y) / (to.x - from.x || 1e-9)) * 180) / Math.PI;
      line.setAttribute("d", `M${from.x} ${from.y}L${to.x} ${to.y}`);
      label.setAttribute("transform", `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2}) rotate(${slope})`);
    }
  }

  function step(node, [dx, dy]) {
    const cost = (other) => {
      const [x, y] = [other.x - node.x, other.y - node.y];
      return x * dx + y * dy > 0 ? x * dx + y * dy + 2 * Math.abs(x * dy - y * dx) : Infinity;
    };
    const next = [...nodes.values()].reduce((best, other) => (cost(other) < cost(best) ? other : best), node);
    next.shape.focus({ preventScroll: true });
    const outside = (axis, size) => Math.abs(next[axis] - view[axis]) * view.scale > size / 2 - 40;
    if (outside("x", svg.clientWidth) || outside("y", svg.clientHeight)) look({ x: next.x, y: next.y });
  }

  function add(given) {
    const node = { ...given, x: 0, y: 0 };
    const onkeydown = (event) => {
      if (event.key in ARROWS) step(node, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") choose(node.id);
      else return;
      event.preventDefault();
    };
    const onclick = () => drag?.moved || choose(node.id);
    const name = `${node.label}, ${node.type}`;
    node.shape = el(
      "svg:g.node",
      { role: "button", tabindex: -1, "aria-label": name, style: tone(node.type), onkeydown, onclick },
      el("svg:title", name),
      el("svg:circle.halo", { r: 22 }),
      el("svg:circle.dot", { r: node.type === "room" ? 15 : 11 }),
      el("svg:text", { y: 30 }, short(node.label)),
    );
    nodes.set(node.id, node);
    dots.append(node.shape);
    return node;
  }

  /** Adds a node's neighbours to the drawing, and marks it as the chosen one. */
  function show({ node: given, links }) {
    const before = nodes.size + edges.size;
    chosen = nodes.get(given.id) ?? add(given);
    const others = [...nodes.values()];
    const newcomers = [];
    for (const { node, outgoing, relations } of links) {
      if (!nodes.has(node.id)) newcomers.push(add(node));
      const [from, to] = outgoing ? [chosen, nodes.get(node.id)] : [nodes.get(node.id), chosen];
      const key = [from.id, to.id].sort().join(" ");
      if (from === to || edges.has(key)) continue;
      const shape = el("svg:g.edge", el("svg:path"), el("svg:text", { y: -4 }, short(relations.join(", "))));
      edges.set(key, { from, to, shape });
      lines.append(shape);
    }
    for (const node of nodes.values()) {
      node.shape.setAttribute("aria-pressed", node === chosen);
      node.shape.setAttribute("tabindex", node === chosen ? 0 : -1);
    }
    for (const { from, to, shape } of edges.values()) shape.classList.toggle("near", from === chosen || to === chosen);
    chosen.shape.classList.add("opened");
    svg.classList.toggle("busy", links.length > CAPTIONED);
    if (nodes.size + edges.size > before) {
      seed(chosen, newcomers, others);
      const aspect = svg.clientWidth / svg.clientHeight || (innerWidth < 700 ? 0.8 : 1.3);
      settle([...nodes.values()], [...edges.values()], Math.min(Math.max(aspect, 0.6), 1.5));
      place();
    }
    fit(LEGIBLE);
  }

  function clear() {
    nodes.clear();
    edges.clear();
    fill(lines);
    fill(dots);
  }

  const zoom = (by) => look({ scale: Math.min(Math.max(view.scale * by, 0.1), 3) });

  svg.onpointerdown = (event) => {
    const node = [...nodes.values()].find((node) => node.shape.contains(event.target));
    drag = { node, x: event.clientX, y: event.clientY, moved: false };
  };
  svg.onpointermove = (event) => {
    if (!drag || !event.buttons || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moved && Math.hypot(dx, dy) < 5) return;
    svg.setPointerCapture(event.pointerId);
    const { node } = Object.assign(drag, { x: event.clientX, y: event.clientY, moved: true });
    if (!node) return look({ x: view.x - dx / view.scale, y: view.y - dy / view.scale });
    Object.assign(node, { x: node.x + dx / view.scale, y: node.y + dy / view.scale, pinned: true });
    place();
  };
  svg.onpointerup = svg.onpointercancel = () => setTimeout(() => (drag = null)); // after the click that follows
  svg.onwheel = (event) => {
    if (!event.ctrlKey) return; // a plain wheel scrolls the page
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 300));
  };
  new ResizeObserver(() => fit(LEGIBLE)).observe(svg);

  return { svg, nodes, show, clear, zoom, fit };
}
