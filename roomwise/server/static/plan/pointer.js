// Mouse, pen and touch: pick, drag, pan and pinch.

import { keyAt, ROOM } from "./targets.js";

const SLOP = 4; // pixels that a press may wander and still be a click
const PULL = 10; // pixels from which a wall attracts

export function listenToPointer(stage, editor) {
  const { node } = stage;
  const fingers = new Map();
  let press = null;

  const spread = () => {
    const [a, b] = fingers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  };

  function cancel() {
    if (press?.edit) editor.draft(null);
    press = null;
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button || !editor.scene) return;
    fingers.set(event.pointerId, event);
    node.setPointerCapture(event.pointerId);
    if (fingers.size > 1) return cancel();
    const handle = event.target.closest("[data-handle]")?.dataset.handle;
    const key = handle ? editor.selected : keyAt(event.target);
    press = { event, key, handle, from: stage.toRoom(event), moved: false };
    node.focus({ preventScroll: true, focusVisible: false }); // commits whatever is being typed, before the selection changes
    if (key !== ROOM) editor.select(key);
  });

  node.addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    const apart = fingers.size > 1 && spread();
    fingers.set(event.pointerId, event);
    if (apart) stage.zoom(spread() / apart);
    if (press) press.moved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > SLOP;
    if (apart || press?.key === ROOM) {
      stage.pan((event.clientX - last.clientX) / fingers.size, (event.clientY - last.clientY) / fingers.size);
    } else if (press?.moved) {
      const { handle, from } = press;
      const { step, fine } = editor.scene.lengths;
      const grip = { step: event.altKey || stage.pixel < 0.004 ? fine : step, pull: event.altKey ? 0 : PULL * stage.pixel };
      const to = stage.toRoom(event);
      const edit = (target) => (handle ? target.handles?.find(({ name }) => name === handle) : target)?.drag(from, to, grip);
      if (editor.draft(edit, handle)) press.edit = edit; // past a wall, it stays where it last fitted
    }
  });

  node.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (press?.edit) editor.edit(press.edit, press.key);
    else if (press?.key === ROOM && !press.moved) editor.select(ROOM);
    press = null;
  });

  node.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    cancel();
  });

  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !press) return;
    event.stopImmediatePropagation();
    cancel();
  });

  // A finger on bare floor scrolls the page, and one on a thing drags it. CSS can't say so of an SVG's parts.
  node.addEventListener("touchstart", (event) => (press?.key !== ROOM || fingers.size > 1) && event.preventDefault(), { passive: false });

  node.addEventListener(
    "wheel",
    (event) => {
      if (!editor.scene || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      stage.zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100));
    },
    { passive: false },
  );
}
