// A room as the editor sees it: the room file, joined to what the server's drawing says of each thing.

import * as g from "./geometry.js";
import { lengthsIn } from "./lengths.js";

export const WALL = 0.12;
export const DIMENSIONS = ["width", "depth", "height"];
const IN_WALL = 0.45; // some files put an opening on the wall's middle or far face
export const UNKNOWN_SIZE = [0.5, 0.5, 0.5];

export const set = (target, fields) => ({ op: "set", target, fields });

export const basisOf = (part, field) =>
  part.basis?.[field] ?? (DIMENSIONS.includes(field) ? part.basis?.size : null) ?? "stated";

/** The fields that make these facts stated, for an edit that may leave their values as they are. */
export function stating(part, ...facts) {
  const guessed = facts.filter((fact) => basisOf(part, fact) !== "stated");
  return guessed.length ? { basis: Object.fromEntries(guessed.map((fact) => [fact, "stated"])) } : {};
}

export function readScene(room, sheet, vocabulary) {
  const nodes = new Map([...sheet.querySelectorAll("[data-id]")].map((node) => [node.dataset.id, node]));
  const { bottom, level } = sheet.querySelector(".rw-room").dataset;
  const outline = g.distinct(room.outline);
  const walls = g.wallsOf(outline);
  const kind = (id) => vocabulary.kinds.find((known) => known.id === id);
  const drawn = (part) => {
    const node = nodes.get(part.id);
    const { name = part.label, mount = "floor", size, colour } = node?.dataset ?? {};
    return { id: part.id, part, node, name, mount, colour, size: size?.split(" ").map(Number) };
  };
  const items = room.objects.map(drawn).map((thing) => readItem(thing, kind(thing.node?.dataset.kind)));
  const openings = room.openings.map(drawn).map((thing) => readOpening(thing, walls, kind(thing.part.kind)));
  return {
    ...{ room, sheet, vocabulary, outline, walls, items, openings },
    things: new Map([...items, ...openings].map((thing) => [thing.id, thing])),
    floor: Number(bottom),
    level: Number(level), // the direction that is drawn as horizontal
    lengths: lengthsIn(room.units),
  };
}

function readItem(thing, kind) {
  const { center, yaw = 0, size = thing.size ?? UNKNOWN_SIZE } = thing.part;
  const place = center && { box: { at: center.slice(0, 2), size, yaw }, bottom: center[2] - size[2] / 2 };
  return { ...thing, size, elevation: kind?.elevation, ...place };
}

/** An opening's box is where it is drawn: on its wall's inner face, facing the room. */
function readOpening(thing, walls, kind) {
  const { start, end, width = kind.size[0] } = thing.part;
  if (!start) return { ...thing, opening: true, width };
  const [at, angle, span] = [g.middle(start, end), g.bearing(g.minus(end, start)), g.distance(start, end)];
  const beside = (wall) => Math.abs(g.cross(wall.along, g.heading(angle))) < 0.26 && g.wallDistance(wall, at) < IN_WALL;
  const wall = g.nearestWall(walls.filter(beside), at);
  const seat = wall ? { at: g.onWall(wall, g.alongWall(wall, at)), yaw: g.bearing(wall.inward) - 90 } : { at, yaw: angle };
  const reversed = g.dot(g.heading(seat.yaw), g.heading(angle)) < 0;
  return { ...thing, opening: true, width: span, wall, reversed, box: { ...seat, size: [span, WALL] } };
}

/** The scene as some `set` changes would leave it, to show before the server has made them. */
export function foresee(scene, changes) {
  const changed = (part, id = part.id) => {
    const fields = Object.assign({}, part, ...changes.filter((change) => change.target === id).map((c) => c.fields));
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
  };
  const [objects, openings] = [scene.room.objects, scene.room.openings].map((parts) => parts.map((p) => changed(p)));
  return readScene({ ...changed(scene.room, "room"), objects, openings }, scene.sheet, scene.vocabulary);
}

export function freshId(scene, word) {
  const stem = word.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 40) ?? "object";
  let count = 1;
  while (scene.things.has(`${stem}-${count}`)) count++;
  return `${stem}-${count}`;
}
