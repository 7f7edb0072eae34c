// The box that a message is typed in. Enter sends it; Shift+Enter starts a line.

import { el, icon } from "./dom.js";

/** `send(text)` returns false if it can't take the message yet, which then stays in the box. */
export function composer(placeholder, send) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    input.form.requestSubmit();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim() && send(input.value.trim()) !== false) input.value = "";
  };
  const input = el("textarea", { "aria-label": "Message", rows: 1, enterkeyhint: "send", placeholder, onkeydown });
  return el("form.composer.card", { onsubmit }, input, el("button.primary.square", { "aria-label": "Send" }, icon("send")));
}

export const chips = (texts, send) =>
  el("div.chips", texts.map((text) => el("button", { onclick: () => send(text) }, text)));
