// Editing a door, a window or a gap in a wall.

import { action, fact, guess, hint } from "./fields.js";
import * as g from "./geometry.js";
import { freshId, set, stating, WALL } from "./scene.js";

const NARROWEST = 0.1;
const NEAR = 0.8; // how close to a wall something from the tray must come

/** The ends of an opening whose middle is `run` along a wall. Seen from the room, its hinge keeps its side. */
export function seated({ width, reversed }, wall, run) {
  const middle = width > wall.length ? wall.length / 2 : g.clamp(run, width / 2, wall.length - width / 2);
  return endsOf({ at: g.onWall(wall, middle), yaw: g.bearing(wall.inward) - 90, size: [width, 0] }, reversed);
}

function endsOf(box, reversed) {
  const [start, end] = (reversed ? [1, -1] : [-1, 1]).map((side) => g.tidy(g.edgePoint(box, [side, 0])));
  return { start, end };
}

/** The middle of the longest stretch of wall that has no opening, and preferably no furniture before it. */
function freeStretch(scene) {
  const stretches = scene.walls.flatMap((wall) => {
    const taken = [...scene.things.values()]
      .filter((thing) => (thing.opening ? thing.wall === wall : thing.box && thing.mount === "floor"))
      .filter(({ box }) => Math.abs(g.offWall(wall, box.at)) - g.reach(box, wall.inward) < 0.3)
      .map(({ box }) => [-1, 1].map((way) => g.clamp(g.alongWall(wall, box.at) + way * g.reach(box, wall.along), 0, wall.length)))
      .sort((a, b) => a[0] - b[0]);
    let from = 0;
    return [...taken, [wall.length, wall.length]].map(([near, far]) => {
      const stretch = { wall, run: (from + near) / 2, length: near - from };
      from = Math.max(from, far);
      return stretch;
    });
  });
  return g.least(stretches, (stretch) => -stretch.length);
}

export function addOpening(scene, kind) {
  const width = scene.vocabulary.kinds.find((known) => known.id === kind).size[0];
  const free = freeStretch(scene);
  const place = free && { ...seated({ width }, free.wall, free.run), basis: { width: "assumed", start: "assumed", end: "assumed" } };
  return [{ op: "add", target: freshId(scene, kind), fields: { kind, ...place } }];
}

export function opening(scene, thing) {
  const { id, part, box, wall, width, reversed } = thing;
  const { write } = scene.lengths;
  const run = wall && g.alongWall(wall, box.at);
  const typical = !box && !part.width && { basis: { width: "assumed" } };
  const seat = (on, along) => [set(id, { ...seated(thing, on, along), ...typical })];
  const remove = () => [{ op: "remove", target: id }];

  function place() {
    const free = freeStretch(scene);
    return free ? seat(free.wall, free.run) : [];
  }

  /** `side` is the end that moves: -1, 1, or 0 for both. */
  function resize(wanted, side) {
    const sized = { width: null, ...stating(part, "width") };
    if (!box) return [set(id, { ...sized, width: g.tidy(wanted) })];
    const at = g.toWorld(box, [(side * (wanted - width)) / 2, 0]);
    if (!wall) return [set(id, { ...sized, ...endsOf({ ...box, at, size: [wanted, 0] }, reversed) })];
    return [set(id, { ...sized, ...seated({ ...thing, width: wanted }, wall, g.alongWall(wall, at)) })];
  }

  function drag(from, to, { step }) {
    const at = box ? g.plus(box.at, g.minus(to, from)) : to;
    const long = scene.walls.filter((other) => other === wall || other.length >= width - 0.01);
    const nearest = g.nearestWall(long.length ? long : scene.walls, at);
    if (!nearest) return box ? [set(id, endsOf({ ...box, at }, reversed))] : [];
    if (!box && !g.inside(scene.walls, at) && g.wallDistance(nearest, at) > NEAR) return [];
    return seat(nearest, g.stepped(g.alongWall(nearest, at) - width / 2, step) + width / 2);
  }

  /** An arrow along the wall slides it, and one into the room sends it to the wall opposite. */
  function nudge(by) {
    if (!box) return place();
    if (!wall) return drag([0, 0], by, { step: scene.lengths.fine });
    const [along, across] = [g.dot(by, wall.along), g.dot(by, wall.inward)];
    if (Math.abs(along) >= Math.abs(across)) return seat(wall, run + Math.sign(along) * Math.hypot(...by));
    const far = across > 0 && g.hits(scene.walls, g.plus(box.at, wall.inward, 0.001), wall.inward)[0];
    return far ? drag([0, 0], g.scaled(wall.inward, far), { step: scene.lengths.fine }) : [];
  }

  function turn(by) {
    if (!wall) return [];
    const next = scene.walls.at((wall.index + Math.sign(by * g.signedArea(scene.outline))) % scene.walls.length);
    return seat(next, next.length / 2);
  }

  const choice = (name, label, options) => fact(part, id, name, label, "choice", { options: [[null, "not known"], ...options] });
  const plain = (...words) => words.map((word) => [word, word]);
  // Facing the wall from inside, the box's x runs to the left.
  const [left, right] = reversed ? ["start", "end"] : ["end", "start"];
  const door = part.kind === "door";
  const longest = wall ? Math.max(wall.length, width) : Infinity;

  return {
    name: part.kind,
    said: `${part.kind}, ${write(width)} wide${box ? "" : ", not placed"}`,
    shape: box && g.corners({ ...box, at: g.toWorld(box, [0, -WALL / 2]), size: [width, 1.5 * WALL] }),
    handles: box && [-1, 1].map((side) => ({
      name: `size ${side}`,
      at: g.toWorld(box, [(side * width) / 2, -WALL / 2]),
      outward: g.turned([side, 0], box.yaw),
      drag: (_, to, { step }) => resize(g.clamp(g.stepped(side * g.toLocal(box, to)[0] + width / 2, step), NARROWEST, longest), side),
    })),
    guides() {
      if (!wall) return [];
      const marks = [0, run - width / 2, run + width / 2, wall.length];
      const point = (along) => g.plus(g.onWall(wall, along), wall.inward, 0.2);
      const spans = [0, 1, 2].map((i) => marks.slice(i, i + 2)).filter(([a, b]) => b - a > 0.005);
      return spans.map(([a, b]) => [[point(a), point(b)], write(b - a, b - a >= 1.2)]);
    },
    ...{ drag, nudge, turn, remove },
    fields: () => [
      fact(part, id, "kind", "kind", "choice", { options: plain("door", "window", "opening") }),
      {
        ...fact(part, id, "width", "width", "length", { value: width, most: longest, make: (metres) => resize(metres, 0) }),
        ...(typical && { basis: "assumed", confirm: () => resize(width, 0) }),
      },
      wall && {
        ...{ label: "to corner", type: "length", value: run - width / 2, least: 0, ...guess(part, id, "start", "end") },
        set: (metres) => seat(wall, metres + width / 2),
      },
      fact(part, id, "height", "height", "length", { optional: true }),
      !door && fact(part, id, "sill", "sill", "length", { optional: true, least: 0 }),
      door && choice("swing", "opens", [["in", "inwards"], ["out", "outwards"], ["none", "by sliding"]]),
      door && box && choice("hinge", "hinge, from inside", [[left, "left"], [right, "right"]]),
      choice("faces", "faces", plain("north", "east", "south", "west")),
      door && fact(part, id, "glazed", "lets daylight in", "check"),
      !box && hint(scene.walls.length ? "It has no place yet. Drag it on to a wall." : "Give the room a size, then drag this on to a wall."),
      wall ? action("Next wall", () => turn(-90)) : scene.walls.length > 0 && action("Place it", place, "primary"),
      action("Delete", remove, "danger"),
    ],
  };
}
