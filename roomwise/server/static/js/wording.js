// Numbers and names as people read them. Quantities follow roomwise/units.py.

const INCH = 0.0254;
const FOOT = 0.3048;

const number = (value, places = 0) => value.toLocaleString("en", { maximumFractionDigits: places });

export const capital = (text) => text.replace(/^./u, (first) => first.toUpperCase());

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A colour or material in the vocabulary as a hex code; a hex code as it is. */
export function hexOf(name, { colours, materials }) {
  if (!name || name.startsWith("#")) return name;
  const said = name.toLowerCase();
  return [...colours, ...materials].find((word) => [word.id, word.label, ...word.synonyms].includes(said))?.hex;
}

function length(metres, imperial) {
  if (!imperial) return Math.abs(metres) < 0.995 ? `${number(metres * 100)} cm` : `${number(metres, 2)} m`;
  const inches = Math.round(metres / INCH);
  return inches < 48 ? `${inches} in` : `${Math.floor(inches / 12)} ft${inches % 12 ? ` ${inches % 12} in` : ""}`;
}

/** An SI value with a finding's `unit`, in "metric" or "imperial". */
export function say(value, unit, system) {
  const imperial = system === "imperial";
  if (unit === "m") return length(value, imperial);
  if (unit === "m2") return imperial ? `${number(value / FOOT ** 2)} sq ft` : `${number(value, value < 3 ? 2 : 1)} m²`;
  if (unit === "m3") return imperial ? `${number(value / FOOT ** 3, 1)} cu ft` : `${number(value, 2)} m³`;
  if (unit === "deg") return `${number(value)}°`;
  if (unit === "share") return `${number(value * 100)}%`;
  return unit ? `${number(value, Math.abs(value) < 10 ? 1 : 0)} ${unit}` : number(value, 2);
}

/** "14.3 m² · 6 pieces". A guessed area is called "about". */
export function summary({ outline, area, objects = [], basis = {}, units }) {
  const cross = ([x, y], i) => x * outline.at(i - 1)[1] - y * outline.at(i - 1)[0];
  const floor = outline ? Math.abs(outline.map(cross).reduce((a, b) => a + b)) / 2 : area;
  const about = ["assumed", "predicted"].includes(basis[outline ? "outline" : "area"]) ? "about " : "";
  return [floor && about + say(floor, "m2", units), counted(objects.length, "piece")].filter(Boolean).join(" · ");
}
