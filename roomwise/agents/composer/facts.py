"""Answers that state a fact, or quote what a search found."""

import math
from collections.abc import Sequence

from roomwise.agents.answer import Answer
from roomwise.agents.composer.lines import assumed
from roomwise.agents.planner.plan import Claim, Plan
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene
from roomwise.tools.findings import Finding
from roomwise.tools.scene.which import Which, made_of, meant


def fact(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    for finding in findings:
        finding.weight = None
    lines = [" ".join(dict.fromkeys(finding.text for finding in findings)), *assumed(findings)]
    if any(finding.missing for finding in findings):
        return Answer(text="\n".join(lines), status="needs_input", findings=findings)
    value, unit = findings[0].value, findings[0].unit
    if plan.claim:
        value, unit = _holds(plan.claim, findings, scene), None
    elif plan.traits.each and len(findings) > 1:
        values = [finding.value for finding in findings]
        value = None if any(isinstance(v, list) for v in values) else values  # type: ignore[assignment]
    if isinstance(value, bool) and plan.denied:
        value = None
    elif isinstance(value, bool):
        lines[0] = f"{'Yes' if value else 'No'}. {lines[0]}"
    return Answer(text="\n".join(lines), value=value, unit=unit if value is not None else None, findings=findings)


def results(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    """A search's, each with where it came from."""
    if not findings[0].cites:
        return Answer(
            text=findings[0].text, status="needs_input" if findings[0].missing else "answered", findings=findings
        )
    lead = "The nearest matches:" if len(findings) > 1 else "The nearest match:"
    lines = [lead, *(f"  {n}. {f.text} [{f.source}]" for n, f in enumerate(findings, 1)), *assumed(findings)]
    return Answer(text="\n".join(lines), value=[str(finding.value) for finding in findings], findings=findings)


def _holds(claim: Claim, findings: Sequence[Finding], scene: Scene) -> bool:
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
