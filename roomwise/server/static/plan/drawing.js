// The server's floor plan, in the page's colours.

import { html } from "./dom.js";

const SHEET = new URL("plan.css", import.meta.url).href;
if (![...document.querySelectorAll("link")].some((link) => link.href === SHEET)) {
  document.head.append(html("link", { rel: "stylesheet", href: SHEET }));
}

/** A picture of the whole sheet, which scales to its box. */
export function drawing(svgText) {
  const root = document.importNode(new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement, true);
  root.removeAttribute("width");
  root.removeAttribute("height");
  root.setAttribute("role", "img");
  const title = root.querySelector(":scope > title");
  root.setAttribute("aria-label", title?.textContent ?? "Floor plan");
  title?.remove();
  const floor = root.querySelector(".rw-floor")?.dataset.colour;
  if (floor) root.style.setProperty("--floor", floor);
  return root;
}
