"""Judges a room by one of the ontology's criteria: takes its measure, and holds the readings to its range."""

import re
from functools import partial

from roomwise import wording
from roomwise.ontology.terms import Criterion, Severity
from roomwise.tools.findings import Context, Finding, Polarity
from roomwise.tools.measures import MEASURES, Reading, Unknown, names

OVERALL = "well-designed"  # the quality that is meant when none is named
_SLOT = re.compile(r"\{(\w+)(?::([^{}|]*)\|([^{}|]*))?\}")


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
    return 1 / (1 + miss(criterion, value) / scale(criterion))


def scale(criterion: Criterion) -> float:
    """The miss that halves the score."""
    return criterion.tolerance or 0.1 * abs(criterion.min or criterion.max or 1.0)


def _finding(context: Context, criterion: Criterion, reading: Reading | Unknown) -> Finding:
    measure = MEASURES[criterion.measure]
    source = criterion.source
    finding = partial(
        Finding,
        question=criterion.question,
        tool=measure.tool,
        criterion=criterion.id,
        source=source.label if source else None,
        source_url=source.url if source else None,
    )
    if isinstance(reading, Unknown):
        return finding(text=f"Not known: {reading.what}.", missing=reading.what)
    missed = miss(criterion, reading.value)
    polarity: Polarity = "positive" if not missed else "neutral" if missed <= criterion.tolerance else "negative"
    grave = polarity == "negative" and criterion.limit is not None and missed > miss(criterion, criterion.limit)
    template = criterion.good if not missed else criterion.worst if grave and criterion.worst else criterion.bad
    return finding(
        text=fill(template, _words(context, criterion, reading)),
        value=round(reading.value, 3),
        unit=measure.unit,
        polarity=polarity,
        objects=[thing.id for thing in reading.things],
        severity=_severity(criterion, reading, grave) if polarity == "negative" else None,
        score=round(score(criterion, reading.value), 4),
        line=reading.line,
        palette=list(reading.palette),
        assumptions=list(reading.assumptions),
    )


def _severity(criterion: Criterion, reading: Reading, grave: bool) -> Severity:
    """What rests on an assumption is never called serious."""
    severity = "serious" if grave else criterion.severity
    return "moderate" if severity == "serious" and reading.assumptions else severity


def _words(context: Context, criterion: Criterion, reading: Reading) -> dict[str, str]:
    unit = MEASURES[criterion.measure].unit
    numbers = {name: getattr(criterion, name) for name in ("min", "max", "parameter", "limit")}
    figures = {name: (value, unit) for name, value in {**numbers, "value": reading.value}.items() if value is not None}
    said = {name: context.units.say(*figure) for name, figure in (figures | reading.figures).items()}
    subject, other = names(reading.things)
    phrases = {name: _slots(phrase, said) for name, phrase in reading.words.items()}
    return {**said, "subject": subject, "other": other, **phrases}


def fill(template: str, words: dict[str, str]) -> str:
    """Fills `{name}` with a word, and `{name:is|are}` with the form that agrees with it."""
    return wording.capital(_slots(template, words))


def _slots(template: str, words: dict[str, str]) -> str:
    """Not str.format, which would let a designer's template reach into Python objects."""

    def word(slot: re.Match[str]) -> str:
        if slot[1] not in words:
            return slot[0]
        return words[slot[1]] if slot[2] is None else slot[3] if wording.is_plural(words[slot[1]]) else slot[2]

    return _SLOT.sub(word, template)
