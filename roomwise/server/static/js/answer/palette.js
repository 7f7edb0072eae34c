// Colours as swatches, and on the hue wheel.

import { el } from "../dom.js";
import { say } from "../wording.js";

const MOST = 8;

const chip = (hex) => el("span.swatch", { style: { "background-color": hex } });

function saturation(hex) {
  const channels = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return 1 - Math.min(...channels) / (Math.max(...channels) || 1);
}

/** Red is at the top and hues run clockwise. Stronger colours lie further out, and greys at the centre. */
function wheel(colours) {
  const dot = ({ hex, hue }) => {
    const reach = hue == null ? 0 : 12 + 26 * saturation(hex);
    const angle = ((hue ?? 0) * Math.PI) / 180;
    const [x, y] = [reach * Math.sin(angle), -reach * Math.cos(angle)];
    return [el("svg:path", { d: `M0 0L${x} ${y}` }), el("svg:circle", { cx: x, cy: y, r: 5.5, fill: hex })];
  };
  const hues = colours.map(({ name, hue }) => `${name} ${hue == null ? "at the centre" : say(hue, "deg")}`);
  const dots = colours.map(dot).reverse();
  const layers = [0, 1].map((layer) => dots.map((parts) => parts[layer]));
  const label = `Hue wheel: ${hues.join(", ")}`;
  return el("div.wheel", { role: "img", "aria-label": label }, el("svg:svg", { viewBox: "-50 -50 100 100" }, layers));
}

export const swatches = (colours) =>
  el("ul.swatches", colours.slice(0, MOST).map(({ hex, name, of }) => el("li", { title: `${of}, ${hex}` }, chip(hex), name)));

export function palette(all) {
  const colours = all.slice(0, MOST);
  const entry = ({ hex, name, of, share }) => {
    const about = [of === name ? hex : of, share && say(share, "share")].filter(Boolean).join(" · ");
    return el("li", { title: hex }, chip(hex), el("span", name, el("small.muted", about)));
  };
  return el("div.palette", wheel(colours), el("ul", colours.map(entry)));
}
