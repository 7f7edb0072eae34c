"""Answers that give a verdict, on a quality or on a few rules."""

from collections.abc import Sequence
from typing import Literal

from roomwise import wording
from roomwise.agents.answer import Answer
from roomwise.agents.composer.lines import assumed, gravest_first, lifted, marked, numbered, one_of_each
from roomwise.agents.composer.weighing import weigh
from roomwise.agents.planner.plan import Plan
from roomwise.ontology import Ontology
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.findings import Advice, Finding
from roomwise.tools.registry import Unanswerable
from roomwise.tools.scene.naming import refer
from roomwise.tools.scene.which import Which, meant

_OUTCOMES = {"positive": "That's fine.", "neutral": "That's borderline.", "negative": "That falls short."}

Standing = Literal["yes", "partly", "no"]


def judged(plan: Plan, findings: list[Finding], scene: Scene) -> Answer:
    advice = lifted(findings)[1]
    findings = _focus([finding for finding in findings if not finding.advice], plan.about, scene)
    if plan.intent == "check" and (passed_over := _passed_over(findings, plan.about, scene)):
        text = f"None of my checks says that of {refer(scene, passed_over)}. The nearest one: {findings[0].text}"
        return Answer(text=text, status="needs_input", findings=findings)
    return _judgement(plan, findings, advice, scene.ontology)


def _focus(findings: list[Finding], about: Sequence[Which], scene: Scene) -> list[Finding]:
    """Only the findings on the things that were asked about, if there are any."""
    try:
        ids = {thing.id for which in about for thing in meant(scene, which)}
    except Unanswerable as absent:
        counted = any(f.polarity != "positive" and not f.objects and not f.missing for f in findings)
        return findings if counted else [absent.finding.model_copy(update={"tool": "scene"})]
    named = [len(ids.intersection(finding.objects)) for finding in findings]
    return [finding for finding, count in zip(findings, named, strict=True) if count >= min(max(named), 1)]


def _passed_over(findings: Sequence[Finding], about: Sequence[Which], scene: Scene) -> Thing | None:
    """The first thing that was asked about, if the findings are all about other things."""
    if not about or not any(finding.objects for finding in findings) or any(f.missing for f in findings):
        return None
    things = meant(scene, about[0])
    told = any(thing.id in f.objects or thing.name.split()[-1] in f.text for f in findings for thing in things)
    return None if told or things[0].opening else things[0]


def _judgement(plan: Plan, findings: list[Finding], advice: list[Advice], ontology: Ontology) -> Answer:
    heard = [finding for finding in findings if finding.tool == "sentiment"]
    asked = sum({f.criterion: f.weight or 0 for f in findings if f not in heard}.values())
    known = sum({f.criterion: f.weight or 0 for f in findings if not f.missing and f not in heard}.values())
    missing = list(dict.fromkeys(f.missing for f in sorted(findings, key=lambda f: -(f.weight or 0)) if f.missing))
    verdict = weigh(findings)
    # A little good news is no reassurance, least of all on safety or access.
    enough = 0.5 if plan.quality and plan.quality.profile else 0.15
    if not verdict or (plan.quality and known < enough * asked and not verdict.negative):
        if findings and not findings[0].criterion and not heard:
            return Answer(text=findings[0].text, status="needs_input", findings=findings)
        text = f"I can't judge that without knowing {wording.listing(missing[:4])}." if missing else ""
        lines = [text or "Nothing in this room lets me judge that.", *_said(heard)]
        return Answer(text="\n".join(lines), status="needs_input", findings=findings)
    findings.sort(key=gravest_first)
    shown = _shown([finding for finding in findings if finding not in heard], plan)
    if plan.quality:
        lead = _lead(plan, findings, ontology, thin=known < 0.55 * asked)
    elif len(shown) == 1:
        lead = f"{_OUTCOMES[shown[0].polarity]} " * (plan.intent == "check") + shown.pop().text
    else:
        lead = _OUTCOMES[shown[0].polarity]
    lines = [wording.capital(lead), *marked(shown)]
    lines += _said(heard)
    lines += [f"Try: {advice[0].text}"] if len(advice) == 1 else ["Try:", *numbered(advice)] * bool(advice)
    lines += assumed(shown or findings[:1])
    if missing:
        lines.append(f"Not known: {wording.listing(missing[:4])}. Tell me, and I can say more.")
    if plan.quality and plan.quality.caveat:
        lines.append(plan.quality.caveat)
    quality = plan.quality and plan.quality.id
    return Answer(text="\n".join(lines), verdict=verdict, quality=quality, findings=findings, advice=advice)


def _said(heard: Sequence[Finding]) -> list[str]:
    return ["Opinions:", *marked(heard)] * bool(heard)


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
    shown = misses + [f for f in distinct if f.polarity == "positive"][:room_for]
    return one_of_each(distinct, shown) if plan.quality else shown


def standing(good: float, bad: float) -> Standing:
    """Whether a room has a quality, from the shares of its verdict."""
    return "no" if bad > good else "partly" if good < 0.65 or bad > 0.25 else "yes"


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
    if standing(good, bad) == "no":
        return f"{no}the room can't be called {quality}, mostly because of {causes}."
    if standing(good, bad) == "partly":
        return f"{opening}the room is only partly {quality}, held back by {causes}."
    if bad:
        return f"{yes}the room is mostly {quality}, though held back by {causes}."
    return f"{yes}the room {'seems' if thin else 'is'} {quality}."
