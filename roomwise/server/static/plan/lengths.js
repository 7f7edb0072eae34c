// Lengths as people write them.

const INCH = 0.0254;
const UNITS = [
  [/^(mm|millimet(re|er)s?)$/, 0.001],
  [/^(cm|centimet(re|er)s?)$/, 0.01],
  [/^(m|met(re|er)s?)$/, 1],
  [/^(in|inch|inches|''|["″”])$/, INCH],
  [/^(ft|foot|feet|['′’])$/, 12 * INCH],
];
const TERM = /(\d+\/\d+|\d*\.?\d+)\s*([^\d\s.-]*)\s*/g;

const short = (value, places) => String(Number(value.toFixed(places)));

export function lengthsIn(system) {
  const imperial = system === "imperial";
  return {
    /** What a drag snaps to, and a careful one. */
    step: imperial ? INCH : 0.05,
    fine: imperial ? INCH / 2 : 0.01,
    /** `large` lengths, a room's, are in metres or feet; the rest are in centimetres or inches. */
    write(metres, large = false) {
      if (!imperial) return large ? `${short(metres, 2)} m` : `${short(metres * 100, 0)} cm`;
      const inches = Math.round((metres / INCH) * 2) / 2;
      if (!large || inches < 12) return `${inches} in`;
      return `${Math.floor(inches / 12)} ft ${inches % 12} in`.replace(" 0 in", "");
    },
    /** Metres, or NaN. A bare number is in the unit that `write` uses. */
    read(text, large = false) {
      const words = text.trim().toLowerCase().replace(/,(?=\d{3}\s*mm)/, "").replaceAll(",", ".");
      if (!words || words.replace(TERM, "")) return NaN;
      let bare = imperial ? (large ? 12 * INCH : INCH) : large ? 1 : 0.01;
      let metres = 0;
      for (const [, number, name] of words.matchAll(TERM)) {
        const unit = name ? UNITS.find(([pattern]) => pattern.test(name))?.[1] : bare;
        const [above, below = 1] = number.split("/");
        metres += (above / below) * unit;
        bare = unit === 1 ? 0.01 : unit === 12 * INCH ? INCH : unit; // as in 5'6 and 1 m 20
      }
      return Number.isFinite(metres) ? metres : NaN;
    },
    example: imperial ? "30 in or 5 ft 6 in" : "85 cm or 1.2 m",
  };
}
