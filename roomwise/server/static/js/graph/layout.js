// A small force layout. It uses no randomness, so the same steps give the same drawing.

const LINK = 115;
const SPOKE = 11; // a node with many links needs longer ones
const PUSH = 5200;
const LABEL = { width: 124, height: 58 }; // the space that a node and its label need
const STEPS = 260;

/** Puts newcomers in a ring round their parent, starting on the side away from the rest. */
export function seed(parent, newcomers, others) {
  const away = Math.atan2(...["y", "x"].map((axis) => others.reduce((sum, node) => sum + parent[axis] - node[axis], 0)));
  const arc = others.length > 1 ? Math.PI : 2 * Math.PI;
  newcomers.forEach((node, n) => {
    const angle = away + arc * ((n + 0.5) / newcomers.length - 0.5);
    Object.assign(node, { x: parent.x + LINK * Math.cos(angle), y: parent.y + LINK * Math.sin(angle) });
  });
}

/** Moves the nodes that aren't `pinned`, towards a shape with this width over height. */
export function settle(nodes, edges, aspect) {
  const degree = (node) => edges.filter(({ from, to }) => from === node || to === node).length;
  const lengths = edges.map(({ from, to }) => Math.max(LINK, SPOKE * Math.min(degree(from) + degree(to), 22)));
  for (let step = 0; step < STEPS; step++) {
    const heat = 1 - step / STEPS;
    for (const node of nodes) Object.assign(node, { dx: (-0.018 * node.x) / aspect ** 2, dy: -0.018 * node.y * aspect });
    const part = (a, b, dx, dy) => ((a.dx += dx), (a.dy += dy), (b.dx -= dx), (b.dy -= dy));
    nodes.forEach((a, n) => {
      for (let m = 0; m < n; m++) {
        const b = nodes[m];
        const [dx, dy] = [a.x - b.x || 0.1, a.y - b.y || 0.1];
        const distance = Math.hypot(dx, dy);
        const overlap = Math.min(LABEL.width - Math.abs(dx), LABEL.height - Math.abs(dy));
        const force = (PUSH / distance ** 2 + Math.max(overlap, 0) * 0.6) / distance;
        part(a, b, dx * force, dy * force);
      }
    });
    for (const [n, { from, to }] of edges.entries()) {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const force = 0.07 * (1 - lengths[n] / (Math.hypot(dx, dy) || 1));
      part(from, to, dx * force, dy * force);
    }
    for (const node of nodes.filter((node) => !node.pinned)) {
      const pace = Math.min(1, (1 + 20 * heat) / (Math.hypot(node.dx, node.dy) || 1));
      node.x += node.dx * pace;
      node.y += node.dy * pace;
    }
  }
}
