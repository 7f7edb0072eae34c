"""The tool. It reads stored results, and runs no network."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from roomwise import wording
from roomwise.kg.signs import Index, MeaningIndices, Trial
from roomwise.kg.store import Entry
from roomwise.tools.findings import Context, Finding, Polarity, Value
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.signage import rules, words
from roomwise.tools.signage.asked import Asked
from roomwise.tools.signage.words import setting, spoken

_COMPARE = "run `roomwise signs compare A B` on two folders of artwork"
_WALK = "run `roomwise signs find WALK.mp4 --keep` on a video of the corridor"
_PAGE = "or use Signs in the web page"
# Easy to spot: the detector gets sure of this share, within this share of their time in view, with so few errors.
_RECOGNISED, _WAIT, _FALSE = 0.8, 0.5, 0.1
_DECIDING: tuple[Index, ...] = ("confidence", "detection_time", "false_rate")
_ONE_SIGN = re.compile(r"(?i)\bthe \w+(?<!st) sign\b(?! (design|system))")  # but not "the hardest sign"
_TOLD = 6  # findings in one answer


@tool("signage", quotes=True)
def signs(
    context: Context,
    asks: Literal["spotted", "confused", "better", "contrast", "rules"] = "spotted",
    about: str = "",
    whether: bool = False,
) -> Iterator[Finding]:
    """From stored walkthroughs and comparisons of wayfinding signs: how easily they are spotted, which get confused,
    which design works better, their contrast, or whether their letter and mounting heights meet the ADA's rules.
    `about` may name meanings (exit, lift), designs or videos; otherwise the latest result is used. With `whether`,
    the value is yes or no."""
    yield from _ANSWERS[asks](Asked(context, about, whether))


def _spotted(asked: Asked) -> Iterator[Finding]:
    entry, trials, meanings = asked.trials(f"To find out, {_WALK}; or {_COMPARE}; {_PAGE}.")
    chosen = [(trial, one) for trial in trials for one in trial.meanings if one.meaning in meanings]
    for number, (trial, one) in enumerate(chosen[:_TOLD]):
        agreed = len({_is_easy(other) for _, other in chosen}) == 1 and asked.whether and not number
        value: Value = _is_easy(one) if agreed else one.detection_time
        yield _found(entry, _spotting(trial, one), value, None if agreed else "s", _is_easy(one))
    if not chosen and (unknown := _ONE_SIGN.search(asked.text)):
        yield _found(entry, f"I don't know which is {unknown[0]}. These are the ones that I have.")
    for trial in trials * (not chosen):
        ranked = sorted(trial.meanings, key=lambda one: -one.confidence)
        each = wording.listing(f"{spoken(one.meaning)} ({one.confidence:.0%})" for one in ranked)
        hard = [spoken(one.meaning) for one in reversed(ranked) if not _is_easy(one)]
        text = f"For {setting(trial)}, from the easiest to spot to the hardest, by mean confidence: {each}. "
        text += f"Not easy to spot: {wording.listing(hard)}." if hard else "All of these are easy to spot."
        yield _found(entry, text, [one.meaning for one in ranked], good=not hard)
    yield _found(entry, words.STAND_IN)


def _confused(asked: Asked) -> Iterator[Finding]:
    entry, trials, meanings = asked.trials(f"To find out, {_COMPARE}; or {_WALK}; {_PAGE}.")
    found = sorted((one for trial in trials for one in words.notable(trial, meanings)), key=lambda one: -one.share)
    value: Value = (
        bool(found) if asked.whether else [*dict.fromkeys(m for c in found for m in (c.meaning, c.taken_for))]
    )
    for trial in sorted(
        trials, key=lambda trial: -max((one.share for one in words.notable(trial, meanings)), default=0)
    ):
        yield _found(entry, words.confused(trial, meanings), value, good=not words.notable(trial, meanings))
        value = None
    yield _found(entry, words.STAND_IN)


def _better(asked: Asked) -> Iterator[Finding]:
    if not (compared := [(entry, result) for entry, result in asked.results() if len(result.trials) == 2]):
        raise Unanswerable(f"I have compared no sign designs yet. To do so, {_COMPARE}, {_PAGE}.", "a comparison")
    entry, result = compared[0]
    names = " and ".join(f"'{trial.design}'" for trial in result.trials)
    yield _found(entry, f"Of the sign designs {names}: {result.verdict}", result.winner or "no clear difference")
    meanings, _ = asked.meanings([face.meaning for face in result.trials[0].faces])
    for trial in result.trials:
        each = wording.listing(f"{words.INDICES[i][0].lower()} {words.figure(i, getattr(trial, i))}" for i in _DECIDING)
        yield _found(entry, f"For {setting(trial)}: {each}.", trial.confidence, "share")
        yield from (_found(entry, _spotting(trial, one)) for one in trial.meanings if one.meaning in meanings)
    yield _found(entry, words.STAND_IN)


def _contrast(asked: Asked) -> Iterator[Finding]:
    if not (designs := asked.faces()):
        text = f"I know of no such signs yet. To add some, run `roomwise signs learn ARTWORK_DIR`, {_PAGE}."
        raise Unanswerable(text, "a design's artwork")
    for entry, name, faces in designs:
        if known := sorted((face.contrast, spoken(face.meaning)) for face in faces if face.contrast):
            each = wording.listing(f"{meaning} {ratio:.1f}:1" for ratio, meaning in known)
            order = ", lowest first" * (len(known) > 1)
            yield _found(entry, f"In {name}, the contrast of ink and plate is{order}: {each}.", known[0][0])
        else:
            yield _found(entry, f"In {name}, the artwork has no plate, so its contrast depends on the wall.")
    yield Finding(text=words.NO_RATIO, source="2010 ADA Standards, 703.5.1")


def _rules(asked: Asked) -> Iterator[Finding]:
    ontology, units = asked.context.scene.ontology, asked.context.units
    designs = asked.faces(filmed=False)
    checked = [
        (e, name, [f for face in faces for f in rules.check(face, ontology, units)]) for e, name, faces in designs
    ]
    if not (every := [finding.polarity for _, _, findings in checked for finding in findings]):
        yield Finding(text=f"I know no sizes to check. {words.GIVE_SIZES}", missing="the signs' sizes")
        yield from rules.guidelines(ontology)
        return
    settled = "negative" in every or ("neutral" not in every and all(findings for _, _, findings in checked))
    value: Value = "negative" not in every if asked.whether and settled else None
    for entry, name, findings in checked:
        misses = [finding for finding in findings if finding.polarity == "negative"]
        text = f"In {name}, {len(misses) or 'none'} of the {len(findings)} checks that its stated sizes allow failed."
        yield _found(entry, text if findings else f"For {name}, I know no sizes to check.", value)
        shown = misses or sorted(findings, key=lambda finding: finding.polarity)[:2]
        yield from (finding.model_copy(update={"cites": [entry.id]}) for finding in shown[:_TOLD])
        value = None
    if not asked.whether:  # "how high should it hang?"
        yield from rules.guidelines(ontology)
    yield Finding(text="Passing these is not a finding of compliance.", source="2010 ADA Standards, 703")


def _is_easy(one: MeaningIndices) -> bool:
    return (
        one.recognised >= _RECOGNISED and one.detection_time <= _WAIT * one.in_view and (one.false_rate or 0) <= _FALSE
    )


def _spotting(trial: Trial, one: MeaningIndices) -> str:
    facts = [words.timing(one), f"its mean confidence was {one.confidence:.0%}"]
    facts += [f"it took it for another sign in {one.false_rate:.0%} of detections"] if one.false_rate else []
    more = " That is timed from when it was first found." * bool(trial.video)
    more += "" if one.gaze is None else f" It draws a predicted {one.gaze:.0%} of gaze."
    ease = "easy" if _is_easy(one) else "not easy"
    return f"For {setting(trial)}, the {spoken(one.meaning)} sign is {ease} to spot: {wording.listing(facts)}.{more}"


def _found(entry: Entry, text: str, value: Value = None, unit: str | None = None, good: bool | None = None) -> Finding:
    polarity: Polarity = "neutral" if good is None else "positive" if good else "negative"
    return Finding(text=text, value=value, unit=unit, polarity=polarity, source=entry.name, cites=[entry.id])


_ANSWERS: dict[str, Callable[[Asked], Iterator[Finding]]] = {
    "spotted": _spotted,
    "confused": _confused,
    "better": _better,
    "contrast": _contrast,
    "rules": _rules,
}
