// Where the visitor is, kept in the address: #view=chat&room=ID&chat=ID.

export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const href = (to) => `#${new URLSearchParams(Object.entries(to).filter(([, value]) => value))}`;

/** Opens a view. `extra` is handed to it once, and isn't kept in the address. */
export function go(to, extra = {}) {
  history.pushState(null, "", href(to));
  dispatchEvent(new CustomEvent("visit", { detail: extra }));
}

/** Notes something in the address, with no new step for Back and no redrawing. */
export function amend(changes) {
  history.replaceState(null, "", href({ ...place(), ...changes }));
  dispatchEvent(new Event("amend"));
}
