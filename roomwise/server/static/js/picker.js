// A file picker that shows the progress of what is done with the files, or why it failed.

import { el, fill, icon } from "./dom.js";
import { capital } from "./wording.js";

/**
 * Calls `take(files, {status, progress})` with the files that are chosen, or dropped anywhere on the page until `signal` aborts.
 * `label` is what the zone shows, and the other options are the input's attributes.
 */
export function picker(signal, { label, title, failed, ...attributes }, take) {
  const status = el("div.upload-status", { role: "status" });
  const input = el("input.unseen", { type: "file", ...attributes, onchange: () => start(input.files) });
  const zone = el("label.dropzone", { title }, input, icon("upload"), label);
  const progress = progressIn(status);

  async function start([...files]) {
    if (!files.length || input.disabled) return;
    progress({ task: `reading ${files.map((file) => file.name).join(", ")}` });
    input.disabled = true;
    try {
      await take(files, { status, progress });
    } catch (error) {
      fill(status, !failed && el("p.problem", error.message));
      failed?.(error);
    } finally {
      input.disabled = false;
      input.value = "";
    }
  }

  for (const type of ["dragover", "dragleave", "drop"]) {
    const handle = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") start(event.dataTransfer.files);
    };
    addEventListener(type, handle, { signal });
  }
  return el("div.adder", zone, status);
}

/** Shows each `progress` event in `status`. */
export const progressIn = (status) => ({ task, done, total }) =>
  fill(status, `${capital(task)}…`, el("progress", { "aria-label": task, max: total, value: total ? done : null }));

/** The body of an upload. */
export function formOf(files, field = "file", form = new FormData()) {
  for (const file of files) form.append(field, file);
  return form;
}
