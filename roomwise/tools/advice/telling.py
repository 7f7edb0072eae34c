"""Turns chosen proposals, tips and unknowns into findings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from roomwise import wording
from roomwise.tools.advice import phrases
from roomwise.tools.advice.remedies import Enquiry, Gauge, Remedy, remedies_for
from roomwise.tools.advice.search import Lead, Pick
from roomwise.tools.colour.surfaces import surfaces
from roomwise.tools.criteria import fill
from roomwise.tools.findings import Advice, Finding
from roomwise.tools.measures import names
from roomwise.tools.trial import SERIOUS, Trial, grade

_QUESTION = "What would help?"
_OVERALL = ("well-designed", "well-arranged", "spacious")  # qualities that call for no building work
_CLEAR = 2.2  # times the least gap: beyond it, the length is to some other thing and only confuses
_DAYLIGHT = re.compile(r"window|sill|daylight|curtain|glass")


def _finding(advice: Advice, lead: Lead, objects: list[str]) -> Finding:
    criterion = lead.criterion.id if lead.criterion else None
    return Finding(
        question=_QUESTION,
        text=advice.text,
        objects=objects,
        criterion=criterion,
        palette=advice.palette,
        source=advice.source,
        advice=advice,
    )


def _source(lead: Lead, remedy: Remedy) -> str | None:
    """A checked change meets its criterion, and so shares its source. A tip doesn't."""
    if "tip" in remedy.how and not remedy.source:
        return "Roomwise's own rule of thumb"
    source = remedy.source or (lead.criterion.source if lead.criterion else None)
    return source.label if source else None


def told(pick: Pick, trial: Trial, picks: Sequence[Pick] = ()) -> Finding:
    """What to do, what it does, and what it costs."""
    lead, proposal, outcome = pick.lead, pick.proposal, pick.outcome
    text, result = proposal.action(), _result(pick, trial, _seen(pick, trial, picks))
    if lead.conditional and lead.finding:
        several = len(proposal.changes) > 1 or proposal.sort == "window-covering"
        doubt = "you have none" if several else "there isn't one"
        doubt = {"relight": "they aren't like this", "recolour": "the colour isn't close to this"}.get(
            proposal.op, doubt
        )
        text = f"If {doubt} already, {phrases.lower(text)}"
    text += f": {result}" if result else ""
    # A slip in a colour statistic is nothing that anyone would see; it is among the effects.
    if catches := [drawback for drawback in outcome.drawbacks if not drawback.palette]:
        text += f". The catch: {phrases.lower(catches[0].text)}"
    elif not outcome.worse and proposal.op in ("move", "turn", "remove"):
        text += f"{', and' if result else ':'} nothing {'else ' * bool(result)}gets worse."
    else:
        text += "."
    advice = Advice(
        text=text,
        changes=proposal.changes,
        effects=outcome.effects[:8],
        cost=proposal.cost,
        palette=proposal.palette,
        source=_source(lead, proposal.remedy),
    )
    return _finding(advice, lead, sorted((proposal.touched | proposal.rests_on) & trial.scene.things.keys()))


def _seen(pick: Pick, trial: Trial, picks: Sequence[Pick]) -> str:
    """The room's main colours that all the advice leaves as they are."""
    changed = [one.proposal.palette[0].of for one in (pick, *picks) if one.proposal.palette]
    kept = [s for s in surfaces(trial.scene) if s.hex and s.of not in (*changed, "ceiling")]
    kept.sort(key=lambda s: not (s.thing and s.thing.id in pick.proposal.rests_on))
    return wording.listing(list(dict.fromkeys(f"the {s.phrase}" for s in kept))[:2]) or "the room"


def _footprint(pick: Pick, trial: Trial) -> str:
    fields = pick.proposal.changes[0].fields
    if not (size := fields.get("size")) or "basis" not in fields:
        return ""
    return f"a typical one is {trial.context.units.length(size[0])} wide and {trial.context.units.length(size[2])} high"


def _result(pick: Pick, trial: Trial, seen: str) -> str:
    remedy, aim, outcome = pick.proposal.remedy, pick.lead.criterion, pick.outcome
    reason = phrases.lower(fill(remedy.reason or "", {"seen": seen}))
    if not aim:
        if pick.lead.asked and not reason:
            return _footprint(pick, trial)
        if reason or pick.lead.asked or not outcome.effects:
            return reason
        aim = trial.scene.ontology.criteria[outcome.effects[0].criterion]
        remedy = next((r for r in remedies_for(trial.scene.ontology, aim) if "relocate" in r.how), remedy)
        reason = remedy.reason or ""
    was, now = next(iter(outcome.pairs(aim)), (None, None))
    if not was:
        return reason
    subject, other = names([trial.scene.things[id] for id in was.objects])
    words = {"subject": subject, "other": other, "topic": aim.topic}
    reason = phrases.lower(fill(reason, words))
    now = now or next(
        (
            f
            for f in outcome.after.findings(aim)
            if was.line and was.objects[:1] and was.objects[0] in f.objects and f.score == 1 and aim.min
        ),
        None,
    )
    if not now:
        return reason or f"that puts {aim.topic} right"
    for name, finding in (("before", was), ("after", now)):
        words[name] = trial.context.units.say(float(finding.value), finding.unit)  # type: ignore[arg-type]
    if was.unit == "m" and aim.min and now.score == 1 and float(now.value) > _CLEAR * aim.min:  # type: ignore[arg-type]
        words["after"] = f"well over the {trial.context.units.length(aim.min)} needed"
    if remedy.result and words["before"] != words["after"] and (was.unit == "m" or not now.line or was.unit == "deg"):
        return phrases.lower(fill(remedy.result, words))
    if now.score == 1 and now.line:
        return phrases.lower(now.text).removesuffix(".")
    if was.unit in ("share", "lx", "K") and words["before"] != words["after"]:
        gauge = trial.scene.ontology.terms(Gauge).get(aim.measure if aim.measure != "material-share" else aim.option[0])
        if gauge:
            measured = f"{gauge.label} goes from {words['before']} to {words['after']}"
            return f"{reason} ({measured})" if reason else measured
    return reason or f"that eases the trouble with {aim.topic}"


def tips(trial: Trial, leads: list[Lead], quiet: bool) -> Iterator[Finding]:
    """Advice that the room's data can't express: for weak findings, then, unless `quiet`, what always helps."""
    scene, rules = trial.scene, trial.context.constraints
    general = sorted(trial.weights, key=lambda criterion: -trial.weights[criterion]) if not quiet else []
    seen = set()
    is_overall = any(trial.weights == scene.ontology.weights(scene.ontology.qualities[id]) for id in _OVERALL)
    usual = [Lead(c, None, [remedy]) for c in general for remedy in remedies_for(scene.ontology, c)]
    for lead in [*leads, *sorted(usual, key=lambda lead: not lead.remedies[0].room_type)]:
        for remedy in lead.remedies:
            barred = (rules.renting and remedy.landlord) or (
                rules.budget is not None and (remedy.cost or 0) > rules.budget
            )
            barred = barred or any(scene.ontology.kinds[id].is_a(*rules.unwanted) for id in remedy.kind)
            barred = barred or (
                remedy.landlord and is_overall and not (lead.finding and grade(lead.finding) == SERIOUS)
            )
            barred = barred or ("window" in scene.room.absent and bool(_DAYLIGHT.search(remedy.sentence or "")))
            barred = barred or (rules.no_paint and remedy.surface is not None)
            if (
                "tip" not in remedy.how
                or barred
                or remedy in seen
                or not (lead.finding or remedy.always)
                or not remedy.suits(scene)
            ):
                continue
            if remedy.to and not scene.of(*remedy.to):
                continue
            ids = lead.finding.objects[:2] if lead.finding else []
            if lead.only and (remedy.always or not any(thing.id in ids for thing in lead.only)):
                continue
            seen.add(remedy)
            subject, other = names([scene.things[id] for id in ids])
            alike = (
                [f.objects[0] for f in trial.findings(lead.criterion) if f.objects and f.polarity != "positive"]
                if lead.criterion and ids
                else []
            )
            every = wording.listing(list(dict.fromkeys(f"the {scene.things[id].name}" for id in alike))[:4])
            text = fill(remedy.sentence or "", {"subject": subject, "other": other, "subjects": every or subject})
            yield _finding(Advice(text=text, cost=remedy.cost or 0, source=_source(lead, remedy)), lead, ids)


def enquiry(trial: Trial) -> Finding | None:
    """A question about the unknown that most of the target's weight rests on."""
    asks = {ask.label: ask for ask in trial.scene.ontology.terms(Enquiry).values()}
    stakes: Counter[str] = Counter()
    for criterion, weight in trial.weights.items():
        for what in dict.fromkeys(finding.missing for finding in trial.findings(criterion) if finding.missing):
            stakes[what] += round(100 * weight * (asks[what].weight if what in asks else 0.3))
    if not stakes:
        return None
    what = stakes.most_common(1)[0][0]
    text = f"Can you tell me {'about ' * what.startswith('the ')}{what}?"
    text = f"What {what.removeprefix('the ')} is it?" if what.startswith("the kind of ") else text
    text = asks[what].question if what in asks else text
    if what == "the colours" and trial.scene.room.wall_color:
        text = "What colours are the other big things in the room?"
    return Finding(question="What would help most to know?", text=text, missing=what)
