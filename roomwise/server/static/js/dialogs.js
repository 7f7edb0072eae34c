// Notices, and questions that need an answer before anything else.

import { el, fill, iconButton } from "./dom.js";

const NOTICE_MS = 6000;

/** Shows a sentence for a while, or an error until it is dismissed. */
export function notify(message) {
  if (message.name === "AbortError") return;
  const failed = message instanceof Error;
  const close = iconButton("close", "Dismiss", () => notice.remove());
  const notice = el("div.notice", el("p", failed ? message.message : message), close);
  fill(document.querySelector(".notices"), notice);
  if (!failed) setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Gives the `value` of the button that closed it, or "" if it was cancelled. */
export function dialog(title, content, action) {
  const cancel = el("button", { type: "button", onclick: () => box.close() }, "Cancel");
  const form = el("form", { method: "dialog" }, el("h2", title), content, el("div.row", cancel, action));
  const box = el("dialog.card", { "aria-label": title }, form);
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue);
    };
  });
}

export const confirmDelete = (name, consequence) =>
  dialog(`Delete “${name}”?`, el("p.muted", consequence), el("button.danger", { value: "yes" }, "Delete"));

export async function askToken(refused) {
  const input = el("input", { type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const why = refused ? "That token wasn't accepted." : "Whoever runs this server has it. It is kept until this tab closes.";
  const content = [el("p.muted", why), el("label", "Token", input)];
  return (await dialog("Enter the token", content, el("button.primary", { value: "yes" }, "Continue"))) && input.value.trim();
}
