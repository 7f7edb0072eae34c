// The plan is one stop for the Tab key; these keys work within it.

import { heading, scaled } from "./geometry.js";
import { keysOf, ROOM } from "./targets.js";

export const KEYS = "N and P pick the next and previous thing. Arrows move it, R turns it, Enter edits it, Delete removes it.";

const ARROWS = { ArrowRight: 0, ArrowUp: 90, ArrowLeft: 180, ArrowDown: 270 };

export function listenToKeys(stage, editor, openInspector) {
  function pick(way) {
    const keys = keysOf(editor.scene);
    editor.select(keys.at((keys.indexOf(editor.selected) + way) % keys.length), true);
  }

  function nudge({ key, shiftKey }) {
    if (editor.selected === ROOM) return pick(1);
    const { level, lengths } = editor.scene;
    const by = scaled(heading(level + ARROWS[key]), shiftKey ? lengths.fine : lengths.step);
    editor.select(editor.selected, true);
    editor.edit((target) => target.nudge?.(by));
  }

  const remove = () => editor.edit((target) => target.remove?.());
  const actions = {
    n: () => pick(1),
    p: () => pick(-1),
    r: ({ shiftKey }) => editor.edit((target) => target.turn?.(shiftKey ? -15 : -90)),
    delete: remove,
    backspace: remove,
    enter: openInspector,
    escape: () => editor.select(ROOM),
    "+": () => stage.zoom(1.4),
    "=": () => stage.zoom(1.4),
    "-": () => stage.zoom(1 / 1.4),
  };

  stage.node.addEventListener("keydown", (event) => {
    const act = event.key in ARROWS ? nudge : actions[event.key.toLowerCase()];
    if (!act || !editor.scene || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key held down mustn't run ahead of the server.
    if (!(event.repeat && editor.busy)) act(event);
  });
}
