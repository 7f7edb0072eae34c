// Everything that can be selected, by key. A thing's key is its id.
//
// A target has a `name`, what is `said` of it to a screen reader, and `fields()`. It may have a `shape`, `handles` and
// `guides(handle)` to draw, and the edits `drag(from, to, grip)`, `nudge(by)`, `turn(by)` and `remove()`.
// An edit gives a list of changes, or null if it can't be made.

import { svg } from "./dom.js";
import { furniture } from "./furniture.js";
import { plus } from "./geometry.js";
import { opening } from "./openings.js";
import { WALL } from "./scene.js";
import { cornerOf, wallOf, wholeRoom } from "./walls.js";

export const ROOM = "room";

// No id has two spaces in a row.
const wallKey = ({ index }) => `wall  ${index}`;
const cornerKey = ({ index }) => `corner  ${index}`;

export const keysOf = (scene) => [ROOM, ...scene.things.keys(), ...scene.walls.map(wallKey), ...scene.walls.map(cornerKey)];

export function targetOf(scene, key) {
  const thing = scene.things.get(key);
  if (thing) return (thing.opening ? opening : furniture)(scene, thing);
  if (key === ROOM) return wholeRoom(scene);
  const [kind, index] = key.split("  ");
  return scene.walls[index] && (kind === "wall" ? wallOf : cornerOf)(scene, Number(index));
}

/** Something to take hold of on each wall and corner, beneath the furniture and openings. */
export function addGrips(scene) {
  const lines = scene.walls.map((wall) => {
    const [[x1, y1], [x2, y2]] = [wall.start, wall.end].map((point) => plus(point, wall.inward, -WALL * 0.75));
    return svg("line", { class: "plan-grip", "data-key": wallKey(wall), x1, y1, x2, y2, "stroke-width": 2 * WALL });
  });
  const dots = scene.walls.map((wall) =>
    svg("circle", { class: "plan-grip", "data-key": cornerKey(wall), cx: wall.start[0], cy: wall.start[1], r: WALL }),
  );
  scene.sheet.querySelector(".rw-wall")?.after(...lines, ...dots);
}

export function keyAt(element) {
  const { id, key, labelFor } = element.closest("[data-id], [data-key], .rw-caption")?.dataset ?? {};
  return id ?? key ?? labelFor ?? ROOM;
}
