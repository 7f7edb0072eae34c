"""Judges a room by one of the ontology's criteria: takes its measure, and holds the readings to its range."""

import re

from roomwise import wording
from roomwise.ontology.terms import Criterion
from roomwise.tools.findings import Context, Finding, Polarity
from roomwise.tools.measures import MEASURES, Reading, Unknown


def check(context: Context, criterion: Criterion) -> list[Finding]:
    """A finding for each reading, worst first; none where the criterion doesn't apply to this room."""
    scene = context.scene
    if criterion.room_type and not (scene.type and scene.type.is_a(*criterion.room_type)):
        return []
    take = MEASURES[criterion.measure].take
    readings = scene.memo(criterion, lambda: list(take(scene, criterion)))
    return sorted((_finding(context, criterion, reading) for reading in readings), key=lambda f: f.score or 0)


def miss(criterion: Criterion, value: float) -> float:
    """How far outside the criterion's range the value lies."""
    below = 0.0 if criterion.min is None else criterion.min - value
    above = 0.0 if criterion.max is None else value - criterion.max
    return round(max(below, above, 0.0), 6)


def score(criterion: Criterion, value: float) -> float:
    """1 inside the range, 0.5 at the edge of the tolerance, and falling for ever, so that any gain shows."""
    scale = criterion.tolerance or 0.1 * abs(criterion.min or criterion.max or 1.0)
    return 1 / (1 + miss(criterion, value) / scale)


def _finding(context: Context, criterion: Criterion, reading: Reading | Unknown) -> Finding:
    measure = MEASURES[criterion.measure]
    source = criterion.source
    finding = Finding(
        question=criterion.question,
        tool=measure.tool,
        text="",
        criterion=criterion.id,
        source=source.label if source else None,
        source_url=source.url if source else None,
    )
    if isinstance(reading, Unknown):
        return finding.model_copy(update={"text": f"Not known: {reading.what}.", "missing": reading.what})
    missed = miss(criterion, reading.value)
    polarity: Polarity = "positive" if not missed else "neutral" if missed <= criterion.tolerance else "negative"
    numbers = {"value": reading.value, "min": criterion.min, "max": criterion.max, "parameter": criterion.parameter}
    words = {name: context.units.say(value, measure.unit) for name, value in numbers.items() if value is not None}
    names = [f"the {thing.name}" for thing in reading.things] + 2 * ["the wall"]
    words |= {"subject": names[0], "other": names[1], **reading.words}
    return finding.model_copy(
        update={
            "text": fill(criterion.bad if missed else criterion.good, words),
            "value": round(reading.value, 3),
            "unit": measure.unit,
            "polarity": polarity,
            "objects": [thing.id for thing in reading.things],
            "severity": criterion.severity if polarity == "negative" else None,
            "score": round(score(criterion, reading.value), 4),
            "line": reading.line,
            "palette": list(reading.palette),
            "assumptions": list(reading.assumptions),
        }
    )


def fill(template: str, words: dict[str, str]) -> str:
    """Not str.format, which would let a designer's template reach into Python objects."""
    return wording.capital(re.sub(r"\{(\w+)\}", lambda slot: words.get(slot[1], slot[0]), template))
