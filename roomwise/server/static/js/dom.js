// Builds elements. A string child becomes a text node, so no text is ever read as markup.

const SVG = "http://www.w3.org/2000/svg";

/** `el("p.lead", {onclick, title}, ...children)`. The attributes are optional; write "svg:circle" for SVG. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = tag.startsWith("svg:") ? document.createElementNS(SVG, tag.slice(4)) : document.createElement(tag);
  for (const [name, value] of Object.entries(children[0]?.constructor === Object ? children.shift() : {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) node.style.setProperty(...pair);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return fill(node, children);
}

/** Replaces a node's children. Arrays are flattened; null, false and "" are left out. */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const ICONS = {
  send: "M12 19V5M6 11l6-6 6 6",
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 14 5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  upload: "M12 15V4M7 9l5-5 5 5M4 15v5h16v-5",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6 6 18",
  edit: "m4 20 1-4L16 5l3 3L8 19zM14 7l3 3",
  positive: "m6 12.5 4 4 8-9",
  neutral: "M6 13c2-4 4-3 6-1s4 3 6-1",
  negative: "M12 6v7M12 17.5v.5",
  missing: "M9 9a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18v.2",
};

export const icon = (name) =>
  el("svg:svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, el("svg:path", { d: ICONS[name] }));

export const iconButton = (name, label, onclick) =>
  el("button.quiet.square", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
