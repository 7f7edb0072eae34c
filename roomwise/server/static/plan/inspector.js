// The selection's facts, as a form. It is updated in place, so that focus and half-typed text survive an edit.

import { CONTROLS } from "./controls.js";
import { button, capital, html, uniqueId } from "./dom.js";
import { keysOf, targetOf } from "./targets.js";

export function createInspector(editor, vocabulary, leave) {
  const picker = html("select", { "aria-label": "What to edit", onchange: () => editor.select(picker.value) });
  const form = html("div", { class: "plan-fields" });
  const lists = Object.fromEntries(
    ["materials", "colours", "room_types"].map((name) => [
      name,
      html("datalist", { id: uniqueId() }, vocabulary[name].map(({ label }) => html("option", { value: label }))),
    ]),
  );
  const node = html("div", { class: "plan-inspector", role: "group", "aria-label": "Details" }, picker, form, Object.values(lists));
  form.addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  let rows = [];
  let layout, listed;

  /** A field is looked up again when its edit's turn comes, as earlier edits may have changed the room. */
  const submit = (key, { label }, use) =>
    editor.edit((target) => {
      const field = target.fields().find((other) => other?.label === label);
      return field ? use(field) : [];
    }, key);

  function row(key, field) {
    const label = capital(field.label);
    if (field.type === "hint") return { node: html("p", { class: "plan-hint" }, label) };
    if (field.type === "action") {
      const input = button(label, () => submit(key, field, (now) => now.set()), { class: `plan-button ${field.tone}` });
      return { node: input, input, action: true };
    }
    const unchanged = (now, value) => value === now.value || (now.type === "length" && Math.abs(value - now.value) < 1e-4);
    const control = CONTROLS[field.type](field, {
      commit: (value) => submit(key, field, (now) => (unchanged(now, value) ? (now.confirm?.() ?? []) : now.set(value))),
      complain: editor.complain,
      lengths: () => editor.scene.lengths,
      list: (name) => lists[name].id,
    });
    const { input } = control;
    if (field.type === "check") return { ...control, node: html("label", { class: "plan-check" }, input, label) };
    input.id = uniqueId();
    const confirm = () => (input.focus(), submit(key, field, (now) => now.confirm?.() ?? []));
    const basis = button("", confirm, { class: "plan-basis", title: "Click if this is right", tabindex: -1 });
    return {
      input,
      node: html(
        "div",
        { class: `plan-field${field.wide || field.type === "colour" ? " wide" : ""}` },
        html("div", {}, html("label", { for: input.id }, label), basis),
        html("div", {}, control.nodes),
      ),
      show(next) {
        control.show(next);
        basis.hidden = !next.basis;
        basis.textContent = next.basis ?? "";
        basis.setAttribute("aria-label", `Confirm the ${next.basis} value`);
        input.title = next.basis ? `This is ${next.basis}. Type it to confirm it.` : "";
      },
    };
  }

  function list(scene) {
    const entries = keysOf(scene).map((key) => [key, capital(targetOf(scene, key).name)]);
    const twins = Map.groupBy(entries, ([, name]) => name);
    const numbered = (entry) => (twins.get(entry[1]).length > 1 ? `${entry[1]} ${twins.get(entry[1]).indexOf(entry) + 1}` : entry[1]);
    picker.replaceChildren(...entries.map((entry) => html("option", { value: entry[0] }, numbered(entry))));
    listed = scene;
  }

  return {
    node,
    focus: () => (rows.find(({ input }) => input)?.input ?? picker).focus(),
    show(scene, key) {
      if (scene !== listed) list(scene);
      picker.value = key;
      const fields = targetOf(scene, key).fields().filter(Boolean);
      const next = JSON.stringify([scene.room.id, key, fields.map(({ label }) => label)]);
      if (next === layout && editor.busy) return; // the form is ahead of the room until every edit is made
      if (next !== layout) {
        const focused = rows.find((old) => old.node.contains(document.activeElement));
        layout = next;
        rows = fields.map((field) => ({ ...row(key, field), label: field.label }));
        const nodes = (action) => rows.filter((one) => Boolean(one.action) === action).map((one) => one.node);
        form.replaceChildren(...nodes(false), html("div", { class: "plan-actions" }, nodes(true)));
        const again = rows.find(({ label }) => label === focused?.label && label !== "Delete");
        if (again) again.input.focus();
        else if (focused) leave();
      }
      rows.forEach((one, i) => one.show?.(fields[i]));
    },
  };
}
