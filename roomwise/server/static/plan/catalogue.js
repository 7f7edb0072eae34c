// Finds a kind of furniture to add.

import { capital, html, uniqueId } from "./dom.js";

const SHOWN = 8;
const COMMON = ["sofa", "armchair", "double-bed", "desk", "dining-table", "wardrobe", "rug", "floor-lamp"];

/** Names that are the query come first, then those that start with it, have a word that does, or hold it. */
function search(kinds, text) {
  if (!text) return kinds.filter(({ id }) => COMMON.includes(id));
  const query = text.toLowerCase();
  const tests = [(n) => n === query, (n) => n.startsWith(query), (n) => n.includes(` ${query}`), (n) => n.includes(query)];
  const rank = (name) => tests.findIndex((test) => test(name.toLowerCase())) + 1 || Infinity;
  const ranked = kinds
    .map((kind) => ({ kind, rank: Math.min(rank(kind.label), ...kind.synonyms.map((name) => 1.4 * rank(name) + 0.5)) }))
    .filter((found) => found.rank < Infinity)
    .sort((a, b) => a.rank - b.rank || a.kind.label.length - b.kind.label.length);
  const found = ranked.slice(0, SHOWN).map(({ kind }) => kind);
  return ranked[0]?.rank < 2 ? found : [...found, { label: text }];
}

export function createCatalogue(kinds, { lengths, onPick, onClose }) {
  const list = html("ul", { id: uniqueId(), role: "listbox", "aria-label": "Furniture" });
  const input = html("input", {
    ...{ type: "text", role: "combobox", autocomplete: "off", placeholder: "Sofa, bookcase, pendant lamp…" },
    ...{ "aria-label": "Search furniture", "aria-expanded": "true", "aria-controls": list.id },
  });
  const node = html("div", { class: "plan-catalogue", hidden: true }, input, list);
  let found = [];
  let active = 0;

  function render() {
    found = search(kinds, input.value.trim());
    const option = (kind, index) =>
      html(
        "li",
        { id: `${list.id}-${index}`, role: "option", "aria-selected": String(index === active), onclick: () => onPick(kind) },
        kind.size ? capital(kind.label) : `Add “${kind.label}”`,
        html("small", {}, kind.size?.slice(0, 2).map((side) => lengths().write(side)).join(" × ") ?? "your own"),
      );
    list.replaceChildren(...found.map(option));
    input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
  }

  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps focus in the search box
  input.addEventListener("input", () => ((active = 0), render()));
  input.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (way) (active = (active + way + found.length) % found.length), render();
    else if (event.key === "Enter") onPick(found[active]);
    else if (event.key === "Escape") onClose();
    else return;
    event.preventDefault();
  });

  return {
    node,
    open() {
      [input.value, active, node.hidden] = ["", 0, false];
      render();
      input.focus();
    },
  };
}
