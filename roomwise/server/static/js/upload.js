// Stores files, says what came of them, and opens the room that they hold.

import { api, pathOf, stream, vocabulary } from "./api.js";
import { dialog, notify } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { correct, guessesOf, isScan } from "./guesses.js";
import { formOf, picker } from "./picker.js";
import { go } from "./route.js";
import { thumbnail } from "./thumbnail.js";

const ADD_TO = "Add photos or a plan to this room";
const SORTS = "Photos, a floor plan, a 3D scan, an IFC model, a catalogue, a document or feedback";

async function choose(rooms) {
  if (rooms.length === 1) return rooms[0].id;
  const words = await vocabulary();
  const cards = rooms.map((room) => el("button.card.room-card", { value: room.id }, thumbnail(room, words)));
  const kept = el("p.muted", `All ${rooms.length} are now in your library.`);
  return dialog("Which room first?", [kept, el("div.room-cards", cards)]);
}

const receipt = ({ name, summary, replaced, notes }) =>
  el(
    "div.receipt",
    el("p", el("strong", `${replaced ? "Replaced" : "Added"} ${name}`), `: ${summary}`),
    notes.length > 0 && el("ul.muted", { tabindex: 0, "aria-label": `Notes on ${name}` }, notes.map((note) => el("li", note))),
  );

/**
 * A file picker, which also takes files dropped anywhere on the page until `signal` aborts. `added` replaces opening a room.
 * With `to`, a room's id, it is small and adds to that room.
 */
export function dropzone(signal, added, to) {
  /** A scan's guesses are shown, and it is read again if the person corrects one. */
  async function send(files, progress, hints = {}) {
    const form = formOf(files);
    if (to) form.append("to", to);
    for (const [name, value] of Object.entries(hints)) form.append(name, value);
    const reply = await stream("/sources", form, { progress }, signal).catch((error) => error);
    const refused = reply instanceof Error;
    if (refused && !([400, 422].includes(reply.status) && files.some(isScan))) throw reply;
    const told = refused ? [reply.message] : to ? [] : guessesOf(reply.rooms);
    const better = told.length && (await correct(refused ? "The scan couldn't be read" : "Check these guesses", told, hints));
    if (!better && refused) throw reply;
    if (!better) return reply;
    for (const { id } of reply.rooms ?? []) await api(pathOf("rooms", id), { method: "DELETE" });
    return send(files, progress, better);
  }

  async function take(files, { status, progress }) {
    const { rooms, sources } = await send(files, progress);
    fill(status, sources.map(receipt));
    if (added) return added();
    const room = rooms.length && (await choose(rooms));
    if (room) go({ view: "chat", room });
  }

  const label = to ? el("span.unseen", ADD_TO) : el("span", el("strong", "Drop a file, or choose one"), el("span.muted", SORTS));
  return picker(signal, { label, title: to && ADD_TO, failed: to && notify, multiple: true }, take);
}
