// The query box, its examples and its results.

import { api, request } from "../api.js";
import { el, fill } from "../dom.js";

const NAMES = { sparql: "SPARQL", cypher: "Cypher" };
const SHOWN = 200;
const NUMERIC = /#(double|float|decimal|integer)$/;

/** SPARQL results, in the shape of Cypher's. */
function tabulated(reply) {
  if ("boolean" in reply) return { columns: ["answer"], rows: [[reply.boolean]] };
  if (!reply.head) return reply;
  const plain = (term) => (NUMERIC.test(term?.datatype) && Number.isSafeInteger(Math.trunc(term.value)) ? Number(term.value) : term?.value);
  const columns = reply.head.vars;
  return { ...reply, columns, rows: reply.results.bindings.map((row) => columns.map((name) => plain(row[name]))) };
}

function table({ columns, rows }) {
  const numeric = columns.map((_, n) => rows.every((row) => row[n] == null || typeof row[n] === "number"));
  const text = (value) => (typeof value === "string" ? value : value == null ? "" : JSON.stringify(value));
  const line = (tag, row) => el("tr", row.map((value, n) => el(tag, { class: numeric[n] && "number" }, text(value))));
  const body = el("table", el("thead", line("th", columns)), el("tbody", rows.map((row) => line("td", row))));
  return el("div.card.graph-results", { role: "region", "aria-label": "Results", tabindex: 0 }, body);
}

export async function queryBox(signal) {
  const { language, examples } = await api("/graph", { signal });
  const box = el("textarea", { "aria-label": `${NAMES[language]} query`, rows: 6, spellcheck: "false", autocapitalize: "off" }, examples[0].query);
  const status = el("p.muted", { role: "status" });
  const output = el("div");
  const save = el("button", { type: "button", hidden: true, onclick: download }, "Download CSV");
  let latest;

  async function run() {
    const body = (latest = { [language]: box.value });
    save.hidden = true;
    fill(status, "Running…");
    const result = await api("/query", { body: { ...body, rows: SHOWN }, signal }).then(tabulated, (error) => ({ error }));
    if (body !== latest) return;
    const { error, rows, truncated } = result;
    fill(output, error ? el("p.problem", { role: "alert" }, error.message) : rows.length > 0 && table(result));
    fill(status, !error && (truncated ? `The first ${rows.length} rows. There are more.` : `${rows.length || "No"} row${rows.length === 1 ? "" : "s"}`));
    save.hidden = !rows?.length;
  }

  async function download() {
    const response = await request("/query", { body: latest, signal, headers: { Accept: "text/csv" } });
    const href = URL.createObjectURL(new Blob(["\ufeff", await response.blob()], { type: "text/csv" })); // the mark tells Excel that it is UTF-8
    el("a", { href, download: "roomwise-query.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (response.headers.get("Roomwise-Truncated") === "true") fill(status, "The file was cut at the limit. There are more rows.");
  }

  box.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
  const example = ({ title, query }) => el("button", { type: "button", onclick: () => ((box.value = query), run()) }, title);
  return el(
    "section.graph-query",
    { "aria-label": "Query" },
    el("h2", `Query in ${NAMES[language]}`),
    el("div.chips", { role: "group", "aria-label": "Examples" }, examples.map(example)),
    box,
    el("div.row", el("button.primary", { onclick: run, title: "Ctrl+Enter" }, "Run"), save, status),
    output,
  );
}
