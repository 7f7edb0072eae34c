// A room's floor plan and its editor. It stores nothing: each edit goes to `onChange`, whose caller shows the result.

import { capital, html, uniqueId } from "./dom.js";
import { createInspector } from "./inspector.js";
import { KEYS, listenToKeys } from "./keyboard.js";
import { findingMarks, moveThings, selectionMarks } from "./marks.js";
import { listenToPointer } from "./pointer.js";
import { foresee, readScene } from "./scene.js";
import { createStage } from "./stage.js";
import { addGrips, ROOM, targetOf } from "./targets.js";
import { createToolbar } from "./toolbar.js";

export { drawing } from "./drawing.js";

const COMPLAINT_MS = 6000;

export function createPlan(container, { vocabulary, onChange }) {
  let finding, draft, guided, complaint;
  let queue = Promise.resolve();

  const editor = {
    scene: null,
    selected: ROOM,
    busy: 0,
    /** `withGuides` shows its distances, which is how someone at the keyboard sees them. */
    select(key, withGuides = false) {
      if (key !== editor.selected) draft = null;
      [editor.selected, guided] = [key, withGuides];
      refresh();
    },
    /** Shows what an edit of the selection would do, and returns whether it can be made. Null drops the draft. */
    draft(make, handle) {
      const target = targetOf(editor.scene, editor.selected);
      const changes = make?.(target);
      if (make && !changes) return false;
      draft = make && { changes, handle, scene: foresee(editor.scene, changes) };
      paint();
      return true;
    },
    /** Edits wait their turn, and `make(target, scene)` works out the changes from the room as it is by then. */
    edit(make, key = editor.selected) {
      const [room, shown] = [editor.scene.room.id, draft];
      root.setAttribute("aria-busy", Boolean(++editor.busy));
      queue = queue.then(async () => {
        try {
          const target = editor.scene.room.id === room && targetOf(editor.scene, key);
          const changes = target && make(target, editor.scene);
          if (changes?.length) await commit(changes, key);
        } catch (error) {
          editor.complain(error?.message ?? "That change couldn't be made.");
        }
        if (draft === shown) draft = null;
        root.setAttribute("aria-busy", Boolean(--editor.busy));
        refresh();
      });
    },
    complain(text) {
      alert.textContent = text;
      clearTimeout(complaint);
      complaint = setTimeout(() => (alert.textContent = ""), COMPLAINT_MS);
    },
  };

  const stage = createStage(paint);
  const inspector = createInspector(editor, vocabulary, () => stage.node.focus({ preventScroll: true }));
  const keys = html("p", { class: "plan-keys", id: uniqueId() }, KEYS);
  const notes = html("p", { class: "plan-notes" });
  const alert = html("p", { class: "plan-alert", role: "alert" });
  const said = html("p", { class: "plan-said", "aria-live": "polite" });
  const board = html("div", { class: "plan-board" }, stage.node, keys, alert, notes, said);
  const layout = html("div", { class: "plan-layout" }, createToolbar(stage, editor, vocabulary), board, inspector.node);
  const root = html("div", { class: "plan", hidden: true }, layout);
  const described = { tabindex: 0, role: "application", "aria-label": "Floor plan editor", "aria-describedby": keys.id };
  Object.entries(described).forEach((attribute) => stage.node.setAttribute(...attribute));
  listenToPointer(stage, editor);
  listenToKeys(stage, editor, inspector.focus);
  stage.node.addEventListener("blur", () => {
    guided = false;
    paint();
  });
  container.append(root);

  async function commit(changes, key) {
    alert.textContent = "";
    await onChange(changes);
    const added = changes.find(({ op }) => op === "add");
    if (added) editor.selected = added.target;
    else if (editor.selected === key && changes.some(({ op }) => op === "remove")) editor.selected = ROOM;
  }

  function paint() {
    if (!stage.visible) return;
    const { scene, selected } = editor;
    moveThings(scene, draft);
    const lit = findingMarks(stage, scene, draft ? null : finding);
    const selection = finding && !draft ? [] : selectionMarks(stage, scene, selected, draft, guided);
    stage.marks.replaceChildren(...[...lit, ...selection].filter(Boolean));
  }

  function refresh() {
    if (!targetOf(editor.scene, editor.selected)) editor.selected = ROOM;
    inspector.show(editor.scene, editor.selected);
    const target = targetOf(editor.scene, editor.selected);
    const words = [capital(target.said), ...((guided && target.guides?.()) || []).map(([, text]) => text)].join(", ");
    if (said.textContent !== words) said.textContent = words;
    paint();
  }

  return {
    show(room, svgText) {
      const afresh = room.id !== editor.scene?.room.id;
      if (afresh) editor.selected = ROOM;
      root.hidden = false;
      stage.show(svgText, afresh);
      [editor.scene, draft, finding] = [readScene(room, stage.sheet, vocabulary), null, null];
      addGrips(editor.scene);
      notes.replaceChildren(...marginNotes(stage.sheet));
      refresh();
    },
    highlight(next) {
      finding = next;
      paint();
    },
  };
}

/** The sheet's key and notes as text, which stays readable however small the plan is. */
function marginNotes(sheet) {
  const key = [...sheet.querySelectorAll(".rw-key > g")].map((entry) => {
    const [number, name] = entry.querySelectorAll("text");
    return html("span", {}, html("b", {}, number.textContent), ` ${name.textContent}`);
  });
  return [...key, ...[...sheet.querySelectorAll(".rw-notes > text")].map((note) => html("span", {}, note.textContent))];
}
