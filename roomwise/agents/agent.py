"""Answers one question: plan, run, compose."""

from collections.abc import Sequence

from roomwise import limits, wording
from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.planner import Planner
from roomwise.errors import BadInput, TooLarge
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Kind, RoomType
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context
from roomwise.units import Units


def answer(planner: Planner, question: str, scenes: Sequence[Scene]) -> Answer:
    """`scenes` is the room, or all the rooms of a home."""
    if len(question) > limits.QUESTION_CHARS:
        raise TooLarge(f"The question is longer than {limits.QUESTION_CHARS:,} characters.")
    if not (question := " ".join(question.split())):
        raise BadInput("The question is empty.")
    scene = choose(question, scenes)
    plan = planner.plan(question, scene)
    if not plan.steps:
        return composer.declined(plan.intent)
    context = Context(scene, plan.units or Units(scene.room.units or "metric"), encoder=planner.encoder)
    result = composer.compose(plan, list(runner.run(plan, context, question)), scene)
    if len(scenes) > 1:
        others = [other.room.name for other in scenes if other is not scene and other.objects][:6]
        result.text += f"\nThis is about '{scene.room.name}', one of {len(scenes)} rooms."
        result.text += f" You can name another in the question: {wording.listing(others, 'or')}." if others else ""
    return result


def choose(question: str, scenes: Sequence[Scene]) -> Scene:
    """The room that the question names; else one with the things it names; else the main one."""
    if len(scenes) == 1:
        return scenes[0]
    mentions = scenes[0].ontology.lexicon.link(question)
    types = [term.id for mention in mentions if (term := mention.get(RoomType))]
    kinds = [kind.id for mention in mentions if (kind := mention.get(Kind))]

    def fitness(scene: Scene) -> tuple[int, ...]:
        name = key(scene.room.name).removeprefix(key(scene.room.project or ""))
        return (
            len(name) if name != "room" and name in key(question) else 0,
            bool(scene.type and scene.type.is_a(*types)),
            sum(bool(scene.of(kind)) for kind in kinds),
            bool(scene.floor and scene.objects),
            bool(scene.type and scene.type.is_a("living-room")),
            len(scene.of("furniture")),
        )

    return max(scenes, key=fitness)
