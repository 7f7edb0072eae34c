// Editing the room itself: its facts, its walls and their corners.

import { hexOf } from "../js/wording.js";
import { action, fact, guess, hint } from "./fields.js";
import * as g from "./geometry.js";
import { seated } from "./openings.js";
import { set } from "./scene.js";

const SIDES = ["left", "bottom", "right", "top"];

/** A new outline. `follow` says where each opening's middle goes, so that it stays in its wall. */
function reshape(scene, points, follow = (thing) => thing.box.at) {
  if (g.signedArea(points) / g.signedArea(scene.outline) <= 0) return null; // inside out
  const outline = g.distinct(points.map((point) => (scene.outline.includes(point) ? point : g.tidy(point))));
  const walls = g.wallsOf(outline);
  const kept = ({ wall }) => walls.some((other) => other.start === wall.start && other.end === wall.end);
  const moved = scene.openings.filter((thing) => thing.wall && !kept(thing)).flatMap((thing) => {
    const at = follow(thing);
    const wall = g.nearestWall(walls, at);
    const ends = seated(thing, wall, g.alongWall(wall, at));
    return g.distance(g.middle(ends.start, ends.end), thing.box.at) > 0.002 ? [set(thing.id, ends)] : [];
  });
  return [set("room", { outline, area: null }), ...moved];
}

/** Moves a wall inwards. Its neighbours stretch to meet it, or gain a step where they are in line with it. */
function pushWall(scene, wall, by) {
  if (Math.abs(by) < 1e-4) return [];
  const count = scene.walls.length;
  const [before, after] = [-1, 1].map((way) => scene.walls.at((wall.index + way) % count));
  const ends = (corner, neighbour) => {
    const slope = g.dot(neighbour.along, wall.inward);
    return Math.abs(slope) > 0.2 ? [g.plus(corner, neighbour.along, by / slope)] : [corner, g.plus(corner, wall.inward, by)];
  };
  const [first, last] = [ends(wall.start, before), ends(wall.end, after).reverse()];
  const rest = Array.from({ length: count - 2 }, (_, i) => scene.outline[(wall.index + 2 + i) % count]);
  const points = [first.at(-1), ...last, ...rest, ...first.slice(0, -1)];
  const inPlace = points.map((_, i) => points.at(i - wall.index)); // the wall keeps its number
  const shift = (point) => g.plus(point, wall.inward, by);
  const changes = reshape(scene, inPlace, (thing) => (thing.wall === wall ? shift(thing.box.at) : thing.box.at));
  const hung = scene.items.filter(
    ({ mount, box }) => mount === "wall" && box && g.wallDistance(wall, box.at) < box.size[1] / 2 + 0.05,
  );
  return changes && [...changes, ...hung.map(({ id, part, box }) => set(id, { center: [...g.tidy(shift(box.at)), part.center[2]] }))];
}

function moveCorner(scene, index, point) {
  const outline = scene.outline.with(index, point);
  const walls = g.wallsOf(outline);
  return reshape(scene, outline, ({ wall, box }) =>
    g.onWall(walls[wall.index], (g.alongWall(wall, box.at) / wall.length) * walls[wall.index].length),
  );
}

function lengthen(scene, wall, metres) {
  const next = scene.walls[(wall.index + 1) % scene.walls.length];
  const slope = g.dot(wall.along, next.inward);
  if (Math.abs(slope) > 0.2) return pushWall(scene, next, (metres - wall.length) * slope);
  return moveCorner(scene, next.index, g.onWall(wall, metres));
}

const lengthField = (scene, wall, label) => ({
  ...{ label, type: "length", large: true, value: wall.length, ...guess(scene.room, "room", "outline") },
  set: (metres) => lengthen(scene, wall, metres),
});

const lengthsOf = (scene, index, offsets) =>
  offsets.map((offset) => scene.walls.at((index + offset) % scene.walls.length)).filter(Boolean)
    .map((wall) => [[wall.start, wall.end], scene.lengths.write(wall.length, true)]);

export function wallOf(scene, index) {
  const wall = scene.walls[index];
  const side = SIDES[Math.round(g.around(g.bearing(wall.inward) - scene.level) / 90) % 4];
  const name = `wall ${index + 1} (${side})`;
  const split = () => reshape(scene, scene.outline.toSpliced(index + 1, 0, g.middle(wall.start, wall.end)));
  return {
    name,
    said: `${name}, ${scene.lengths.write(wall.length, true)} long`,
    shape: [wall.start, wall.end, ...[wall.end, wall.start].map((point) => g.plus(point, wall.inward, -0.12))],
    handles: [index, (index + 1) % scene.walls.length].map((corner) => ({ ...cornerOf(scene, corner).handles[0], name: `${corner}` })),
    guides: () => lengthsOf(scene, index, [-1, 0, 1]),
    drag: (from, to, { step }) => pushWall(scene, wall, g.stepped(g.dot(g.minus(to, from), wall.inward), step)),
    nudge: (by) => pushWall(scene, wall, Math.round(g.dot(by, wall.inward) / Math.hypot(...by)) * Math.hypot(...by)),
    fields: () => [
      lengthField(scene, wall, "length"),
      hint("Drag the wall or its ends. For an alcove or an L shape, split it and drag one half."),
      action("Split in two", split),
    ],
  };
}

export function cornerOf(scene, index) {
  const at = scene.outline[index];
  const neighbours = [-1, 1].map((way) => scene.outline.at((index + way) % scene.outline.length));

  /** Along each axis of the page, a corner lines up with a neighbour that is nearly level with it. */
  function drag(from, to, { step, pull }) {
    const point = [scene.level, scene.level + 90].map(g.heading).reduce((moved, axis) => {
      const by = g.dot(g.minus(to, from), axis);
      const level = neighbours.map((other) => g.dot(g.minus(other, at), axis)).find((run) => Math.abs(run - by) < pull);
      return g.plus(moved, axis, level ?? g.stepped(by, step));
    }, at);
    return g.distance(point, at) < 1e-4 ? [] : moveCorner(scene, index, point);
  }

  const remove = () => (scene.outline.length > 3 ? reshape(scene, scene.outline.toSpliced(index, 1)) : []);
  return {
    name: `corner ${index + 1}`,
    said: `corner ${index + 1}`,
    handles: [{ name: "corner", at, drag }],
    guides: () => lengthsOf(scene, index, [-1, 0]),
    drag,
    nudge: (by) => moveCorner(scene, index, g.plus(at, by)),
    remove,
    fields: () => [
      hint("Drag the corner, or move it with the arrow keys."),
      scene.outline.length > 3 && action("Delete", remove, "danger"),
    ],
  };
}

/** Walls of this width and depth, round whatever already has a place. */
function enclose(scene, [width, depth]) {
  const points = [...scene.things.values()].flatMap(({ box }) => (box ? g.corners(box) : []));
  const local = points.map((point) => g.turned(point, -scene.level));
  const corner = [0, 1].map((i) => (local.length ? Math.min(...local.map((point) => point[i])) : 0));
  const outline = [[0, 0], [width, 0], [width, depth], [0, depth]].map((p) => g.tidy(g.turned(g.plus(corner, p), scene.level)));
  return [set("room", { outline, area: null })];
}

export function wholeRoom(scene) {
  const { room, walls, vocabulary } = scene;
  const own = (...rest) => fact(room, "room", ...rest);
  const colour = (name, label) => own(name, label, "colour", { hex: hexOf(room[name], vocabulary) });
  const oblong = walls.length === 4 && walls.every((wall, i) => Math.abs(g.dot(wall.along, walls.at(i - 1).along)) < 0.02);
  const running = (angle) => g.least(walls, (wall) => -g.dot(wall.along, g.heading(scene.level + angle)));
  const loose = [...scene.things.values()].some((thing) => !thing.box);
  return {
    name: "the room",
    said: "the room",
    fields: () => [
      !walls.length && hint("Give its width and depth to draw the walls."),
      !walls.length && { label: "width × depth", type: "pair", large: true, wide: true, set: (sides) => enclose(scene, sides) },
      own("name", "name", "text", { required: true, wide: true }),
      ...(oblong ? [lengthField(scene, running(0), "width"), lengthField(scene, running(90), "depth")] : []),
      own("height", "ceiling", "length", { large: true, optional: true }),
      own("type", "type", "text", { words: "room_types" }),
      own("floor_material", "flooring", "text", { words: "materials" }),
      colour("wall_color", "wall colour"),
      colour("floor_color", "floor colour"),
      walls.length > 0 && hint(loose ? "Drag what isn't placed on to the floor." : "Pick furniture, a door or a wall to edit it, or drag it."),
    ],
  };
}
