// The stored rooms, files and chats.

import { api, pathOf, vocabulary } from "../api.js";
import { confirmDelete } from "../dialogs.js";
import { el, fill, iconButton } from "../dom.js";
import { amend, href, place } from "../route.js";
import { thumbnail } from "../thumbnail.js";
import { dropzone } from "../upload.js";

const PAGE = 24;

/** One paged list. `reload` reads again as many pages as were showing, since a deletion shifts them all. */
function shelf(kind, title, list, entry) {
  const node = el("section", { "aria-label": title });
  const heading = el("h2", { tabindex: -1 }, title);
  let pages = 1;

  async function reload() {
    const items = [];
    let next = `/${kind}?limit=${PAGE}`;
    for (let read = 0; next && read < pages; read++) {
      const page = await api(next);
      items.push(...page[kind]);
      next = page.next;
    }
    const onclick = async () => {
      pages++;
      await reload();
      list.children[items.length]?.querySelector("a, button").focus();
    };
    const empty = el("p.muted", `No ${kind} yet. `, kind !== "sources" && el("a", { href: "#" }, "Start one"));
    fill(node, heading, items.length ? fill(list, items.map(entry)) : empty, next && el("button", { onclick }, `More ${kind}`));
  }

  return { node, heading, reload };
}

export default async function ({ signal }) {
  const words = await vocabulary();

  const deleter = (kind, id, name, consequence) =>
    iconButton("remove", `Delete ${name}`, async () => {
      if (!(await confirmDelete(name, consequence))) return;
      await api(pathOf(kind, id), { method: "DELETE" });
      if (place().room === id) amend({ room: null, chat: null });
      if (place().chat === id) amend({ chat: null });
      await reload();
      shelves[kind].heading.focus();
    });

  const roomEntry = (room) =>
    el(
      "li",
      el("a.card.room-card", { href: href({ view: "chat", room: room.id }) }, thumbnail(room, words)),
      deleter("rooms", room.id, room.name, "What was said about it in chats goes too. This can't be undone."),
    );

  const chatEntry = ({ id, title, updated }) =>
    el(
      "li",
      el("a", { href: href({ view: "chat", chat: id }) }, title),
      el("time.muted", { datetime: updated }, new Date(updated).toLocaleDateString([], { dateStyle: "medium" })),
      deleter("chats", id, title, "Its room stays. This can't be undone."),
    );

  const sourceEntry = ({ id, name, type, summary }) =>
    el(
      "li",
      el("span.name", name),
      el("span.muted", `${type}: ${summary}`),
      deleter("sources", id, name, "All that came from it goes too, with the chat turns that cite it. This can't be undone."),
    );

  const shelves = {
    sources: shelf("sources", "Sources", el("ul.source-list.card"), sourceEntry),
    rooms: shelf("rooms", "Rooms", el("ul.room-cards"), roomEntry),
    chats: shelf("chats", "Chats", el("ul.chat-list.card"), chatEntry),
  };
  const reload = () => Promise.all(Object.values(shelves).map((one) => one.reload()));
  await reload();
  return el("div.sheet.library", el("h1", "Library"), shelves.rooms.node, shelves.sources.node, dropzone(signal, reload), shelves.chats.node);
}
