// A stored room that is open in the page, with the one history of everything that changed it.

import { api, pathOf, Problem, request } from "./api.js";

const STALE = "This room was changed somewhere else, so that wasn't saved. Here is the latest version.";

const keyOf = (changes) => JSON.stringify(changes);

/** `now` is `{file, etag, plan}`. A "change" event follows every attempt to alter it. */
class Room extends EventTarget {
  done = []; // steps: {before, after, key}
  undone = [];
  #queue = Promise.resolve();

  constructor(id) {
    super();
    this.id = id;
    this.path = pathOf("rooms", id);
  }

  get units() {
    return this.now.file.units ?? "metric";
  }

  setUnits(units) {
    if (units !== this.units) this.change([{ op: "set", target: "room", fields: { units } }]);
  }

  /** Reads the room again. If a message made `changes` to it, they become a step that can be undone. */
  refresh(changes) {
    return this.#inTurn(() => this.#read(changes));
  }

  change(changes) {
    return this.#inTurn(async () => this.#record(await this.#write("PATCH", { changes }), changes));
  }

  undo() {
    return this.#travel(this.done, this.undone, "before");
  }

  redo() {
    return this.#travel(this.undone, this.done, "after");
  }

  /** The step that made these changes, if it still stands. */
  stepOf(changes) {
    return this.done.findLast((step) => step.key === keyOf(changes));
  }

  /** The plans before and after some changes. */
  async preview(changes) {
    const step = this.stepOf(changes);
    if (step) return [step.before.plan, step.after.plan];
    return [this.now.plan, (await api(`${this.path}/preview`, { body: { changes } })).plan];
  }

  // Each write needs the ETag that the one before it left.
  #inTurn(work) {
    const result = this.#queue.then(work).finally(() => this.dispatchEvent(new Event("change")));
    this.#queue = result.catch(() => {});
    return result;
  }

  #travel(from, to, side) {
    return this.#inTurn(async () => {
      if (!from.length) return;
      await this.#write("PUT", from.at(-1)[side].file, "?restore=true");
      to.push(from.pop());
    });
  }

  #record(before, changes) {
    this.done.push({ before, after: this.now, key: keyOf(changes) });
    this.undone.length = 0;
  }

  async #read(changes) {
    const before = await this.#take(await request(this.path));
    if (!before || before.etag === this.now.etag) return;
    if (changes?.length) this.#record(before, changes);
    else this.done.length = this.undone.length = 0; // undoing would wipe out someone else's work
  }

  async #write(method, body, query = "") {
    try {
      return await this.#take(await request(this.path + query, { method, body, headers: { "If-Match": this.now.etag } }));
    } catch (error) {
      if (error.status !== 412) throw error;
      await this.#read();
      throw new Problem({ detail: STALE, status: 412 });
    }
  }

  /** Makes a reply the present state, and gives the one before. */
  async #take(response) {
    const [before, file] = [this.now, await response.json()];
    this.now = { file, etag: response.headers.get("ETag"), plan: await api(`${this.path}/plan`) };
    return before;
  }
}

const rooms = new Map(); // so that the history lasts from view to view

export async function openRoom(id) {
  if (!rooms.has(id)) rooms.set(id, new Room(id));
  await rooms.get(id).refresh();
  return rooms.get(id);
}
