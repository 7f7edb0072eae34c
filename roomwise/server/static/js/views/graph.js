// The graph itself: browse it, or query it.

import { el } from "../dom.js";
import { explorer } from "../graph/explorer.js";
import { queryBox } from "../graph/query.js";

export default async function ({ node, room, signal }) {
  const first = node ?? (room && `urn:roomwise:room:${room}`);
  return el("div.sheet.graph", el("h1", "Graph"), await Promise.all([explorer(first, signal), queryBox(signal)]));
}
