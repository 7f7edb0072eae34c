// The drawing on screen: where its metres fall, zoom and pan, and a layer of marks that keep their size.

import { html, svg } from "./dom.js";
import { drawing } from "./drawing.js";
import { clamp, middle } from "./geometry.js";

const MARGIN = 14;
const CLOSEST = 8;

export function createStage(onMove) {
  const marks = svg("svg", { class: "plan-marks", "aria-hidden": "true" });
  const node = html("div", { class: "plan-stage" }, marks);
  let sheet, crop;
  let view = { zoom: 1, x: 0, y: 0 }; // x and y are shares of the drawing, from its middle

  const matrix = () => sheet.querySelector(".rw-room").getScreenCTM();

  function look(next) {
    const zoom = clamp(next.zoom, 1, CLOSEST);
    const slack = zoom > 1 ? 0.5 : 0;
    view = { zoom, x: clamp(next.x, -slack, slack), y: clamp(next.y, -slack, slack) };
    const [left, top, width, height] = crop;
    const [w, h] = [width, height].map((side) => (Math.max(side, 300) + 2 * MARGIN) / zoom);
    const corner = [left + width * (0.5 + view.x) - w / 2, top + height * (0.5 + view.y) - h / 2];
    sheet.setAttribute("viewBox", [...corner, w, h].join(" "));
    node.classList.toggle("is-zoomed", zoom > 1);
  }

  function toScreen([x, y]) {
    const [point, box] = [new DOMPoint(x, y).matrixTransform(matrix()), marks.getBoundingClientRect()];
    return [point.x - box.left, point.y - box.top];
  }

  new ResizeObserver(() => onMove()).observe(node);

  return {
    node,
    marks,
    toScreen,
    get sheet() {
      return sheet;
    },
    get visible() {
      return Boolean(sheet) && node.clientWidth > 0;
    },
    /** One pixel of the screen, in metres. */
    get pixel() {
      return 1 / Math.hypot(matrix().a, matrix().b);
    },
    show(svgText, afresh) {
      sheet?.remove();
      sheet = drawing(svgText);
      crop = sheet.dataset.crop.split(" ").map(Number);
      node.prepend(sheet);
      node.style.setProperty("--shape", clamp(crop[2] / crop[3] || 1, 0.85, 1.6));
      look(afresh ? { zoom: 1, x: 0, y: 0 } : view);
    },
    toRoom({ clientX, clientY }) {
      const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix().inverse());
      return [x, y];
    },
    zoom(times) {
      look({ ...view, zoom: view.zoom * times });
      onMove();
    },
    pan(right, down) {
      const { a } = sheet.getScreenCTM();
      look({ ...view, x: view.x - right / a / (crop[2] || 1), y: view.y - down / a / (crop[3] || 1) });
      onMove();
    },
    shape: (points, name) => svg("polygon", { class: name, points: points.map(toScreen).join(" ") }),
    /** A dimension line with its words, or the words alone where both ends are one point. */
    measure(ends, text, name = "") {
      const [[x1, y1], [x2, y2]] = ends.map(toScreen);
      const length = Math.hypot(x2 - x1, y2 - y1);
      const [nx, ny] = length ? [(y2 - y1) / length, (x1 - x2) / length] : [0, -1];
      const tick = (x, y) => `M${x - 5 * nx} ${y - 5 * ny}l${10 * nx} ${10 * ny}`;
      const path = length && `M${x1} ${y1}L${x2} ${y2}${tick(x1, y1)}${tick(x2, y2)}`;
      const width = (text?.length ?? 0) * 7 + 14;
      // Words that would hide a short line stand beside it.
      const extent = (x, y) => Math.abs(x) * width + Math.abs(y) * 20;
      const aside = length < extent(ny, nx) + 12 ? (extent(nx, ny) / 2 + 9) * (ny > 0 ? -1 : 1) : 0;
      const [mx, my] = middle([x1, y1], [x2, y2]);
      const x = clamp(mx + nx * aside, width / 2, node.clientWidth - width / 2);
      const y = clamp(my + ny * aside, 10, node.clientHeight - 10);
      return svg(
        "g",
        { class: `plan-measure ${name}` },
        path && [svg("path", { class: "halo", d: path }), svg("path", { d: path })],
        text && [svg("rect", { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 }), svg("text", { x, y: y + 4 }, text)],
      );
    },
  };
}
