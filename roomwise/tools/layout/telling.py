"""Words layouts: where the main pieces stand, why each layout is good, and how it scores beside the present one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from roomwise import wording
from roomwise.ontology.terms import Criterion, Quality
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools import criteria
from roomwise.tools.findings import Advice, Context, Effect, Finding
from roomwise.tools.layout import places, scoring
from roomwise.tools.layout.brief import Layout, Unplaced
from roomwise.tools.layout.briefing import is_sundry, movable
from roomwise.tools.layout.profiles import Profile
from roomwise.tools.measures import is_spatial
from roomwise.tools.scene.naming import group
from roomwise.tools.trial import grade

_PROS, _CONS, _SHARED = 3, 2, 3
_GIVEN = ("overlap", "outside", "door-clear", "swing", "extent", "elevation")  # measures that no layout can boast of
_NUMBERS = {1: "one", 2: "two", 3: "three"}


class Judged:
    """A room, by the criteria of some qualities. Each criterion is known by its worst finding."""

    def __init__(self, context: Context, qualities: Sequence[Quality]) -> None:
        self.scene = context.scene
        self.overall = scoring.score(context, qualities[0].id if qualities[1:] else None)
        self.weights = {quality: self.scene.ontology.weights(quality) for quality in qualities}
        ranked = (c for weights in self.weights.values() for c in sorted(weights, key=lambda c: -weights[c]))
        checked = {criterion: criteria.check(context, criterion) for criterion in ranked}
        found = {c: [f for f in findings if f.score is not None] for c, findings in checked.items()}
        self.missing = [
            f.missing for c, w in self.weights[qualities[0]].items() for f in checked[c] if f.missing and w >= 2
        ]
        self.worst: dict[Criterion, Finding] = {c: findings[0] for c, findings in found.items() if findings}

    def score(self, quality: Quality) -> float:
        weights = {c: weight for c, weight in self.weights[quality].items() if c in self.worst}
        return round(sum(w * (self.worst[c].score or 0) for c, w in weights.items()) / (sum(weights.values()) or 1), 3)

    def faults(self) -> list[Finding]:
        found = (f for criterion, f in self.worst.items() if criterion.measure != "essentials-missing")
        return sorted((f for f in found if f.polarity == "negative"), key=lambda f: -grade(f))


class Teller:
    def __init__(self, context: Context, profile: Profile | None, scenes: Sequence[Scene]) -> None:
        self.context, self.scene, self.profile = context, context.scene, profile
        ids = (profile.quality, scoring.BASE) if profile else (scoring.BASE,)
        self.qualities = [self.scene.ontology.qualities[id] for id in ids]
        self.options = [Judged(replace(context, scene=scene), self.qualities) for scene in scenes]

    @cached_property
    def now(self) -> Judged | None:
        """None unless it is known where most of the furniture stands."""
        pieces = movable(self.scene)
        is_known = sum(t.volume for t in pieces if t.box) > sum(t.volume for t in pieces) / 2
        return Judged(self.context, self.qualities) if is_known else None

    @cached_property
    def _common(self) -> list[Finding]:
        """The faults that every option has alike."""
        first, *others = self.options
        alike = (f for f in first.faults() if all(f.text in (o.text for o in other.faults()) for other in others))
        return [f for f in alike if others or not is_spatial(self.scene.ontology.criteria[f.criterion or ""])]

    def lead(self, is_best: bool, sparing: bool, wished: bool) -> str:
        """`is_best`: the search found nothing better than the room as it stands."""
        who, count = f" for {self.profile.label}" if self.profile else "", len(self.options)
        if not count and is_best and not movable(self.scene, self.context.constraints.keep):
            return "There is nothing to rearrange: everything here is built in, pinned or to be kept where it is."
        if not count:
            return (
                f"I found no better layout{who} than the one you have." if is_best else f"I found no valid layout{who}."
            )
        ways = f"{_NUMBERS.get(count, count)} {'way' if count == 1 else 'ways'}"
        aim = "to do it, moving as little as possible" if sparing else f"to lay it out{who}"
        if self.now and self.options[0].scene.things.keys() == self.scene.things.keys():
            is_best = not wished and max(option.overall for option in self.options) <= self.now.overall
        if is_best:
            return (
                f"Your layout scores as well as any that I found. For a change, here {wording.be(ways)} {ways} {aim}:"
            )
        return f"Here {wording.be(ways)} {ways} {aim}:"

    def advice(self, layouts: Sequence[Layout], moving: Sequence[str]) -> Iterator[Advice]:
        scenes = [option.scene for option in self.options]
        new = (id for scene in scenes[:1] for id in scene.things if id not in self.scene.things)
        summaries = places.summaries(self.scene, scenes, {*moving, *new})
        for layout, option, summary in zip(layouts, self.options, summaries, strict=True):
            met, unmet = (places.wished(option.scene, wishes) for wishes in (layout.met, layout.unmet))
            faults = [f.text for f in _distinct(option.faults()) if f.text not in (one.text for one in self._common)]
            yield Advice(
                text=summary,
                effects=list(self._scores(option)),
                pros=[f"As you wished: {met}."] * bool(met) + self._reasons(option),
                cons=[f"I couldn't get {unmet}."] * bool(unmet) + faults[:_CONS],
            )

    def _scores(self, option: Judged) -> Iterator[Effect]:
        now, score = self.now, partial(Effect, unit="share")
        yield score(
            criterion=scoring.BASE, question="Layout score", before=now.overall if now else None, after=option.overall
        )
        for quality in self.qualities[:-1]:
            before, question = now.score(quality) if now else None, wording.capital(quality.label)
            yield score(criterion=quality.id, question=question, before=before, after=option.score(quality))

    def _reasons(self, option: Judged) -> list[str]:
        """One for each topic: first what it mends, then what counts most."""
        good = [c for c, f in option.worst.items() if f.polarity == "positive" and is_spatial(c)]
        mended = [c for c in good if self.now and c in self.now.worst and self.now.worst[c].polarity == "negative"]
        special = [c for c in good if self.profile and c in option.weights[self.qualities[0]] and not c.general]
        by_topic: dict[str, str] = {}
        for criterion in (*mended[:2], *(c for c in (*special, *good) if c.measure not in _GIVEN)):
            by_topic.setdefault(criterion.topic, option.worst[criterion].text)
        return [*by_topic.values()][: _PROS * 2 if self.profile and self.profile.plans(self.scene) else _PROS]

    def contents(self, unplaced: Sequence[Unplaced]) -> Iterator[str]:
        """What is new, what is gone, and what didn't fit."""
        why: dict[str, list[Thing]] = defaultdict(list)
        for item, reason in unplaced:
            why[reason].append(Thing(item, self.scene.ontology))
        for reason, things in why.items():
            said = reason if len(things) == 1 else re.sub(r"\b(for|put) it\b", r"\1 them", reason)
            yield f"Didn't fit: {group(things, definite=len(things) == 1)}. {wording.capital(said)}."
        if self.options:
            after, told = self.options[0].scene, {item.id for item, _ in unplaced}
            if added := [thing for thing in after.objects if thing.id not in self.scene.things]:
                yield f"Added: {group(added)}."
            gone = [thing for thing in self.scene.objects if thing.id not in {*after.things, *told}]
            if unasked := [thing for thing in gone if not is_sundry(thing)]:
                yield f"Left out, as not asked for: {group(unasked, definite=True)}."
            if sundries := list(filter(is_sundry, gone)):
                yield f"Too small to draw: {group(sundries, definite=True)}."

    def shared(self, sparing: bool) -> list[str]:
        """With `sparing`, the room's old faults aren't the layouts' business."""
        old = [fault.text for fault in self.now.faults()] if sparing and self.now else []
        faults = _distinct(f for f in self._common if f.text not in old)[:_SHARED] if self.options else []
        notes = [f"Still to see to: {' '.join(fault.text for fault in faults)}"] * bool(faults)
        missing = list(dict.fromkeys(self.options[0].missing))[:4] if self.options and self.profile else []
        return notes + [f"Not known: {wording.listing(missing)}, which the scores leave out."] * bool(missing)

    def assumed(self) -> list[str]:
        typical = [t for option in self.options[:1] for t in option.scene.objects if t.box and t.assumed >= {"depth"}]
        names = {thing.name for thing in typical}
        what = group(typical, definite=True) if len(names) <= 3 else "the furniture that you haven't measured"
        return [f"typical sizes for {what}"] * bool(typical)


def _distinct(faults: Iterable[Finding]) -> list[Finding]:
    """Several rules can fault the same gap."""
    first: dict[object, Finding] = {}
    for fault in faults:
        first.setdefault((fault.value, fault.unit) if fault.line else fault.text, fault)
    return list(first.values())


def written(lead: str, advice: Sequence[Advice], notes: Sequence[str], assumptions: Sequence[str]) -> str:
    lines = [lead]
    for number, one in enumerate(advice, 1):
        lines += [f"  {number}. {one.text}", *details(one)]
    return "\n".join([*lines, *notes, *[f"Assumed: {wording.listing(assumptions)}."] * bool(assumptions)])


def details(advice: Advice) -> list[str]:
    """The lines under a layout. Other advice has none."""
    scores = [f"{'; '.join(map(_score, advice.effects))}."] if advice.replaces else []
    reasons = (f"{mark} {text}" for mark, texts in (("+", advice.pros), ("-", advice.cons)) for text in texts)
    return [f"     {line}" for line in (*scores, *reasons)]


def _score(effect: Effect) -> str:
    now = "" if effect.before is None else f" (now {effect.before:.0%})"
    return f"{effect.question}: {effect.after:.0%}{now}"
