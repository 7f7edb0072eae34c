"""Words the answer. It leads with the point, and takes every number from a finding."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal

from roomwise import wording
from roomwise.agents import runner
from roomwise.agents.answer import Answer
from roomwise.agents.planner.plan import Plan
from roomwise.ontology import Ontology
from roomwise.rooms.scene import Scene
from roomwise.tools.advice.arranging import ARRANGING
from roomwise.tools.findings import Advice, Finding, Polarity
from roomwise.tools.layout import telling
from roomwise.tools.scene.naming import refer

_MARKS: dict[Polarity, str] = {"negative": "-", "neutral": "~", "positive": "+"}
_OUTCOMES = {"positive": "That's fine.", "neutral": "That's borderline.", "negative": "That falls short."}
_EXAMPLES = '"Does it feel cosy?", "How far is the sofa from the TV?" or "Would a 1.2 m desk fit?"'
_DECLINED = {
    "greet": Answer(text=f"I answer questions about a room and show my evidence. Try {_EXAMPLES}"),
    "off-topic": Answer(text=f"I can only help with rooms and interior design. Try {_EXAMPLES}", status="out_of_scope"),
    "unknown": Answer(
        text="I don't know that. I can see sizes, positions, colours and materials, and that isn't among them.",
        status="needs_input",
    ),
    "unclear": Answer(
        text=f"I didn't follow that. Try naming the thing and what you want to know, as in {_EXAMPLES}",
        status="needs_input",
    ),
    "other-room": Answer(
        text="That is another room than the one I have. Describe it, or name its file.", status="needs_input"
    ),
    "no-room": Answer(
        text="Tell me about the room first: its size, its colours and what is in it. Or give me a scan or a plan.",
        status="needs_input",
    ),
    "foreign": Answer(
        text="I didn't follow that. I read English, unless a language model is set up.", status="out_of_scope"
    ),
    "thanks": Answer(text="Any time. Ask if you want to look at something else."),
    "nothing-new": Answer(text="Noted, though that changes nothing in what I have on the room."),
    "shopping": Answer(
        text="I can't identify products, or advise on shops, firms and careers. Tell me about the room, and I can "
        "say what sizes and colours would suit it.",
        status="out_of_scope",
    ),
}


def declined(intent: str) -> Answer:
    return _DECLINED[intent].model_copy(deep=True)


def compose(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    if plan.intent in ("judge", "check", "match"):
        advice = lifted(findings)[1]
        findings = runner.focus([finding for finding in findings if not finding.advice], plan.about, scene)
        if plan.intent == "check" and (passed_over := runner.passed_over(findings, plan.about, scene)):
            nearest = " ".join(finding.text for finding in findings[:1])
            text = f"None of my checks says that of {refer(scene, passed_over)}. The nearest one: {nearest}"
            return Answer(text=text, status="needs_input", findings=findings)
        return _judgement(plan, findings, advice, scene.ontology)
    if plan.intent == "layout" and not findings[0].missing:
        plain, advice = lifted(findings)
        notes = [finding.text for finding in findings[1:] if not finding.advice]
        hint = ['Nothing has changed yet: say "do the first one", or tell me what you\'d like where.'] * bool(advice)
        text = telling.written(findings[0].text, advice, [*notes, *hint], findings[0].assumptions)
        return Answer(text=text, findings=plain, advice=advice)
    if plan.intent == "ideas":
        plain, advice = lifted(findings)
        subjects = wording.listing(dict.fromkeys(str(f.value) for f in findings if f.tool == "decorating"))
        lines = [f"For {subjects}, this is what I'd do, by rule of thumb:", *numbered(advice)]
        lines += (finding.text for finding in findings if finding.tool == "knowledge")
        return Answer(text="\n".join(lines), findings=plain, advice=advice)
    if any(finding.advice for finding in findings) or plan.intent == "advise":
        return _advised(plan, findings)
    for finding in findings:
        finding.weight = None
    lines = [" ".join(dict.fromkeys(finding.text for finding in findings)), *_assumed(findings)]
    if any(finding.missing for finding in findings):
        return Answer(text="\n".join(lines), status="needs_input", findings=findings)
    value, unit = findings[0].value, findings[0].unit
    if plan.claim:
        value, unit = runner.test(plan.claim, findings, scene), None
    elif plan.intent in ("look", "size", "locate") and len(findings) > 1:  # one for each of several things
        values = [finding.value for finding in findings]
        value = None if any(isinstance(v, list) for v in values) else values  # type: ignore[assignment]
    if isinstance(value, bool) and plan.denied:
        value = None
    elif isinstance(value, bool):
        lines[0] = f"{'Yes' if value else 'No'}. {lines[0]}"
    return Answer(text="\n".join(lines), value=value, unit=unit if value is not None else None, findings=findings)


def results(findings: list[Finding]) -> Answer:
    """A search's, each with where it came from."""
    if not findings[0].cites:
        return Answer(
            text=findings[0].text, status="needs_input" if findings[0].missing else "answered", findings=findings
        )
    lead = "The nearest matches:" if len(findings) > 1 else "The nearest match:"
    lines = [lead, *(f"  {n}. {f.text} [{f.source}]" for n, f in enumerate(findings, 1)), *_assumed(findings)]
    return Answer(text="\n".join(lines), value=[str(finding.value) for finding in findings], findings=findings)


def joined(answers: Sequence[Answer]) -> Answer:
    """The parts of a reply to one message. Its value and verdict are those of the first question that has one."""
    if len(answers) == 1:
        return answers[0]
    direct = next((answer for answer in answers if answer.value is not None), answers[-1])
    judged = next((answer for answer in answers if answer.verdict), answers[-1])
    statuses = [answer.status for answer in answers if answer.findings] or [answers[-1].status]
    return Answer(
        text="\n".join(_numbered_through(answers)),
        status="answered" if "answered" in statuses else statuses[0],
        value=direct.value,
        unit=direct.unit,
        verdict=judged.verdict,
        quality=judged.quality,
        findings=[finding for answer in answers for finding in answer.findings],
        advice=[advice for answer in answers for advice in answer.advice],
        changes=[change for answer in answers for change in answer.changes],
    )


def _numbered_through(answers: Sequence[Answer]) -> Iterator[str]:
    """Each one's text, its proposals numbered on from the last one's, so that "the second one" names only one."""
    numbers = count(1)
    for answer in answers:
        yield re.sub(r"(?m)^  \d+\. ", lambda _: f"  {next(numbers)}. ", answer.text) if answer.advice else answer.text


def followed(answer: Answer, advice: Answer) -> Answer:
    """An answer that holds no advice, then advice on the whole room, with no line said twice."""
    asked = {finding.text for finding in answer.findings if finding.missing}
    lines = [line for line in answer.text.splitlines() if line not in asked] + advice.text.splitlines()
    return joined([answer, advice]).model_copy(update={"text": "\n".join(dict.fromkeys(lines))})


def lifted(findings: Sequence[Finding]) -> tuple[list[Finding], list[Advice]]:
    """The findings without their proposals, and the proposals."""
    plain = [finding.model_copy(update={"advice": None}) for finding in findings]
    return plain, [finding.advice for finding in findings if finding.advice]


def numbered(advice: Sequence[Advice]) -> list[str]:
    return [line for n, one in enumerate(advice, 1) for line in (f"  {n}. {one.text}", *telling.details(one))]


def _advised(plan: Plan, findings: list[Finding]) -> Answer:
    layout = [f for f in findings if f.question == ARRANGING]
    if layout:
        findings = _with_layout(findings, layout)
    plain, advice = lifted(findings)
    tips = [f.text for f in findings if f.tool == "knowledge"]
    said = [f for f in findings if not f.advice and not f.missing and f.tool != "knowledge"]
    questions = [f.text for f in sorted(findings, key=lambda f: f.tool != "layout") if f.missing][:1]
    if plan.intent in ("what-if", "edit"):
        lines = [findings[0].text, *(f"  {_MARKS[f.polarity]} {f.text}" for f in said)]
        lines += ['Nothing has changed yet: say "do it" to keep it.'] * (plan.intent == "what-if")
    elif plan.intent == "advise":
        aim = f"to make it {plan.quality.label}" if plan.quality else "here"
        order = ", cheapest first" if len({one.cost for one in advice}) > 1 else ""
        lead = f"This is what {'else ' * bool(tips)}I'd do {aim}{order}:"
        steps = numbered(advice)
        if layout and findings[0] is layout[0]:
            lead = "This is how I'd lay it out, by rule of thumb; check it against your doors and windows:"
            steps[len(layout) : len(layout)] = ["Then:"] * (len(advice) > len(layout))
        otherwise = [f.text for f in said[:2] if not tips or f.objects]
        lines = [*tips, *([lead, *steps] if advice else otherwise)]
    else:
        lines = [*(finding.text for finding in said), *numbered(advice), *tips]
        if isinstance(findings[0].value, bool) and not plan.denied:
            lines[0] = f"{'Yes' if findings[0].value else 'No'}. {lines[0]}"
    lines += _assumed(f for f in findings if f.advice or plan.intent != "advise") + questions
    first = findings[0] if findings and not findings[0].criterion and plan.intent != "advise" else Finding(text="")
    status: Literal["answered", "needs_input"] = "answered" if advice or said or tips else "needs_input"
    return Answer(
        text="\n".join(lines), status=status, value=first.value, unit=first.unit, findings=plain, advice=advice
    )


def _with_layout(findings: list[Finding], layout: list[Finding]) -> list[Finding]:
    """Moves that were tried on the plan beat the customary layout, which in turn beats general tips."""
    if any(f.advice and any(c.op == "set" and "center" in c.fields for c in f.advice.changes) for f in findings):
        return [f for f in findings if f not in layout]
    checked = [f for f in findings if f.advice and f.advice.changes]
    return [*layout, *checked, *(f for f in findings if not f.advice and not (f.missing and f.objects))]


def _judgement(plan: Plan, findings: list[Finding], advice: list[Advice], ontology: Ontology) -> Answer:
    heard = [finding for finding in findings if finding.tool == "sentiment"]
    asked = sum({f.criterion: f.weight or 0 for f in findings if f not in heard}.values())
    known = sum({f.criterion: f.weight or 0 for f in findings if not f.missing and f not in heard}.values())
    missing = list(dict.fromkeys(f.missing for f in sorted(findings, key=lambda f: -(f.weight or 0)) if f.missing))
    verdict = runner.weigh(findings)
    # A little good news is no reassurance, least of all on safety or access.
    enough = 0.5 if plan.quality and plan.quality.profile else 0.15
    if not verdict or (plan.quality and known < enough * asked and not verdict.negative):
        if findings and not findings[0].criterion and not heard:
            return Answer(text=findings[0].text, status="needs_input", findings=findings)
        text = f"I can't judge that without knowing {wording.listing(missing[:4])}." if missing else ""
        lines = [text or "Nothing in this room lets me judge that.", *_said(heard)]
        return Answer(text="\n".join(lines), status="needs_input", findings=findings)
    findings.sort(
        key=lambda f: (bool(f.missing), list(_MARKS).index(f.polarity), f.severity != "serious", -(f.weight or 0))
    )
    shown = _shown([finding for finding in findings if finding not in heard], plan)
    if plan.quality:
        lead = _lead(plan, findings, ontology, thin=known < 0.55 * asked)
    elif len(shown) == 1:
        lead = f"{_OUTCOMES[shown[0].polarity]} " * (plan.intent == "check") + shown.pop().text
    else:
        lead = _OUTCOMES[shown[0].polarity]
    lines = [wording.capital(lead), *(f"  {_MARKS[finding.polarity]} {finding.text}" for finding in shown)]
    lines += _said(heard)
    lines += [f"Try: {advice[0].text}"] if len(advice) == 1 else ["Try:", *numbered(advice)] * bool(advice)
    lines += _assumed(shown or findings[:1])
    if missing:
        lines.append(f"Not known: {wording.listing(missing[:4])}. Tell me, and I can say more.")
    if plan.quality and plan.quality.caveat:
        lines.append(plan.quality.caveat)
    quality = plan.quality and plan.quality.id
    return Answer(text="\n".join(lines), verdict=verdict, quality=quality, findings=findings, advice=advice)


def _said(heard: Sequence[Finding]) -> list[str]:
    return ["Opinions:", *(f"  {_MARKS[finding.polarity]} {finding.text}" for finding in heard)] * bool(heard)


def _shown(findings: Sequence[Finding], plan: Plan) -> list[Finding]:
    """Every serious fault, the weightiest of the other misses, and the best of what is right."""
    once: dict[object, Finding] = {}  # two rules often meet the same gap
    for f in findings:
        if not f.missing and (f.weight or not plan.quality or f.severity == "serious"):
            once.setdefault(
                (f.value, f.polarity, frozenset(f.objects)) if f.line and f.polarity != "positive" else f.text, f
            )
    distinct = list(once.values())
    misses = [f for f in distinct if f.polarity != "positive"]
    misses = misses[: max(4, min(8, sum(f.severity == "serious" for f in misses)))]
    room_for = 1 if plan.asks == "why-not" and misses else max(2, 5 - len(misses))
    return misses + [f for f in distinct if f.polarity == "positive"][:room_for]


def _lead(plan: Plan, findings: Sequence[Finding], ontology: Ontology, thin: bool) -> str:
    """`thin`: most of what matters isn't known, so the wording is less sure."""
    assert plan.quality
    quality, weighed = plan.quality.label, [f for f in findings if f.weight and not f.missing]
    total = sum(f.weight or 0 for f in weighed)
    good, bad = (sum(f.weight or 0 for f in weighed if f.polarity == p) / total for p in ("positive", "negative"))
    misses = [f for f in weighed if f.polarity == ("negative" if bad else "neutral")]
    topics = (ontology.criteria[f.criterion].topic if f.criterion else "what is said of it" for f in misses)
    causes = wording.listing(list(dict.fromkeys(topics))[:2])
    opening = "going by the little I know, " if thin else ""
    if plan.asks == "why-not":
        if not causes and thin:
            return "nothing that I can measure explains it, but I know little of the room."
        if not causes:
            return f"nothing that I can measure explains it: the room has what it takes to be {quality}."
        return opening + (
            f"mostly {causes}." if bad > 0.15 else f"the room is largely {quality}, but I'd look at {causes}."
        )
    yes, no = ("yes, ", "no, ") if plan.asks == "whether" and not thin else (opening, opening)
    if bad > good:
        return f"{no}the room can't be called {quality}, mostly because of {causes}."
    if good < 0.65 or bad > 0.25:
        return f"{opening}the room is only partly {quality}, held back by {causes}."
    if bad:
        return f"{yes}the room is mostly {quality}, though held back by {causes}."
    return f"{yes}the room {'seems' if thin else 'is'} {quality}."


def _assumed(findings: Iterable[Finding]) -> list[str]:
    assumptions = list(dict.fromkeys(assumption for finding in findings for assumption in finding.assumptions))
    assumptions = assumptions if len(assumptions) <= 4 else [*assumptions[:3], "other typical values"]
    return [f"Assumed: {wording.listing(assumptions)}."] if assumptions else []
