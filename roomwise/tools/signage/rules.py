"""Holds a sign's stated sizes to the ontology's rules. A rule whose sizes aren't known isn't checked."""

import math
from collections.abc import Iterator
from typing import Literal

from roomwise.kg.signs import Face
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term
from roomwise.tools.findings import Finding, Polarity
from roomwise.tools.signage.words import spoken
from roomwise.units import Units

_SIZES = {"letter_height": "are {} high", "mounting_height": "stand {} above the floor"}


class SignRule(Term):
    """Lengths are metres."""

    size: Literal["letter_height", "mounting_height"]
    min: float
    max: float = math.inf
    tolerance: float = 0  # the standard rounds its inches to millimetres
    guideline: str
    tactile: bool | None = None  # only for signs that are, or aren't
    meaning: tuple[str, ...] = ()  # only for these
    above: float | None = None  # only for letters mounted above this
    up_to: float | None = None
    within: float = 0  # beyond this viewing distance, `min` grows
    growth: float = 0  # for each metre


def check(face: Face, ontology: Ontology, units: Units | None = None) -> Iterator[Finding]:
    for rule in ontology.terms(SignRule).values():
        if (value := getattr(face, rule.size)) is not None and _applies(rule, face):
            yield _finding(rule, face, value, units or Units())


def guidelines(ontology: Ontology) -> Iterator[Finding]:
    for rule in ontology.terms(SignRule).values():
        yield Finding(text=rule.guideline, source=rule.source.label if rule.source else None)


def _applies(rule: SignRule, face: Face) -> bool:
    if rule.tactile not in (None, face.tactile) or (rule.meaning and face.meaning not in rule.meaning):
        return False
    if rule.above is None and rule.up_to is None:
        return True
    return face.mounting_height is not None and (rule.above or 0) < face.mounting_height <= (rule.up_to or math.inf)


def _finding(rule: SignRule, face: Face, value: float, units: Units) -> Finding:
    fine = Units(units.system, units.exact or ("mm" if units.system == "metric" else "in")).length
    least = rule.min + rule.growth * max(0, (face.viewing_distance or 0) - rule.within)
    polarity: Polarity = "positive" if least - rule.tolerance <= value <= rule.max + rule.tolerance else "negative"
    needed = f"at least {fine(least)}" if rule.max == math.inf else f"{fine(least)} to {fine(rule.max)}"
    outcome = f"which {'meets' if polarity == 'positive' else 'misses'} the rule of {needed}"
    if rule.growth and face.viewing_distance:
        outcome += f" for reading from {units.length(face.viewing_distance)}"
    elif rule.growth and polarity == "positive":
        reach = rule.within + max(0, value - rule.min) / rule.growth
        polarity, outcome = "neutral", f"which is enough if a reader can get within {units.length(reach)}"
    return Finding(
        question=rule.label,
        text=f"The letters of the {spoken(face.meaning)} sign {_SIZES[rule.size].format(fine(value))}, {outcome}.",
        value=value,
        unit="m",
        polarity=polarity,
        source=rule.source.label if rule.source else None,
        source_url=rule.source.url if rule.source else None,
    )
