// Points are [x, y] in metres and angles are degrees anticlockwise, as in the room file.

export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a, b) => plus(a, b, -1);
export const scaled = (a, times) => plus([0, 0], a, times);
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const middle = (a, b) => plus(a, minus(b, a), 0.5);
export const heading = (angle) => [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
export const bearing = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;
export const turned = (point, angle) => plus(scaled(heading(angle), point[0]), heading(angle + 90), point[1]);
export const around = (angle) => ((angle % 360) + 360) % 360;
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
export const stepped = (value, step) => Math.round(value / step) * step;
export const tidy = (value) => (Array.isArray(value) ? value.map(tidy) : Number(value.toFixed(4)));
export const least = (list, score) => list.reduce((best, next) => (score(next) < score(best) ? next : best), list[0]);

// A box is {at, size, yaw}.
export const toWorld = (box, point) => plus(box.at, turned(point, box.yaw));
export const toLocal = (box, point) => turned(minus(point, box.at), -box.yaw);
export const edgePoint = (box, [x, y]) => toWorld(box, [(x * box.size[0]) / 2, (y * box.size[1]) / 2]);
export const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
export const SIDES = [[0, -1], [1, 0], [0, 1], [-1, 0]];
export const corners = (box) => CORNERS.map((corner) => edgePoint(box, corner));
export const covers = (box, point) => toLocal(box, point).every((part, i) => Math.abs(part) <= box.size[i] / 2);

/** How far a box extends from its centre in a direction. */
export const reach = (box, direction) => Math.max(...corners(box).map((c) => dot(minus(c, box.at), direction)));

export const signedArea = (outline) =>
  outline.reduce((sum, point, i) => sum + cross(point, outline[(i + 1) % outline.length]) / 2, 0);

/** The outline without repeated corners, such as a closing one. */
export const distinct = (outline = []) => outline.filter((p, i) => distance(p, outline[(i + 1) % outline.length]) > 1e-6);

export function wallsOf(outline) {
  const side = Math.sign(signedArea(outline));
  return outline.map((start, index) => {
    const end = outline[(index + 1) % outline.length];
    const angle = bearing(minus(end, start));
    return { index, start, end, length: distance(start, end), along: heading(angle), inward: heading(angle + 90 * side) };
  });
}

export const alongWall = (wall, point) => dot(minus(point, wall.start), wall.along);
export const offWall = (wall, point) => dot(minus(point, wall.start), wall.inward);
export const onWall = (wall, run) => plus(wall.start, wall.along, run);
export const wallDistance = (wall, point) => distance(point, onWall(wall, clamp(alongWall(wall, point), 0, wall.length)));
export const nearestWall = (walls, point) => least(walls, (wall) => wallDistance(wall, point));

/** The distances at which a ray meets walls, nearest first. */
export function hits(walls, from, direction) {
  return walls
    .map((wall) => {
      const far = -offWall(wall, from) / dot(direction, wall.inward);
      const run = alongWall(wall, plus(from, direction, far));
      return run >= 0 && run <= wall.length ? far : NaN;
    })
    .filter((far) => far >= 0)
    .sort((a, b) => a - b);
}

export const inside = (walls, point) => hits(walls, point, heading(12.345)).length % 2 === 1;
