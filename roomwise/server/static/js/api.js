// Calls the HTTP API. A refusal is thrown as a Problem, whose message is fit to show.

import { askToken } from "./dialogs.js";

const PREFIX = "/api/v1";
const LOST = "Roomwise isn't answering. Check that it is still running, then try again.";

export class Problem extends Error {
  constructor({ detail, title, status }) {
    super(detail || title);
    this.status = status;
  }
}

function lost(error) {
  throw error?.name === "AbortError" ? error : new Problem({ detail: LOST });
}

let signingIn; // calls that are refused together share one dialog

/** The Response itself. `body` is JSON or FormData, and makes the call a POST unless `method` says otherwise. */
export async function request(path, options = {}) {
  const { body, method = body ? "POST" : "GET", signal } = options;
  const headers = new Headers(options.headers);
  const token = sessionStorage.getItem("token");
  const json = body && !(body instanceof FormData);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (json) headers.set("Content-Type", "application/json");
  const url = path.startsWith(PREFIX) ? path : PREFIX + path;
  const response = await fetch(url, { method, headers, signal, body: json ? JSON.stringify(body) : body }).catch(lost);
  if (response.ok) return response;
  if (response.status === 401) {
    if (token === sessionStorage.getItem("token")) {
      signingIn ??= askToken(Boolean(token))
        .then((given) => {
          if (!given) throw new Problem({ detail: "This Roomwise needs its token.", status: 401 });
          sessionStorage.setItem("token", given);
        })
        .finally(() => (signingIn = null));
      await signingIn;
    }
    return request(path, options);
  }
  const problem = await response.json().catch(() => ({ detail: `The server replied ${response.status}.` }));
  throw new Problem({ ...problem, status: response.status });
}

/** The reply, as JSON if it is JSON, else as text. */
export async function api(path, options) {
  const response = await request(path, options);
  return response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
}

/** Long work: calls `on[event](data)` for each server-sent event, and gives the result. */
export async function stream(path, body, on = {}, signal = undefined) {
  const response = await request(path, { body, signal, headers: { Accept: "text/event-stream" } });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(lost);
    if (done) lost();
    const events = (rest + value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (name === "result") return JSON.parse(data);
      if (name === "error") throw new Problem(JSON.parse(data));
      on[name]?.(JSON.parse(data));
    }
  }
}

export const pathOf = (kind, id) => `/${kind}/${encodeURIComponent(id)}`;

let words;
export const vocabulary = async () => (words ??= await api("/vocabulary"));
