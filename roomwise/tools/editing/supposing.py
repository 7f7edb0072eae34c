"""The tool that tries edits on a copy of the room, and says what would get better or worse."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from roomwise import wording
from roomwise.ontology.terms import Criterion, Quality
from roomwise.rooms.changes import between
from roomwise.tools.criteria import OVERALL
from roomwise.tools.editing.changing import changes_for
from roomwise.tools.editing.edit import Edit
from roomwise.tools.findings import Advice, Context, Finding, Polarity
from roomwise.tools.measures import is_spatial
from roomwise.tools.registry import known, tool
from roomwise.tools.trial import MODERATE, NOTICEABLE, Outcome, Trial, grade

_BLUNT = {"outside": "That wouldn't fit.", "overlap": "That wouldn't fit.", "door-clear": "That would block the door."}
_SHOWN = 3  # of each: better and worse


@tool("advice")
def what_if(
    context: Context, edits: Annotated[list[Edit], Field(min_length=1)], quality: str | None = None
) -> Iterator[Finding]:
    """Tries moving, turning, swapping, adding, removing, replacing or recolouring things, on a copy of the room.

    Says which rules would get better or worse, with those of a quality such as cosy if one is given. Stores nothing.
    """
    ontology = context.scene.ontology
    target = known(ontology.qualities, quality or OVERALL, "quality")
    changes, phrase = changes_for(context, edits)
    outcome = Trial(context, ontology.weights(target)).attempt(changes)
    better, worse = _shifts(context, outcome)
    polarity, point = _point(outcome, target, better, worse)
    yield Finding(
        question=f"What if you {phrase}?",
        text=point,
        polarity=polarity,
        objects=[change.target for change in changes if change.target in context.scene.things],
        assumptions=_assumptions(outcome),
        advice=Advice(text=phrase, changes=changes, effects=outcome.effects),
    )
    first, second = (better, worse) if polarity == "positive" else (worse, better)
    yield from (*first[:_SHOWN], *second[:_SHOWN])


def _shifts(context: Context, outcome: Outcome) -> tuple[list[Finding], list[Finding]]:
    """The readings that improve and those that worsen, one for each criterion, the gravest first."""
    ranked: list[tuple[tuple[int, float], Finding]] = []
    for criterion in outcome.before.watched:
        for was, now in outcome.pairs(criterion):
            rise = (now.score or 0 if now else 1) - (was.score or 0 if was else 1)
            grades = [grade(finding) if finding else 0 for finding in (was, now)]
            met = outcome.settles(criterion)
            if (rise < 0 and now not in outcome.worse) or not (now or is_spatial(criterion)):
                continue
            if met or (abs(rise) >= NOTICEABLE and (max(grades) > 1 or abs(rise) > 0.1)):
                weight = outcome.before.weights.get(criterion, 0.0)
                order = (
                    max(grades) * (max(grades) >= MODERATE) + 10 * (rise < 0 and grades[1] > MODERATE),
                    abs(rise) * (0.3 + weight),
                )
                ranked.append((order, _shift(context, criterion, was, now, met or rise > 0)))
    kept: dict[object, Finding] = {}
    for _, finding in sorted(ranked, key=lambda pair: pair[0], reverse=True):
        # Several rules may judge one gap.
        same = (frozenset(finding.objects), finding.value) if finding.unit == "m" else finding.text
        if not any(f.criterion == finding.criterion and f.polarity == finding.polarity for f in kept.values()):
            kept.setdefault(same, finding)
    worse = [finding for finding in kept.values() if finding.polarity == "negative"]
    if worse and worse[0].severity == "serious":  # a blocked door "cures" every narrow walkway behind it
        return [], worse
    return [finding for finding in kept.values() if finding.polarity == "positive"], worse


def _shift(context: Context, criterion: Criterion, was: Finding | None, now: Finding | None, gain: bool) -> Finding:
    finding = now or was
    assert finding
    text = finding.text
    if not now:
        text = f"No longer a problem: {text[0].lower()}{text[1:]}"
    elif was and isinstance(was.value, float | int) and isinstance(now.value, float | int):
        before, after = (context.units.say(value, now.unit) for value in (was.value, now.value))
        text = f"{text.removesuffix('.')} ({before} before, {after} after)." if before != after and now.unit else text
    update = {"text": text, "polarity": "positive" if gain else "negative", "criterion": criterion.id}
    return finding.model_copy(update=update | ({"severity": None} if gain else {}) | ({} if now else {"value": None}))


def _point(outcome: Outcome, target: Quality, better: list[Finding], worse: list[Finding]) -> tuple[Polarity, str]:
    criteria = outcome.scene.ontology.criteria

    def topics(findings: list[Finding]) -> str:
        return wording.listing(list(dict.fromkeys(criteria[f.criterion or ""].topic for f in findings))[:2])

    if not between(outcome.before.scene.room, outcome.scene.room):
        return "neutral", "That is how the room already is."
    if worse and worse[0].severity == "serious":
        measures = [criteria[finding.criterion or ""].measure for finding in worse if finding.severity == "serious"]
        blunt = next((text for measure, text in _BLUNT.items() if measure in measures), None)
        return "negative", blunt or f"That would cause a serious problem with {topics(worse[:1])}."
    named = target.id != OVERALL
    aimed = [f for f in (*better, *worse) if any(c.id == f.criterion for c in outcome.before.weights)]
    if named and not aimed:
        side = f" It would affect {topics(worse + better)}." if better or worse else ""
        return "neutral", f"That would do little to make the room {target.label}.{side}"
    if not better and not worse:
        return "neutral", "That would change little" + (" that I can measure." if _unplaced(outcome) else ".")
    gain = outcome.gain if named else sum(outcome.progress(c) for c in outcome.before.watched)
    if better and (not worse or (gain > 0 and outcome.safe)):
        lead = f"That would help to make the room {target.label}" if named else "That would help"
        cost = f", though it is less good for {topics(worse)}" if worse and topics(worse) != topics(better) else ""
        return "positive", f"{lead}: it improves {topics(better)}{cost}."
    if better and gain > -NOTICEABLE:
        return "neutral", f"That would be a trade-off: better for {topics(better)}, but worse for {topics(worse)}."
    slightly = "a little " * all(finding.severity in (None, "minor") for finding in worse)
    return "negative", f"That would be {slightly}worse for {topics(worse)}."


def _unplaced(outcome: Outcome) -> bool:
    return not outcome.scene.floor or any(not thing.box for thing in outcome.scene.objects)


def _assumptions(outcome: Outcome) -> list[str]:
    new = [thing for id, thing in outcome.scene.things.items() if id not in outcome.before.scene.things]
    return list(dict.fromkeys(f"a typical size for the {thing.name}" for thing in new if thing.size and thing.assumed))
