"""Tries changes on a copy of the room, and measures what they do."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from roomwise.ontology.terms import Criterion
from roomwise.rooms.changes import Change
from roomwise.tools import criteria
from roomwise.tools.constraints import LOOKS
from roomwise.tools.findings import Context, Effect, Finding
from roomwise.tools.measures import MEASURES, is_spatial

MODERATE, SERIOUS = 3, 4
_NOISE, NOTICEABLE, _TELLING = 0.005, 0.02, 0.1  # changes in a score

_GRADES = {"positive": 0, "neutral": 1, "minor": 2, "moderate": MODERATE, "serious": SERIOUS}
_FIRST = ("outside", "door-clear", "covered", "overlap", "clearance")  # quick, and the likeliest to fail


def grade(finding: Finding) -> int:
    """From 0, which is good, to SERIOUS."""
    return _GRADES[finding.severity or finding.polarity] if finding.score is not None else 0


def shortfall(findings: Iterable[Finding]) -> float:
    """How far one criterion is from met: its worst reading in full and the others by half, more so if serious."""
    misses = sorted((1 - f.score) * (1 + (f.severity == "serious")) for f in findings if f.score is not None)
    return (sum(misses) + misses[-1]) / 2 if misses else 0.0


def is_unknown(findings: Sequence[Finding]) -> bool:
    return bool(findings) and all(finding.missing for finding in findings)


def is_open(criterion: Criterion, findings: Sequence[Finding]) -> bool:
    return is_unknown(findings) or (not findings and "bonus" in criterion.option)


class Trial:
    """A room as it stands, and the criteria to be improved, with their weights."""

    def __init__(self, context: Context, weights: dict[Criterion, float]) -> None:
        self.context, self.scene, self.weights = context, context.scene, weights
        self._findings: dict[Criterion, list[Finding]] = {}

    @cached_property
    def watched(self) -> list[Criterion]:
        """The target's criteria and every general rule, cheap tests first."""
        every = dict.fromkeys([*self.weights, *(c for c in self.scene.ontology.criteria.values() if c.general)])
        return sorted(every, key=lambda c: (*_FIRST, c.measure).index(c.measure))

    def findings(self, criterion: Criterion) -> list[Finding]:
        if criterion not in self._findings:
            self._findings[criterion] = criteria.check(self.context, criterion)
        return self._findings[criterion]

    def attempt(self, changes: Iterable[Change], aim: Criterion | None = None) -> "Outcome":
        """Raises BadInput if a change can't be made. Without an `aim`, it is the criterion that gains most."""
        return Outcome(self, list(changes), aim)


class Outcome:
    """The room after some changes. Each criterion is measured only when something asks for it."""

    def __init__(self, before: Trial, changes: list[Change], aim: Criterion | None) -> None:
        self.before, self.changes, self.aim = before, changes, aim
        self.after = Trial(before.context.after(changes), before.weights)
        self.scene = self.after.scene
        if all(change.op == "set" and change.fields.keys() <= LOOKS for change in changes):
            self.after._findings = {c: found for c, found in before._findings.items() if is_spatial(c)}

    def progress(self, criterion: Criterion) -> float:
        """The fall in a criterion's shortfall. What wasn't known before, or isn't now, has not changed."""
        was, now = self.before.findings(criterion), self.after.findings(criterion)
        return 0.0 if is_unknown(was) or is_unknown(now) else shortfall(was) - shortfall(now)

    def settles(self, criterion: Criterion) -> bool:
        """Whether a criterion that couldn't be measured, or a bonus that the room lacked, is now met."""
        if not is_open(criterion, self.before.findings(criterion)):
            return False
        now = self.after.findings(criterion)
        return bool(now) and all(finding.score == 1 for finding in now)

    @cached_property
    def gain(self) -> float:
        """On the target: 1 would take every criterion from hopeless to met."""
        weights = self.before.weights
        return sum(weight * self.progress(c) for c, weight in weights.items()) / (sum(weights.values()) or 1)

    @cached_property
    def safe(self) -> bool:
        """No new serious fault, none made worse, and no general rule newly broken at moderate or worse."""
        for criterion in self.before.watched:
            least = MODERATE if criterion.general else SERIOUS
            for now in (finding for finding in self.after.findings(criterion) if grade(finding) >= least):
                was = _same(now, self.before.findings(criterion))
                if not was or grade(was) < grade(now) or (grade(now) == SERIOUS and _rise(was, now) < -_NOISE):
                    return False
        return True

    @cached_property
    def better(self) -> list[Finding]:
        """Findings, as they now read, that were weak and have improved: the aimed-at first."""
        return [now for _, was, now in self._moved if now and (_rise(was, now) > 0 or (not was and now.score == 1))]

    @cached_property
    def worse(self) -> list[Finding]:
        """Findings, as they now read, that are weak and were less so: the gravest first."""
        fallen = (now for c, was, now in self._moved if now and _rise(was, now) < 0 and not self._revealed(c))
        return sorted(fallen, key=lambda finding: -grade(finding))

    @cached_property
    def drawbacks(self) -> list[Finding]:
        """Those of `worse` that someone would notice."""
        falls = {id(now): (was, -_rise(was, now)) for _, was, now in self._moved}
        judged = ((now, *falls[id(now)]) for now in self.worse)
        return [now for now, was, fall in judged if fall >= _TELLING or (was and grade(now) > max(grade(was), 1))]

    @cached_property
    def effects(self) -> list[Effect]:
        return [
            Effect(
                criterion=criterion.id,
                question=criterion.question,
                before=_number(was),
                after=_number(now),
                unit=MEASURES[criterion.measure].unit,
            )
            for criterion, was, now in self._moved
        ]

    def pairs(self, criterion: Criterion) -> list[tuple[Finding | None, Finding | None]]:
        """Each reading that changed, before and after: the most improved first."""
        was, now = (
            [f for f in trial.findings(criterion) if f.score is not None] for trial in (self.before, self.after)
        )
        pairs = [(one, other) for one, other in _matched(was, now) if abs(_rise(one, other)) >= _NOISE]
        if self.settles(criterion):
            return [(None, now[0])]
        return sorted(pairs, key=lambda pair: -_rise(*pair))

    def _revealed(self, criterion: Criterion) -> bool:
        return is_unknown(self.before.findings(criterion)) and not criterion.general

    @cached_property
    def _moved(self) -> list[tuple[Criterion, Finding | None, Finding | None]]:
        weights = self.before.weights
        order = sorted(self.before.watched, key=lambda c: (c != self.aim, -weights.get(c, 1e-3) * self.progress(c)))
        return [(criterion, *pair) for criterion in order for pair in self.pairs(criterion)]


def _number(finding: Finding | None) -> float | None:
    return float(finding.value) if finding and isinstance(finding.value, int | float) else None


def _rise(was: Finding | None, now: Finding | None) -> float:
    """In score. A reading that doesn't apply is as good as one that is met."""
    before, after = (1.0 if finding is None or finding.score is None else finding.score for finding in (was, now))
    return after - before


def _same(finding: Finding, among: Sequence[Finding]) -> Finding | None:
    """The reading of the same things; or, for a measure of the whole room, the only one."""
    exact = next((other for other in among if set(other.objects[:2]) == set(finding.objects[:2])), None)
    return exact or (among[0] if len(among) == 1 and not finding.line and finding.unit != "m" else None)


def _matched(was: list[Finding], now: list[Finding]) -> Iterator[tuple[Finding | None, Finding | None]]:
    """Pairs readings of the same two things, then of the same subject, then the last one left on each side."""
    for depth in (2, 1):
        waiting = {frozenset(other.objects[:depth]): other for other in reversed(now)}
        found = [(one, waiting.pop(frozenset(one.objects[:depth]), None)) for one in was]
        yield from (pair for pair in found if pair[1])
        taken = {id(other) for _, other in found}
        was, now = [one for one, other in found if not other], [other for other in now if id(other) not in taken]
    if len(was) == len(now) == 1:
        yield was[0], now[0]
    else:
        yield from ((one, None) for one in was)
        yield from ((None, other) for other in now)
