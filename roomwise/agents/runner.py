"""Carries out a plan's steps, and adds their findings up."""

import math
from collections.abc import Iterator, Sequence

from roomwise.agents.answer import Verdict
from roomwise.agents.planner.plan import Claim, Plan
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools import TOOLS
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.which import Which, made_of, meant

_UNKNOWN = 0.5  # what can't be checked counts as neutral, so a bare scan never gets a glowing verdict
_FAULT = {None: 1.0, "minor": 1.0, "moderate": 2.0, "serious": 2.0}  # people notice a fault more than its absence
_SERIOUS_SHARE = 0.55  # a room with a blocked door isn't well arranged, however much else is right


def run(plan: Plan, context: Context, question: str) -> Iterator[Finding]:
    for step in plan.steps:
        yield from TOOLS[step.tool](context, step.arguments, question)
    if plan.intent == "judge" and plan.quality:
        yield from TOOLS["testimony"](context, {"quality": plan.quality.id})


def focus(findings: list[Finding], about: Sequence[Which], scene: Scene) -> list[Finding]:
    """Only the findings on the things that were asked about, if there are any."""
    try:
        ids = {thing.id for which in about for thing in meant(scene, which)}
    except Unanswerable as absent:
        counted = any(f.polarity != "positive" and not f.objects and not f.missing for f in findings)
        return findings if counted else [absent.finding.model_copy(update={"tool": "scene"})]
    named = [len(ids.intersection(finding.objects)) for finding in findings]
    return [finding for finding, count in zip(findings, named, strict=True) if count >= min(max(named), 1)]


def passed_over(findings: Sequence[Finding], about: Sequence[Which], scene: Scene) -> Thing | None:
    """The first thing that was asked about, if the findings are all about other things."""
    if not about or not any(finding.objects for finding in findings) or any(f.missing for f in findings):
        return None
    things = meant(scene, about[0])
    told = any(thing.id in f.objects or thing.name.split()[-1] in f.text for f in findings for thing in things)
    return None if told or things[0].opening else things[0]


def weigh(findings: Sequence[Finding]) -> Verdict | None:
    """Each criterion counts once, by its worst finding. Leaves each finding's share in its `weight`."""
    worst: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda f: (bool(f.missing), f.severity != "serious", f.score or 0)):
        if finding.weight:
            worst.setdefault(finding.criterion or id(finding), finding)
    if all(finding.missing for finding in worst.values()):
        worst = {}
    weights = {id(f): (f.weight or 0) * (_UNKNOWN if f.missing else _FAULT[f.severity]) for f in worst.values()}
    serious = {id(finding) for finding in worst.values() if finding.severity == "serious"}
    grave, total = sum(weights[key] for key in serious), sum(weights.values())
    if 0 < grave < _SERIOUS_SHARE * total:
        factor = _SERIOUS_SHARE / (1 - _SERIOUS_SHARE) * (total - grave) / grave
        weights = {key: weight * (factor if key in serious else 1) for key, weight in weights.items()}
    total = sum(weights.values())
    shares = dict.fromkeys(Verdict.model_fields, 0.0)
    for finding in findings:
        share = weights.get(id(finding), 0.0) / (total or 1)
        shares[finding.polarity] += share
        finding.weight = round(share, 4) or None
    positive, negative = round(shares["positive"], 3), round(shares["negative"], 3)
    return (
        Verdict(positive=positive, neutral=abs(round(1 - positive - negative, 3)), negative=negative) if total else None
    )


def test(claim: Claim, findings: Sequence[Finding], scene: Scene) -> bool:
    values = [finding.value for finding in findings]
    first, wanted = findings[0], claim.value
    if claim.test == "all":
        return all(values)
    if claim.test == "same":
        # A comparison gives one finding that lists the things which tie; a look gives one for each colour.
        return len({str(value) for value in values}) == 1 and len(findings) + len(first.objects) > 2
    if isinstance(wanted, Which):
        ids = {thing.id for thing in meant(scene, wanted)}
        return not isinstance(first.value, list) and bool(first.objects) and first.objects[0] in ids
    if isinstance(wanted, str):
        if claim.test == "colour":
            said = ((str(f.value), *(swatch.hex for swatch in f.palette)) for f in findings)
            return all(any(colour.is_called(name, wanted, scene.ontology) for name in names) for names in said)
        return all(made_of(scene, str(v), wanted) if claim.test == "material" else v == wanted for v in values)
    number = max(first.value) if isinstance(first.value, list) else first.value
    assert isinstance(number, int | float) and wanted is not None
    same = math.isclose(number, wanted, rel_tol=0.02 if claim.test == "equals" else 1e-6)
    return {"equals": same, "at-least": same or number > wanted, "over": not same and number > wanted}.get(
        claim.test, not same and number < wanted
    )
