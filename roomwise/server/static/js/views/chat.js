// The conversation, beside the plan.

import { answerView } from "../answer/answer.js";
import { pointsAt } from "../answer/finding.js";
import { api, pathOf, stream, vocabulary } from "../api.js";
import { chips, composer } from "../composer.js";
import { el, fill } from "../dom.js";
import { suggested } from "../questions.js";
import { amend, href } from "../route.js";
import { Stage } from "../stage.js";

/** `say` is a message to open with. */
export default async function ({ room, chat, say, signal }) {
  const [words, { turns }] = await Promise.all([vocabulary(), chat ? api(pathOf("chats", chat)) : { turns: [] }]);
  const stage = new Stage(words, signal);
  room ??= turns.findLast((turn) => turn.answer.room)?.answer.room;
  await (room ? stage.open(room) : stage.showEmpty());

  const asked = new Set(turns.map((turn) => turn.message));
  const log = el("div.log", { role: "log", "aria-label": "Messages", tabindex: 0 });
  const suggestions = el("div.suggestions");
  const afresh = el("a", "New chat");
  const box = composer("Ask, or tell me what to change", send);
  let waiting = false;

  function addTurn(message, reply) {
    for (const outdated of log.querySelectorAll(".welcome, .options")) outdated.remove();
    return log.appendChild(el("article.turn", el("p.message", message), reply));
  }

  function settle() {
    fill(suggestions, chips(suggested(stage.room?.now.file).filter((text) => !asked.has(text)), send));
    Object.assign(afresh, { href: href({ view: "chat", room: stage.room?.id }), hidden: !chat });
    if (!signal.aborted) amend({ room: stage.room?.id, chat });
  }

  const reveal = (turn) => log.scrollTo({ top: turn.offsetTop - 16 });

  async function ask(question, steps) {
    const step = (text) => text && steps.lastChild.textContent !== text && steps.append(el("li", text));
    const progress = ({ task, done, total }) => {
      step(task);
      fill(steps.lastChild, task, el("progress", { max: total, value: done }));
    };
    const events = { finding: (finding) => step(finding.question), progress };
    await stage.room?.refresh(); // so that Undo takes back this message's changes alone
    const answer = await stream("/ask", { question, room: stage.room?.id, chat }, events, signal);
    chat = answer.chat ?? chat;
    if (answer.room && answer.room !== stage.room?.id) await stage.open(answer.room);
    else if (answer.changes.length) await stage.room?.refresh(answer.changes);
    return answer;
  }

  function send(question) {
    if (waiting) return false;
    waiting = true;
    asked.add(question);
    const steps = el("ol.steps", { "aria-hidden": "true" }, el("li", "Reading the question"));
    const turn = addTurn(question, steps);
    reveal(turn);
    ask(question, steps)
      .then((answer) => {
        steps.replaceWith(answerView(answer, { stage, send }));
        stage.pin(answer.findings.length === 1 ? answer.findings.find(pointsAt) : null);
      })
      .catch((error) => {
        steps.replaceWith(el("p.problem", error.message));
        box.elements[0].value ||= question;
      })
      .finally(() => {
        waiting = false;
        settle();
        reveal(turn);
        if (document.activeElement === document.body) log.focus(); // the button that asked has gone
      });
  }

  const hint = "Every answer shows its evidence. Point at a finding to see it on the plan, or open it for its source.";
  log.append(el("div.welcome", el("p.lead", "What would you like to know?"), el("p.muted", hint)));
  for (const { message, answer } of turns) {
    const here = !answer.room || answer.room === room; // advice on another room mustn't be applied to this one
    addTurn(message, answerView(answer, here ? { stage, send } : {}));
  }
  settle();
  if (say) send(say);
  requestAnimationFrame(() => reveal(log.lastChild));

  const head = el("div.talk-head", el("h2.eyebrow", "Conversation"), afresh);
  return el("div.studio", stage.node, el("section.talk", { "aria-label": "Chat" }, head, log, suggestions, box));
}
