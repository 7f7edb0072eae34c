// Where furniture comes to rest: on a grid, against walls, and on other furniture.

import * as g from "./geometry.js";

const RAISED = 0.15;
const DOORWAY = 0.9; // kept clear before a door
const TYPICAL_CEILING = 2.4;

const area = (thing) => thing.size[0] * thing.size[1];
const top = (thing) => thing.bottom + thing.size[2];
const hangs = (thing) => thing.mount === "wall" || thing.mount === "ceiling";

/** Puts the box's edges on a grid that starts at the room's first corner. */
export function onGrid(scene, box, step) {
  const at = [scene.level, scene.level + 90].map(g.heading).reduce((point, axis) => {
    const edge = g.dot(g.minus(point, scene.outline[0] ?? [0, 0]), axis) - g.reach(box, axis);
    return g.plus(point, axis, g.stepped(edge, step) - edge);
  }, box.at);
  return { ...box, at };
}

const gapTo = (wall, box) => g.offWall(wall, box.at) - g.reach(box, wall.inward);

/** Pulls a box on to the walls within `pull`, and pushes it out of those that it is up to `push` inside. */
export function againstWalls(scene, box, pull, push) {
  const touches = (wall) =>
    Math.abs(g.alongWall(wall, box.at) - wall.length / 2) < wall.length / 2 + g.reach(box, wall.along) - 0.01 &&
    g.offWall(wall, box.at) > 0 && gapTo(wall, box) < pull && gapTo(wall, box) > -push;
  const near = scene.walls.filter(touches).sort((a, b) => g.wallDistance(a, box.at) - g.wallDistance(b, box.at));
  const [first] = near;
  if (!first) return box;
  const flush = { ...box, at: g.plus(box.at, first.inward, -gapTo(first, box)) };
  const second = near.find((wall) => Math.abs(g.dot(wall.inward, first.along)) > 0.5);
  return second ? { ...box, at: g.plus(flush.at, first.along, -gapTo(second, flush) / g.dot(second.inward, first.along)) } : flush;
}

export function backTo(wall, box) {
  const at = g.plus(box.at, wall.inward, box.size[1] / 2 - g.offWall(wall, box.at));
  return { ...box, at, yaw: g.bearing(wall.inward) - 90 };
}

/** The clear run from a box to the first wall in a direction of the page, if there is one. */
export function runToWall(scene, box, angle) {
  const direction = g.heading(scene.level + angle);
  const [far, near] = [g.hits(scene.walls, box.at, direction)[0], g.reach(box, direction)];
  return far && { direction, length: far - near, ends: [near, far].map((run) => g.plus(box.at, direction, run)) };
}

/** What stands on a thing, and on those in turn. */
export function ridersOf(scene, carrier) {
  if (!carrier.box || carrier.mount === "flat") return [];
  const rides = (thing) =>
    thing.box && !hangs(thing) && area(thing) < 1.5 * area(carrier) && g.covers(carrier.box, thing.box.at) &&
    thing.bottom > Math.max(scene.floor + RAISED, carrier.bottom + 0.01) && thing.bottom < top(carrier) + 0.08;
  const riders = new Set(scene.items.filter(rides));
  for (const rider of riders) {
    const stacked = (thing) => thing.box && !hangs(thing) && Math.abs(thing.bottom - top(rider)) < 0.03;
    scene.items.filter((t) => t !== carrier && stacked(t) && g.covers(rider.box, t.box.at)).forEach((t) => riders.add(t));
  }
  return [...riders];
}

function supportAt(scene, thing, point) {
  const holds = (other) =>
    other.box && other.id !== thing.id && other.mount === "floor" && area(other) > area(thing) / 2 && g.covers(other.box, point);
  return g.least(scene.items.filter(holds), (other) => -top(other));
}

/** The height of a thing's underside once it is at this point. */
export function restingHeight(scene, thing, point) {
  if (thing.mount === "surface") {
    const support = supportAt(scene, thing, point);
    if (thing.box && support === supportAt(scene, thing, thing.box.at)) return thing.bottom;
    return support ? top(support) : scene.floor;
  }
  if (thing.box) return thing.bottom;
  if (thing.mount === "ceiling") return scene.floor + (scene.room.height ?? TYPICAL_CEILING) - thing.size[2];
  return scene.floor + (thing.mount === "wall" ? (thing.elevation ?? 0) : 0);
}

/** A box for a thing that has no place yet: on what it was said to be on, or else where there is most room. */
export function freeSpot(scene, thing) {
  const carrier = scene.things.get(thing.part.placed?.find(({ relation }) => relation === "on")?.to);
  if (carrier?.box && !carrier.opening) return { ...carrier.box, size: thing.size };
  const box = { size: thing.size, yaw: scene.level + 180 };
  if (!scene.walls.length) return { ...box, at: [0, 0] };
  const shares = [0.5, 0.35, 0.65, 0.2, 0.8];
  const spots = scene.walls.flatMap((wall) =>
    shares.flatMap((share) => {
      const at = g.onWall(wall, share * wall.length);
      if (thing.mount === "wall") return [backTo(wall, { ...box, at })];
      const across = g.hits(scene.walls, g.plus(at, wall.inward, 0.001), wall.inward)[0] ?? 0;
      return shares.map((part) => ({ ...box, at: g.plus(at, wall.inward, part * across) }));
    }),
  );
  const layer = (one) => (["flat", "ceiling"].includes(one.mount) ? one.mount : "standing");
  const others = [...scene.things.values()].filter((other) => other.box && layer(other) === layer(thing));
  const gap = (spot, { box: own, opening, part }) => {
    const other = opening && part.kind !== "window" ? { ...own, size: [own.size[0], 2 * DOORWAY] } : own;
    const axes = [0, 90].flatMap((angle) => [g.heading(spot.yaw + angle), g.heading(other.yaw + angle)]);
    return Math.max(...axes.map((a) => Math.abs(g.dot(g.minus(spot.at, other.at), a)) - g.reach(spot, a) - g.reach(other, a)));
  };
  const space = (spot) => {
    if (!g.corners(spot).every((c) => g.inside(scene.walls, g.plus(c, g.minus(spot.at, c), 0.02)))) return -Infinity;
    const walls = thing.mount === "wall" ? [] : scene.walls.map((wall) => g.wallDistance(wall, spot.at));
    return Math.min(...walls, ...others.map((other) => gap(spot, other)));
  };
  return g.least(spots.map((spot) => ({ spot, space: space(spot) })), (next) => -next.space).spot;
}
