"""Judges each room that a query finds, as it would be judged alone, and picks or ranks them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from roomwise import limits, progress, wording
from roomwise.agents import composer, runner
from roomwise.agents.answer import Answer
from roomwise.agents.chat.state import State
from roomwise.agents.composer.judgements import Standing, standing
from roomwise.agents.planner.graph.judging import Judging
from roomwise.kg.query import Query
from roomwise.ontology.terms import Dimension
from roomwise.rooms.scene import Scene
from roomwise.tools import TOOLS, criteria
from roomwise.tools.findings import Context, Finding
from roomwise.tools.graph import phrases
from roomwise.tools.graph.querying import SHOWN, run
from roomwise.tools.knowledge.audience import special


@dataclass(frozen=True)
class _Mark:
    scene: Scene
    score: float
    standing: Standing
    finding: Finding


def answer(state: State, text: str, asked: Judging, query: Query, context: Context) -> Answer:
    result = run(context, query, limits.ROOMS_JUDGED)
    scenes = [scene for row in result.rows if (scene := state.lookup(row["name"]))]
    if asked.quality and sum(bool(scene.room.photos) for scene in scenes) < 2:
        asked = replace(asked, look=None)
    if asked.look:
        asked = replace(asked, ranks=True, lacking=asked.look[1])
    tracked = progress.track(scenes, "Judging rooms")
    marks = [mark for scene in tracked if (mark := _mark(state, text, asked, replace(context, scene=scene)))]
    marks.sort(key=lambda mark: mark.score, reverse=not asked.lacking)
    among = f"{wording.tally(len(marks), 'room')}{phrases.terms(query, context.units)}"
    picked = marks if asked.ranks else [mark for mark in marks if mark.standing == ("no" if asked.lacking else "yes")]
    names = [mark.scene.room.name for mark in picked]
    if not marks:
        lines = [f"I found no rooms{phrases.terms(query, context.units)}{' to judge on that' * bool(scenes)}."]
    elif asked.ranks:
        names = [mark.scene.room.name for mark in marks if mark.score == marks[0].score]
        lines = [f"Of {among}, {f'{len(names)} tie as' if names[1:] else f'{names[0]} is'} the {_extreme(asked)}:"]
    else:
        lines = [f"Of {among}, {len(picked) or 'none'} {_claim(asked, len(picked) > 1)}{':' if picked else '.'}"]
    shown = picked[:SHOWN]
    lines += [f"  {mark.finding.text}" for mark in shown]
    lines += [f"  and {len(picked) - SHOWN} more"] * (len(picked) > SHOWN)
    if not asked.ranks and (near := [mark.scene.room.name for mark in marks if mark.standing == "partly"]):
        lines.append(f"Borderline: {wording.listing(near[:3] + [f'{len(near) - 3} more'] * (len(near) > 3))}.")
    if unjudged := len(scenes) - len(marks):
        why = "with no photo" if asked.look else "that I know too little of, or that it doesn't apply to"
        lines.append(f"Left out: {wording.tally(unjudged, 'room')} {why}.")
    lines += [f"I judged only the first {len(scenes):,}, by name."] * result.cut
    lines += [asked.quality.caveat] if asked.quality and asked.quality.caveat and not asked.look else []
    found = Finding(
        question=text,
        tool="graph",
        text=f"{wording.tally(len(marks), 'room')} {'was' if len(marks) == 1 else 'were'} judged.",
        query=result.text,
        source="the stored rooms",
        cites=[id for mark in marks if (id := mark.scene.room.id)],
    )
    value = len(names) if asked.counts else names[0] if asked.ranks and len(names) == 1 else names
    return Answer(text="\n".join(lines), value=value, findings=[found, *(mark.finding for mark in shown)])


def _mark(state: State, text: str, asked: Judging, context: Context) -> _Mark | None:
    """None if the room can't be judged."""
    scene = context.scene
    if asked.look:
        return _rated(asked.look[0], context, text)
    if not asked.quality:
        rules = [rule for rule in asked.criteria if rule not in special(scene.ontology)] or asked.criteria
        return _worst(scene, [found for rule in rules for found in criteria.check(context, rule) if not found.missing])
    plan = replace(state.planner.topics.judging(asked.quality, state.parse(text)), asks=None)
    judged = composer.compose(plan, list(runner.run(plan, context, text)), scene)
    if not (verdict := judged.verdict):
        return None
    said = Finding(question=text, tool="rules", text=judged.text.splitlines()[0], source="the room's own verdict")
    said.cites = sorted({id for finding in judged.findings for id in finding.cites})
    good, bad = verdict.positive, verdict.negative
    return _Mark(scene, round(good - bad, 3), standing(good, bad), _named(scene, said))


def _rated(dimension: Dimension, context: Context, text: str) -> _Mark | None:
    if not context.scene.room.photos:
        return None
    found = TOOLS["impressions"](context, {"dimensions": [dimension.id]}, text)[0]
    if not isinstance(found.value, float):
        return None
    return _Mark(context.scene, found.value, "partly", _named(context.scene, found))


def _worst(scene: Scene, findings: Sequence[Finding]) -> _Mark | None:
    if not findings:
        return None
    worst = min(findings, key=lambda finding: (finding.polarity != "negative", finding.score or 0))
    stands: dict[str, Standing] = {"positive": "yes", "neutral": "partly", "negative": "no"}
    return _Mark(scene, worst.score or 0, stands[worst.polarity], _named(scene, worst))


def _named(scene: Scene, finding: Finding) -> Finding:
    """Its ids and lines would mean other things on the plan of the room in hand."""
    return finding.model_copy(update={"text": f"{scene.room.name}: {finding.text}", "objects": [], "line": None})


def _extreme(asked: Judging) -> str:
    if asked.look:
        return f"{'lowest' if asked.lacking else 'highest'} in {asked.look[0].label}, going by photos"
    return f"{'least' if asked.lacking else 'most'} {asked.quality and asked.quality.label}"


def _claim(asked: Judging, many: bool) -> str:
    if asked.quality:
        verbs = ("fails to be", "fail to be") if asked.lacking else ("is", "are")
        return f"{verbs[many]} {asked.quality.label}"
    topics = list(dict.fromkeys(rule.topic.removeprefix("the lack of ") for rule in asked.criteria))
    verbs = ("fails a check", "fail a check") if asked.lacking else ("passes the checks", "pass the checks")
    return f"{verbs[many]} on {wording.listing(topics[:3], 'or')}"
