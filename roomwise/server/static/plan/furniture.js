// Editing a piece of furniture.

import { hexOf } from "../js/wording.js";
import { action, fact, guess, hint } from "./fields.js";
import * as g from "./geometry.js";
import { againstWalls, backTo, freeSpot, onGrid, restingHeight, ridersOf, runToWall } from "./placing.js";
import { DIMENSIONS, freshId, set, UNKNOWN_SIZE } from "./scene.js";

const SOLID = 0.4; // a drag this far into a wall still stops at it

/** Adds a piece where there is room. That place is a guess until someone sets it. */
function added(scene, thing, fields) {
  if (scene.walls.length) {
    const { at, yaw } = freeSpot(scene, thing);
    const center = g.tidy([...at, restingHeight(scene, thing, at) + thing.size[2] / 2]);
    fields = { ...fields, center, yaw: g.tidy(g.around(yaw)), basis: { ...fields.basis, center: "assumed" } };
  }
  return [{ op: "add", target: freshId(scene, fields.label), fields }];
}

/** `kind` is from the vocabulary, or has only a label. */
export function addItem(scene, { label, size = UNKNOWN_SIZE, mount = "floor", elevation }) {
  return added(scene, { part: {}, size, mount, elevation }, { label, size, basis: { size: "assumed" } });
}

function duplicate(scene, thing) {
  const { id, sources, placed, pinned, center, ...fields } = thing.part;
  return added(scene, thing, fields);
}

/** The fields that differ once a thing has this box, so that no other fact is restated. */
function differences(thing, box, bottom) {
  const { part } = thing;
  const same = (a, b) => a.every((value, i) => Math.abs(value - b[i]) < 2e-4);
  const [center, fields] = [g.tidy([...box.at, bottom + box.size[2] / 2]), {}];
  if (!part.center) fields.center = center;
  else if (!same(center, part.center)) fields.center = center.map((v, i) => (same([v], [part.center[i]]) ? part.center[i] : v));
  if (!part.center || !same(g.heading(box.yaw), g.heading(part.yaw ?? 0))) fields.yaw = g.tidy(g.around(box.yaw));
  if (part.placed && Object.keys(fields).length) fields.placed = null;
  return fields;
}

/** A size with some sides changed. The sides of a typical size that nobody has touched stay assumed. */
function sizeFields({ part, size: was }, size) {
  if (size.every((side, i) => side === was[i])) return {};
  const untouched = DIMENSIONS.filter((_, i) => !part.size && size[i] === was[i]);
  return { size, ...(!part.size && { basis: Object.fromEntries(untouched.map((name) => [name, "assumed"])) }) };
}

export function furniture(scene, thing) {
  const { id, part, box, size } = thing;
  const { write } = scene.lengths;
  const changes = (pairs) => pairs.filter(([, fields]) => Object.keys(fields).length).map((pair) => set(...pair));

  function put(to, bottom = restingHeight(scene, thing, to.at)) {
    const rise = bottom + to.size[2] - thing.bottom - size[2];
    const carried = ridersOf(scene, thing).map((rider) => {
      const spot = g.toLocal(box, rider.box.at).map((run, i) => (run * to.size[i]) / size[i] || 0);
      const moved = { ...rider.box, at: g.toWorld(to, spot), yaw: rider.box.yaw + to.yaw - box.yaw };
      return [rider.id, differences(rider, moved, rider.bottom + rise)];
    });
    return changes([[id, { ...differences(thing, to, bottom), ...sizeFields(thing, to.size) }], ...carried]);
  }

  /** Grows a side while its opposite, `-side`, stays where it is. */
  function resized(next, side) {
    const shift = side.map((way, i) => (way * (next[i] - size[i])) / 2);
    return put({ ...box, size: next, at: g.toWorld(box, shift) }, thing.bottom);
  }

  function typeSize(index, metres) {
    const next = size.with(index, g.tidy(metres));
    if (!box) return changes([[id, sizeFields(thing, next)]]);
    // What stands against a wall grows away from it.
    const flush = (way) => g.hits(scene.walls, box.at, g.heading(box.yaw + 90 * index + (way < 0) * 180))[0] < size[index] / 2 + 0.03;
    return resized(next, [0, 1].map((i) => (i === index ? flush(-1) - flush(1) : 0)));
  }

  function drag(from, to, { step, pull }) {
    const at = box ? g.plus(box.at, g.minus(to, from)) : to;
    const strays = (point) => scene.walls.length && !g.inside(scene.walls, point);
    const wall = g.nearestWall(scene.walls, at);
    const mounts = wall && pull && thing.mount === "wall" && g.wallDistance(wall, at) < SOLID + size[1] / 2;
    if (strays(at) && !mounts && !(box && strays(box.at))) return box ? null : [];
    let moved = onGrid(scene, { yaw: scene.level + 180, size, ...box, at }, step);
    const backs = !box && wall && thing.mount === "floor" && g.wallDistance(wall, at) < size[1] / 2 + pull;
    if (mounts || backs) moved = backTo(wall, moved);
    return put(pull ? againstWalls(scene, moved, pull, SOLID) : moved);
  }

  function stretch(side, to, { step }) {
    const next = [...size];
    side.forEach((way, i) => {
      if (!way) return;
      const wanted = way * g.toLocal(box, to)[i] + size[i] / 2;
      const toWall = g.hits(scene.walls, box.at, g.heading(box.yaw + 90 * i + (way < 0) * 180))[0] + size[i] / 2;
      next[i] = g.tidy(Math.abs(wanted - toWall) < step ? toWall : Math.max(g.stepped(wanted, step), step));
    });
    return resized(next, side);
  }

  function swivel(to, { pull }) {
    const angle = g.bearing(g.minus(to, box.at)) - 90 - scene.level;
    const square = g.stepped(angle, 90);
    return face(!pull ? Math.round(angle) : Math.abs(angle - square) < 10 ? square : g.stepped(angle, 15));
  }

  const face = (angle) => put(againstWalls(scene, { ...box, yaw: scene.level + angle }, 0, Math.max(...size)));
  const angle = box && g.around(Math.round(box.yaw - scene.level));
  const turn = (by) => (box ? face(box.yaw - scene.level + by) : []);
  const place = () => put(freeSpot(scene, thing));
  const remove = () => [{ op: "remove", target: id }];

  function sizeField(name, index) {
    const typical = !part.size && {
      basis: "assumed",
      confirm: () => [set(id, { size, basis: Object.fromEntries(DIMENSIONS.map((d) => [d, d === name ? "stated" : "assumed"])) })],
    };
    const make = (metres) => typeSize(index, metres);
    return fact(part, id, name, name, "length", { value: size[index], make, ...typical });
  }

  function wallField(label, way) {
    const run = runToWall(scene, box, way);
    const move = (metres) => put({ ...box, at: g.plus(box.at, run.direction, run.length - metres) });
    return run && { label, type: "length", value: run.length, least: 0, set: move, ...guess(part, id, "center") };
  }

  return {
    name: thing.name,
    said: `${thing.name}, ${write(size[0])} by ${write(size[1])}${box ? "" : ", not placed"}`,
    shape: box && g.corners(box),
    handles: box && [
      ...[...g.CORNERS, ...g.SIDES].map((side) => ({
        name: `size ${side}`,
        at: g.edgePoint(box, side),
        needs: Math.min(size[0], size[1]) * (side.includes(0) ? 0.6 : 1),
        outward: g.turned(side, box.yaw),
        drag: (_, to, grip) => stretch(side, to, grip),
      })),
      { name: "turn", at: g.edgePoint(box, [0, 1]), stalk: g.heading(box.yaw + 90), drag: (_, to, grip) => swivel(to, grip) },
    ],
    guides(handle = "") {
      if (!box) return [];
      if (handle === "turn") return [[[box.at, box.at], `${angle}°`]];
      const [a, b, c] = g.corners(box);
      if (handle) return [[[a, b], write(size[0])], [[b, c], write(size[1])]];
      const runs = [0, 90, 180, 270].map((way) => runToWall(scene, box, way));
      return runs.filter((run) => run?.length > 0.005).map((run) => [run.ends, write(run.length, run.length >= 1.2)]);
    },
    drag,
    nudge: (by) => (box ? put(againstWalls(scene, { ...box, at: g.plus(box.at, by) }, 0, Math.hypot(...by) + 0.001)) : place()),
    turn,
    remove,
    fields: () => [
      fact(part, id, "label", "name", "text", { required: true, wide: true }),
      ...DIMENSIONS.map(sizeField),
      ...(box
        ? [
            { label: "off the floor", type: "length", value: thing.bottom - scene.floor, least: 0, set: (up) => put(box, scene.floor + up) },
            wallField("to left", 180),
            wallField("to top", 90),
            fact(part, id, "yaw", "angle", "angle", { value: angle, make: face }),
          ]
        : []),
      fact(part, id, "material", "material", "text", { words: "materials" }),
      fact(part, id, "color", "colour", "colour", { hex: hexOf(part.color, scene.vocabulary) ?? thing.colour }),
      fact(part, id, "pinned", "pin it, so that advice leaves it", "check"),
      !box && hint("It has no place yet. Drag it on to the floor."),
      box ? action("Turn", () => turn(-90)) : scene.walls.length > 0 && action("Place it", place, "primary"),
      action("Duplicate", () => duplicate(scene, thing)),
      action("Delete", remove, "danger"),
    ],
  };
}
