// What the inspector can show. A field's `set` takes the new value and gives the changes.

import { basisOf, set, stating } from "./scene.js";

/** A field that is one fact of a part. `make` turns a value into changes, where that takes more than setting it. */
export function fact(part, target, name, label, type, more = {}) {
  const { make = (value) => [set(target, { [name]: value })], ...rest } = more;
  return { label, type, value: part[name], set: make, ...guess(part, target, name), ...rest };
}

/** Lets a person vouch for a value that was assumed or predicted. */
export function guess(part, target, ...names) {
  const basis = names.map((name) => basisOf(part, name)).find((known) => known === "assumed" || known === "predicted");
  return basis && { basis, confirm: () => [set(target, stating(part, ...names))] };
}

export const action = (label, make, tone = "") => ({ label, type: "action", set: make, tone });

export const hint = (label) => ({ label, type: "hint" });
