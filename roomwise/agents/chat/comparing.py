"""Questions across several rooms."""

from collections.abc import Sequence
from dataclasses import replace

from roomwise import wording
from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.planner import Planner
from roomwise.agents.planner.parse import Parse
from roomwise.agents.planner.plan import Plan, Step
from roomwise.agents.planner.topics import OVERALL
from roomwise.ontology.terms import Quality, RoomType
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Context, Finding

_EVEN = 0.03  # verdicts closer than this are a draw
_ATTRIBUTES = {
    "size": "floor",
    "area": "floor",
    "height": "height",
    "width": "width",
    "length": "length",
    "free_area": "free floor",
}


def across(parse: Parse, scenes: Sequence[Scene], context: Context, planner: Planner) -> Answer:
    """Asks each room the same question, and ranks them."""
    words = set(parse.text.lower().split())
    ranks = parse.has("than") or parse.has("or") or {"which", "compare", "difference"} & words or len(scenes) == 2
    if not ranks or ("many" in words and not parse.nouns):
        return _inventory(parse, scenes, context)
    unnamed = parse.text
    for name in (scene.room.name for scene in scenes if " " in scene.room.name):  # "Orchard snug" names no quality
        unnamed = unnamed.replace(name, "room")
    plan, measured = _measure(planner.parser.parse(unnamed, context.scene), planner)
    answers = {}
    for scene in scenes:
        findings = list(runner.run(plan, replace(context, scene=scene), parse.text))
        answers[scene] = composer.compose(plan, findings, scene)
    scores = {s: score for s, answer in answers.items() if (score := _score(answer)) is not None}
    findings = [
        f.model_copy(update={"text": f"{s.room.name}: {f.text}"}) for s, a in answers.items() for f in a.findings
    ]
    lines = [
        f"  {scene.room.name}: {answers[scene].text.splitlines()[0]}"
        for scene in [*sorted(scores, key=lambda s: -scores[s]), *(s for s in scenes if s not in scores)][:8]
    ]
    if len(scores) < 2:
        return Answer(
            text="\n".join(["I don't know enough to compare them.", *lines]), status="needs_input", findings=findings
        )
    if parse.opens_with_verb and plan.steps[0].tool == "find" and {"both", "either", "each", "all"} & words:
        yes = (any if "either" in words else all)(scores.values())
        return Answer(text="\n".join(["Yes." if yes else "No.", *lines]), value=yes, findings=findings)
    least = any(cue.least for _, cue in parse.cues("attribute")) or parse.has("less") or planner.topics.lacking(parse)
    best, second = sorted(scores, key=scores.__getitem__, reverse=not least)[:2]
    what = f"{'is' if plan.quality else 'has'} {'less' if least else 'more'} {measured}"
    if abs(scores[best] - scores[second]) <= (_EVEN if plan.quality else 1e-6):
        return Answer(
            text="\n".join([f"There is little between {best.room.name} and {second.room.name}.", *lines]),
            findings=findings,
        )
    if len(scores) > 2 and plan.quality:
        what = what.replace("more ", "the most ").replace("less ", "the least ").replace("most good", "best")
    what = what.replace("more good", "better")
    unit = answers[best].unit
    by = f", by {context.units.say(abs(scores[best] - scores[second]), unit)}" if unit else ""
    lead = wording.capital(f"{best.room.name} {what}{by}.")
    if parse.opens_with_verb and parse.has("than"):
        yes = best is scenes[0]
        return Answer(text="\n".join([f"{'Yes' if yes else 'No'}. {lead}", *lines]), value=yes, findings=findings)
    return Answer(text="\n".join([lead, *lines]), value=best.room.name, findings=findings)


def _measure(parse: Parse, planner: Planner) -> tuple[Plan, str]:
    """What to ask of each room, and the words for what that measures."""
    attribute = next((cue.means for _, cue in parse.cues("attribute") if cue.means in _ATTRIBUTES), None)
    objects = [phrase.which for phrase in parse.nouns if phrase.is_object]
    if parse.terms(Quality) or not (attribute or objects or "compare" in parse.text.lower()):
        quality, nearness = planner.topics.quality(parse)
        quality = quality if nearness > 0.45 else parse.ontology.qualities[OVERALL]
        return planner.topics.judging(quality, parse), quality.label
    if objects and not attribute:
        count = Step("find", {"things": objects[0], "answer": "count"})
        return Plan("rooms", (count,)), wording.plural(objects[0].name.replace("-", " "))
    things = objects[0] if objects else "room"
    measured = "area" if not objects and attribute in (None, "size") else "volume" if attribute == "size" else attribute
    words = f"{objects[0].name} {attribute}" if objects else _ATTRIBUTES[measured or ""]
    return Plan("rooms", (Step("size", {"things": things, "attribute": measured}),)), words


def _score(answer: Answer) -> float | None:
    if answer.verdict:
        return answer.verdict.positive - answer.verdict.negative
    return float(answer.value) if isinstance(answer.value, int | float) else None


def _inventory(parse: Parse, scenes: Sequence[Scene], context: Context) -> Answer:
    """How many rooms there are, of a type or of any, or their whole area."""
    types = [
        t for t in parse.terms(RoomType) if any(s.type and s.type.is_a(t.id) for s in scenes) or "many" in parse.text
    ]
    rooms = [s for s in scenes if s.area and (not types or (s.type and s.type.is_a(types[0].id)))]
    names = wording.listing(scene.room.name for scene in rooms[:30])
    finding = Finding(question=parse.text, tool="scene", text="", source=scenes[0].room.source)
    if parse.cues("attribute"):
        finding.value, finding.unit = round(sum(scene.area or 0 for scene in rooms), 3), "m2"
        finding.text = f"The floors come to {context.units.say(finding.value, 'm2')} in all: {names}."
    else:
        noun = types[0].label if types else "room"
        finding.value = len(rooms)
        finding.text = f"I have {wording.counted(len(rooms), noun)}{': ' + names if rooms else ''}."
    return Answer(text=finding.text, value=finding.value, unit=finding.unit, findings=[finding])
