// A room's photos, with a box round each thing that was seen in them.

import { request, stream } from "./api.js";
import { confirmDelete, notify } from "./dialogs.js";
import { el, fill, iconButton } from "./dom.js";
import { formOf, progressIn } from "./picker.js";

const GAZE = "Predicted gaze: the brighter, the more people would look there";

const urls = new Map(); // an <img> can't send the token, so pictures are fetched
const heatMaps = new Map();

/** An <img> of one of a stored room's photos. */
export function picture(room, photo, alt = "") {
  const image = el("img", { alt, width: photo.width, height: photo.height });
  const load = async () => URL.createObjectURL(await (await request(`/rooms/${room.id}/photos/${photo.id}`)).blob());
  if (!urls.has(photo.id)) urls.set(photo.id, load());
  urls.get(photo.id).then(
    (url) => (image.src = url),
    () => {
      urls.delete(photo.id);
      image.replaceWith(el("span.no-picture", "The picture isn't stored here."));
    },
  );
  return image;
}

/** The photo with its predicted gaze laid over it. The server is asked once. */
async function heatMap(room, photo, progress) {
  const load = async () => {
    progress({ task: "predicting gaze" });
    const file = await (await request(`/rooms/${room.id}/photos/${photo.id}`)).blob();
    return (await stream("/gaze", formOf([file]), { progress })).heat_map;
  };
  if (!heatMaps.has(photo.id)) heatMaps.set(photo.id, load());
  const src = await heatMaps.get(photo.id).catch((error) => {
    heatMaps.delete(photo.id);
    throw error;
  });
  return el("img", { src, alt: GAZE });
}

const percent = (share) => `${share * 100}%`;

/**
 * One photo. `layers` covers the picture exactly, under the boxes: put a heat map in it.
 * `highlight(ids)` lights up those objects, and says whether the photo shows any.
 */
export function photoView(room, photo) {
  const parts = new Map([...room.objects, ...room.openings].map((part) => [part.id, part]));
  const area = ({ box: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const regions = (photo.regions ?? []).filter((region) => parts.has(region.shows)).sort((a, b) => area(b) - area(a));
  const boxes = regions.map(({ box: [left, top, right, bottom], shows, confidence, color }) => {
    const name = parts.get(shows).label ?? parts.get(shows).kind;
    const style = { left: percent(left), top: percent(top), width: percent(right - left), height: percent(bottom - top) };
    const dot = color && el("i", { style: { background: color } });
    const title = `${name}, score ${confidence.toFixed(2)}`;
    return el("li", { style, title, "data-shows": shows, class: left > 0.8 && "at-right" }, el("span", dot, name));
  });
  const layers = el("div.photo-layers");
  const node = el(
    "div.photo",
    { style: { "--shape": photo.width / photo.height } },
    picture(room, photo, `Photo ${photo.name}`),
    layers,
    boxes.length > 0 && el("ul.regions", { "aria-label": "Seen in the photo" }, boxes),
  );
  const highlight = (ids) => {
    const lit = boxes.filter((box) => box.classList.toggle("lit", ids.includes(box.dataset.shows)));
    return node.classList.toggle("pointing", lit.length > 0);
  };
  return { photo, node, layers, highlight };
}

/** The photos of an open room, one at a time. */
export class Gallery {
  node = el("div.gallery", { role: "group", "aria-label": "Photos" });
  view = null;
  #views = [];
  #frame = el("div.photo-frame");
  #status = el("div.photo-status", { role: "status" });
  #thumbs = [];
  #gaze = el("button.quiet", { "aria-pressed": "false", title: GAZE, onclick: () => this.#showGaze(this.#gaze.ariaPressed !== "true") }, "Gaze");

  constructor(room) {
    this.room = room;
    const labels = el("button.quiet", { "aria-pressed": "true" }, "Labels");
    labels.onclick = () => (labels.ariaPressed = String(!this.node.classList.toggle("bare")));
    this.tools = el("div.photo-tools", labels, this.#gaze, iconButton("remove", "Remove this photo", () => this.#remove()));
  }

  draw() {
    const { file } = this.room.now;
    const known = new Set(this.#views.map((view) => view.photo.id));
    this.#views = (file.photos ?? []).map((photo) => photoView(file, photo));
    this.node.hidden = !this.#views.length;
    this.#thumbs = this.#views.map((view) =>
      el("button.thumb", { "aria-label": `Show ${view.photo.name}`, onclick: () => this.#show(view) }, picture(file, view.photo)),
    );
    fill(this.node, this.#frame, el("div.photo-bar", el("div.thumbs", this.#thumbs.length > 1 && this.#thumbs), this.tools));
    const find = (test) => this.#views.find((view) => test(view.photo.id));
    const view = find((id) => !known.has(id)) ?? find((id) => id === this.view?.photo.id) ?? this.#views[0];
    if (view) this.#show(view);
  }

  /** Turns to a photo that shows them, if this one doesn't. */
  highlight(ids = []) {
    const showing = this.#views.filter((view) => view.highlight(ids));
    if (showing.length && !showing.includes(this.view)) this.#show(showing[0]);
  }

  #show(view) {
    this.view = view;
    fill(this.#frame, view.node, this.#status);
    this.#thumbs.forEach((thumb, n) => (thumb.ariaPressed = String(this.#views[n] === view)));
    this.#showGaze(this.#gaze.ariaPressed === "true");
  }

  async #showGaze(on) {
    const { view } = this;
    this.#gaze.ariaPressed = String(on);
    view.layers.hidden = !on;
    if (!on || view.layers.firstChild) return;
    try {
      fill(view.layers, await heatMap(this.room.now.file, view.photo, progressIn(this.#status)));
    } catch (error) {
      this.#showGaze(false);
      notify(error);
    } finally {
      fill(this.#status);
    }
  }

  async #remove() {
    const { id, name } = this.view.photo;
    if (!(await confirmDelete(name, "The objects that only this photo shows go with it."))) return;
    await request(`${this.room.path}/photos/${id}`, { method: "DELETE" });
    await this.room.refresh();
  }
}
