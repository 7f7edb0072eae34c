// Stores files, and opens the room that they hold.

import { stream, vocabulary } from "./api.js";
import { dialog, notify } from "./dialogs.js";
import { el, fill, icon } from "./dom.js";
import { go } from "./route.js";
import { thumbnail } from "./thumbnail.js";
import { capital } from "./wording.js";

async function choose(rooms) {
  if (rooms.length === 1) return rooms[0].id;
  const words = await vocabulary();
  const cards = rooms.map((room) => el("button.card.room-card", { value: room.id }, thumbnail(room, words)));
  const kept = el("p.muted", `All ${rooms.length} are now in your library.`);
  return dialog("Which room first?", [kept, el("div.room-cards", cards)]);
}

/** A file picker, which also takes files dropped anywhere on the page until `signal` aborts. */
export function dropzone(signal) {
  const status = el("div.upload-status", { role: "status" });
  const input = el("input.unseen", { type: "file", multiple: true, onchange: () => upload(input.files) });
  const zone = el(
    "label.dropzone",
    input,
    icon("upload"),
    el("span", el("strong", "Drop a file, or choose one"), el("span.muted", "A room file, a floor plan or a 3D scan")),
  );

  async function upload(files) {
    if (!files.length || input.disabled) return;
    const form = new FormData();
    for (const file of files) form.append("file", file);
    const progress = ({ task, done, total }) =>
      fill(status, `${capital(task)}…`, el("progress", { "aria-label": task, max: total, value: total ? done : null }));
    progress({ task: `reading ${[...files].map((file) => file.name).join(", ")}` });
    input.disabled = true;
    try {
      const { rooms } = await stream("/rooms", form, { progress }, signal);
      fill(status);
      if (!rooms.length) return notify("That was added to what Roomwise knows. It holds no room to open.");
      const room = await choose(rooms);
      if (room) go({ view: "chat", room });
    } catch (error) {
      fill(status, el("p.problem", error.message));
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
      if (type === "drop") upload(event.dataTransfer.files);
    };
    addEventListener(type, handle, { signal });
  }
  return el("div", zone, status);
}
