// One control for each type of field. Each gives its `nodes`, the `input` that its label names, and `show(field)`.

import { capital, html } from "./dom.js";

/** A text box. `read` gives the value, or throws the reason why there is none. */
function typed({ write, read }, { commit, complain }, attributes = {}) {
  let field;
  let edited = false;
  const input = html("input", { type: "text", autocomplete: "off", spellcheck: "false", ...attributes });
  const restore = () => {
    edited = false;
    input.removeAttribute("aria-invalid");
    input.value = field.value == null ? "" : write(field.value, field);
  };

  function submit() {
    if (!edited) return;
    try {
      const value = read(input.value.trim(), field);
      edited = false;
      input.removeAttribute("aria-invalid");
      commit(value);
    } catch (error) {
      input.setAttribute("aria-invalid", "true");
      complain(error.message);
    }
  }

  input.addEventListener("input", () => (edited = true));
  input.addEventListener("change", submit);
  input.addEventListener("blur", submit); // typing a guess over itself is no change to the browser, but confirms it
  input.addEventListener("keydown", ({ key }) => (key === "Enter" ? submit() : key === "Escape" && restore()));
  return {
    input,
    nodes: [input],
    show(next) {
      field = next;
      if (edited) return; // never overwrite what someone is typing
      const whole = document.activeElement === input && input.selectionEnd - input.selectionStart === input.value.length;
      restore();
      if (whole) input.select();
    },
  };
}

function refuse(reason) {
  throw new Error(reason);
}

function metresOf(text, { large, least = 0.001, most = Infinity, label }, lengths) {
  const metres = lengths.read(text, large);
  if (Number.isNaN(metres)) refuse(`Write the ${label} like ${lengths.example}.`);
  if (metres < least) refuse(`The ${label} can't be zero.`);
  if (metres > most + 0.005) refuse(`The ${label} can't be more than its wall's, ${lengths.write(most, true)}.`);
  return Number(metres.toFixed(4));
}

const words = {
  write: String,
  read: (text, { required, label }) => text || (required ? refuse(`The ${label} can't be blank.`) : null),
};

export const CONTROLS = {
  text: (field, io) => typed(words, io, { list: field.words && io.list(field.words), placeholder: "not known" }),

  length: (_, io) =>
    typed(
      {
        write: (metres, { large }) => io.lengths().write(metres, large),
        read: (text, field) => (!text && field.optional ? null : metresOf(text, field, io.lengths())),
      },
      io,
      { placeholder: "not known" },
    ),

  pair(_, io) {
    function read(text, field) {
      const sides = text.split(/\s*(?:[x×*]|by)\s*/i);
      if (sides.length !== 2) refuse("Write the width and depth like 4 x 3.5 m or 12 x 10 ft.");
      const unit = sides[1].match(/^[\d.,]+\s*(\D+)$/)?.[1] ?? ""; // the last one serves for both
      return sides.map((side) => metresOf(/^[\d.,]+$/.test(side) ? side + unit : side, field, io.lengths()));
    }
    return typed({ write: String, read }, io, { placeholder: "4 x 3.5 m, or 12 x 10 ft" });
  },

  angle(_, io) {
    const read = (text) => (/^-?\d+(\.\d+)?\s*°?$/.test(text) ? parseFloat(text) : refuse("Write the angle in degrees, like 45."));
    return typed({ write: (degrees) => `${degrees}°`, read }, io);
  },

  colour(field, io) {
    const name = typed(words, io, { list: io.list("colours"), placeholder: "not known" });
    const well = html("input", { type: "color", "aria-label": `Pick the ${field.label}`, onchange: () => io.commit(well.value) });
    return { ...name, nodes: [well, name.input], show: (next) => (name.show(next), (well.value = next.hex ?? "#ffffff")) };
  },

  choice(field, io) {
    const input = html("select", { onchange: () => io.commit(field.options[input.selectedIndex][0]) });
    input.append(...field.options.map(([, text]) => html("option", {}, capital(text))));
    const show = (next) => {
      field = next;
      input.selectedIndex = next.options.findIndex(([value]) => value === (next.value ?? null));
    };
    return { input, nodes: [input], show };
  },

  check(_, io) {
    const input = html("input", { type: "checkbox", onchange: () => io.commit(input.checked) });
    return { input, nodes: [input], show: ({ value }) => (input.checked = Boolean(value)) };
  },
};
