import { createStage } from "./stage.js";

export { drawing } from "./drawing.js";

export function createPlan(container) {
  let lit = null;
  const stage = createStage(paint);
  container.append(stage.node);

  function paint() {
    if (!stage.visible) return;
    for (const node of stage.sheet.querySelectorAll("[data-id]")) {
      node.classList.toggle("is-lit", Boolean(lit?.objects?.includes(node.dataset.id)));
    }
    stage.marks.replaceChildren(...(lit?.line ? [stage.measure(lit.line, lit.label)] : []));
  }

  return {
    show: (room, svgText) => (stage.show(svgText, true), paint()),
    highlight: (finding) => ((lit = finding), paint()),
  };
}
