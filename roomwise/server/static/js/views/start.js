// The front page: describe a room, ask, drop a file or pick an example.

import { api, vocabulary } from "../api.js";
import { chips, composer } from "../composer.js";
import { el } from "../dom.js";
import { WITHOUT_A_ROOM } from "../questions.js";
import { go } from "../route.js";
import { thumbnail } from "../thumbnail.js";
import { dropzone } from "../upload.js";

async function stored(name) {
  for (let page = { next: "/rooms" }; page.next; ) {
    page = await api(page.next);
    const room = page.rooms.find((one) => one.name === name);
    if (room) return room;
  }
}

function exampleCard(example, words) {
  const name = `example ${example.name}`;
  let opening; // a double click stores one copy
  const open = async () => {
    const room = (await stored(name)) ?? (await api("/rooms", { body: { ...example, name } })).rooms[0];
    go({ view: "chat", room: room.id });
  };
  const onclick = () => (opening ??= open().finally(() => (opening = null)));
  return el("button.card.room-card", { onclick }, thumbnail(example, words));
}

export default async function ({ signal }) {
  const [words, { rooms }] = await Promise.all([vocabulary(), api("/examples")]);
  const send = (say) => go({ view: "chat" }, { say });
  return el(
    "div.sheet.start",
    el(
      "div.hero",
      el("h1", "Ask your room ", el("em", "anything.")),
      el("p.muted", "Why it feels cramped, what colour would suit it, whether a desk would fit. Roomwise measures, answers and shows its evidence."),
      composer("Describe a room, or just ask. “My bedroom is 3 by 4 m, with a double bed and a red rug. Is it cosy?”", send),
      chips(WITHOUT_A_ROOM, send),
    ),
    el("h2.eyebrow", "Begin with an example or a file"),
    el("div.room-cards", rooms.map((room) => exampleCard(room, words)), dropzone(signal)),
  );
}
