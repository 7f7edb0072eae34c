// Plays a video that the API sent as a data: URL, which the page's policy lets through only as a blob.

import { el } from "./dom.js";

export function film(url, label) {
  const bytes = Uint8Array.from(atob(url.slice(url.indexOf(",") + 1)), (character) => character.charCodeAt(0));
  const src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
  return el("video", { src, controls: true, muted: true, "aria-label": label });
}
