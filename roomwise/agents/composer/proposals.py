"""Answers that propose something: advice, ideas, layouts and what-ifs."""

from roomwise import wording
from roomwise.agents.answer import Answer, Status
from roomwise.agents.composer.facts import fact
from roomwise.agents.composer.lines import assumed, lifted, marked, numbered
from roomwise.agents.planner.plan import Plan
from roomwise.rooms.scene import Scene
from roomwise.tools.advice.arranging import ARRANGING
from roomwise.tools.findings import Finding
from roomwise.tools.layout import telling


def layouts(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    if findings[0].missing:
        return plain(plan, findings, scene)
    told, advice = lifted(findings)
    notes = [finding.text for finding in findings[1:] if not finding.advice]
    hint = ['Nothing has changed yet: say "do the first one", or tell me what you\'d like where.'] * bool(advice)
    text = telling.written(findings[0].text, advice, [*notes, *hint], findings[0].assumptions)
    return Answer(text=text, findings=told, advice=advice)


def ideas(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    told, advice = lifted(findings)
    subjects = wording.listing(dict.fromkeys(str(f.value) for f in findings if f.tool == "decorating"))
    lines = [f"For {subjects}, this is what I'd do, by rule of thumb:", *numbered(advice), *_tips(findings)]
    return Answer(text="\n".join(lines), findings=told, advice=advice)


def advised(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    if layout := [f for f in findings if f.question == ARRANGING]:
        findings = _with_layout(findings, layout)
    told, advice = lifted(findings)
    tips, said = _tips(findings), _said(findings)
    aim = f"to make it {plan.quality.label}" if plan.quality else "here"
    order = ", cheapest first" if len({one.cost for one in advice}) > 1 else ""
    lead, steps = f"This is what {'else ' * bool(tips)}I'd do {aim}{order}:", numbered(advice)
    if layout and findings[0] is layout[0]:
        lead = "This is how I'd lay it out, by rule of thumb; check it against your doors and windows:"
        steps[len(layout) : len(layout)] = ["Then:"] * (len(advice) > len(layout))
    lines = [*tips, *([lead, *steps] if advice else (f.text for f in said[:2] if not tips or f.objects))]
    lines += assumed(finding for finding in findings if finding.advice) + _question(findings)
    status: Status = "answered" if advice or said or tips else "needs_input"
    return Answer(text="\n".join(lines), status=status, findings=told, advice=advice)


def plain(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    """Any tool's findings, with its proposals if it has some."""
    told, advice = lifted(findings)
    if not advice:
        return fact(plan, findings, scene)
    first, said = findings[0], _said(findings)
    if plan.traits.changes:
        lines = [first.text, *marked(said)]
        lines += ['Nothing has changed yet: say "do it" to keep it.'] * (plan.intent == "what-if")
    else:
        lines = [*(finding.text for finding in said), *numbered(advice), *_tips(findings)]
        if isinstance(first.value, bool) and not plan.denied:
            lines[0] = f"{'Yes' if first.value else 'No'}. {lines[0]}"
    lines += assumed(findings) + _question(findings)
    value, unit = (None, None) if first.criterion else (first.value, first.unit)
    return Answer(text="\n".join(lines), value=value, unit=unit, findings=told, advice=advice)


def _tips(findings: list[Finding]) -> list[str]:
    return [finding.text for finding in findings if finding.tool == "knowledge"]


def _said(findings: list[Finding]) -> list[Finding]:
    return [f for f in findings if not f.advice and not f.missing and f.tool != "knowledge"]


def _question(findings: list[Finding]) -> list[str]:
    """The one thing most worth asking for."""
    return [f.text for f in sorted(findings, key=lambda f: f.tool != "layout") if f.missing][:1]


def _with_layout(findings: list[Finding], layout: list[Finding]) -> list[Finding]:
    """Moves that were tried on the plan beat the customary layout, which in turn beats general tips."""
    if any(f.advice and any(c.op == "set" and "center" in c.fields for c in f.advice.changes) for f in findings):
        return [f for f in findings if f not in layout]
    checked = [f for f in findings if f.advice and f.advice.changes]
    return [*layout, *checked, *(f for f in findings if not f.advice and not (f.missing and f.objects))]
