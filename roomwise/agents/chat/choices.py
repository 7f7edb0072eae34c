"""Takes the reply to "which do you mean?" back to the message that was waiting for it."""

import re
from collections.abc import Sequence

from roomwise import wording
from roomwise.agents.chat.state import State
from roomwise.agents.planner import Planner
from roomwise.ontology.lexicon import stem
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import select


def resumed(state: State, message: str) -> str:
    """The message that was left waiting, if this one says which thing it meant; else this one."""
    scene, pending, state.memory.pending = state.scene, state.memory.pending, None
    options = [scene.things[id] for id in pending.options if id in scene.things] if pending else []
    if not pending or len(options) < 2:
        return message
    parse = state.parse(pending.message)
    vague = next((p for p in parse.nouns if len(set(options).intersection(select(scene, p.which)[0])) > 1), None)
    if not vague:
        return message
    if re.fullmatch(r"\W*(both|all|each|either)( of them)?(,? please)?\W*", message, re.I):
        words = wording.plural(parse.text[vague.start : vague.end])
    elif thing := _chosen(message, options, state.planner, scene):
        words = refer(scene, thing).removeprefix("the ") if pending.tells else thing.id
    else:
        return message
    return parse.text[: vague.start] + words + parse.text[vague.end :]


def _chosen(reply: str, options: Sequence[Thing], planner: Planner, scene: Scene) -> Thing | None:
    """Which of the options a short reply means: "the oak one", "coffee", "the second"."""
    if len(reply.split()) > 10:
        return None
    parse = planner.parser.parse(re.sub(r"\bone\b", options[0].name.split()[-1], reply, flags=re.I), scene)
    if parse.asks and (parse.opens_with_verb or not parse.is_yes_no):
        return None
    if order := parse.cue("order"):
        return next(iter(options[int(order.means) - 1 :]), None)
    if (size := parse.cue("attribute")) and size.means in ("size", "height", "width", "length"):
        measure = (lambda t: t.size[2] if t.size else 0) if size.means == "height" else (lambda t: t.volume)
        return (min if size.least else max)(options, key=measure)
    said = set(map(stem, re.findall(r"[\w-]+", reply)))
    described = (
        {thing for phrase in parse.things() for thing in select(scene, phrase.which)[0]}
        if parse.things() and not parse.things()[0].which.to
        else set()
    )

    def fit(thing: Thing) -> int:
        shade = colour.name_of(thing.color, scene.ontology) if thing.color else ""
        words = f"{refer(scene, thing)} {thing.id} {shade} {thing.item.material if thing.item else ''}"
        near = [
            t
            for p in parse.nouns
            for t in select(scene, p.which)[0]
            if t not in options and t.box and thing.box and t.box.gap(thing.box) < 0.6
        ]
        return len(said.intersection(map(stem, words.split()))) + (thing in described) + bool(near)

    best, runner_up = sorted(options, key=fit, reverse=True)[:2]
    return best if fit(best) > fit(runner_up) else _by_height(reply, options, scene)


def _by_height(reply: str, options: Sequence[Thing], scene: Scene) -> Thing | None:
    """Of plain "tables", the coffee table is the one that is about as high as a coffee table."""
    kind = scene.ontology.kind_of(reply.strip(" .!?"))
    if not kind or not kind.height or any(thing.is_a(kind.id) for thing in options):
        return None
    near = [thing for thing in options if thing.size and abs(thing.size[2] - kind.height) < 0.12]
    return near[0] if len(near) == 1 else None
