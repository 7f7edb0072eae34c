"""Results on signs as sentences and tables, the same in every front end."""

from collections.abc import Sequence

from roomwise import wording
from roomwise.kg.signs import Confusion, Index, Indices, Interval, SignResult, Trial

STAND_IN = "A detector is a stand-in for people: try the signs on some before anything is made."
GIVE_SIZES = "Give the sizes in a sizes.csv beside the artwork, or as options when the design is learnt."
NO_RATIO = "The ADA Standards (703.5.1) ask for light on dark or dark on light, and set no ratio."
INDICES: dict[Index, tuple[str, str]] = {
    "confidence": ("Mean confidence", "share"),
    "deviation": ("Standard deviation", ""),
    "detection_time": ("Detection time", "s"),
    "false_rate": ("False-detection rate", "share"),
    "correction_time": ("Correction time", "s"),
}

_NOTABLE = 0.05  # of a meaning's detections


def spoken(meaning: str) -> str:
    return meaning.replace("_", " ")


def setting(trial: Trial) -> str:
    walk = trial.video or "a simulated walk"
    return f"'{trial.design}' in {walk}" if trial.design else walk


def figure(index: Index, value: float | None, spans: Sequence[Interval] = ()) -> str:
    """With its interval, if that is among `spans`."""
    if value is None:
        return "–"
    form = {"share": "{:z.1%}", "s": "{:z.2f} s", "": "{:z.3f}"}[INDICES[index][1]].format
    return form(value) + "".join(f" ({form(one.low)} to {form(one.high)})" for one in spans if one.index == index)


def overall(result: SignResult) -> list[list[str]]:
    """The header, then a row for each index."""
    gaps = {one.index: one for one in result.differences}
    rows = [["Index", *(trial.design or "" for trial in result.trials), "Difference", "Clearly better"]]
    for index, (name, _) in INDICES.items():
        each = (figure(index, getattr(trial, index), trial.intervals) for trial in result.trials)
        gap = gaps.get(index)
        rows.append([name, *each, figure(index, gap.estimate, [gap]) if gap else "–", (gap and gap.better) or "–"])
    return rows


def by_meaning(trial: Trial) -> list[list[str]]:
    """The header, then a row for each meaning that was on the walk."""
    contrasts = {face.meaning: f"{face.contrast:.1f}:1" for face in trial.faces if face.contrast}
    return [["Meaning", "Signs", *(name for name, _ in INDICES.values()), "Contrast", "Gaze"]] + [
        [
            spoken(one.meaning),
            str(one.count),
            *(figure(index, getattr(one, index)) for index in INDICES),
            contrasts.get(one.meaning, "–"),
            "–" if one.gaze is None else f"{one.gaze:.0%}",
        ]
        for one in trial.meanings
    ]


def notable(trial: Trial, meanings: Sequence[str] = ()) -> list[Confusion]:
    """Of all confusions; or of those that involve the one meaning given; or of those among the several given."""
    shared = min(2, len(meanings))
    return [
        c for c in trial.confusions if c.share >= _NOTABLE and len({c.meaning, c.taken_for} & {*meanings}) >= shared
    ]


def confused(trial: Trial, meanings: Sequence[str] = ()) -> str:
    if trial.false_rate is None:
        return f"For {setting(trial)}, no sign was detected, so none was confused."
    if not (found := notable(trial, meanings)):
        names = wording.listing(map(spoken, meanings))
        which = (
            "no sign is mixed up with another",
            f"the {names} sign is not mixed up with another",
            f"the {names} signs are not mixed up",
        )
        return f"For {setting(trial)}, {which[min(2, len(meanings))]} in {_NOTABLE:.0%} of detections or more."
    first, *rest = found[:4]
    others = [f"{spoken(one.meaning)} for {spoken(one.taken_for)} ({one.share:.0%})" for one in rest]
    lead = f"{spoken(first.meaning)} is taken for {spoken(first.taken_for)} in {first.share:.0%} of its detections"
    return f"For {setting(trial)}, {lead}" + (f"; then {wording.listing(others)}." if rest else ".")


def timing(one: Indices) -> str:
    if not one.recognised:
        return f"the detector was never sure of it in {one.in_view:.1f} s in view"
    missed = f" (and never, {1 - one.recognised:.0%} of the time)" * (one.recognised < 1)
    return f"the detector was sure of it after {one.detection_time:.1f} s of its {one.in_view:.1f} s in view{missed}"
