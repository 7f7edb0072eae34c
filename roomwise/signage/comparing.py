"""Compares two designs, each on its own video or both on the same simulated walk."""

from collections.abc import Sequence
from dataclasses import replace

from roomwise import readers, wording
from roomwise.errors import BadInput
from roomwise.kg.signs import Difference, SignResult
from roomwise.readers.file import File
from roomwise.signage import indices, walks
from roomwise.signage.corridors import Corridors
from roomwise.signage.designs import Candidate, Effort
from roomwise.signage.walks import Walk
from roomwise.tools.signage import words

_GAINS = {"confidence": "read more surely", "detection_time": "recognised sooner", "false_rate": "confused less"}


def compare(
    first: Candidate, second: Candidate, videos: Sequence[File], effort: Effort
) -> tuple[SignResult, list[Walk]]:
    """One video must show both designs."""
    if first.name.casefold() == second.name.casefold():
        first, second = replace(first, name=f"{first.name} (A)"), replace(second, name=f"{second.name} (B)")
    _check(first, second, videos)  # before minutes are spent on learning
    pair = first, second
    taken = [
        _walk(one.learnt(effort), videos[n % len(videos)] if videos else None, effort) for n, one in enumerate(pair)
    ]
    differences = indices.differences(taken[0].tracks, taken[1].tracks, [first.name, second.name], paired=not videos)
    trials = [walk.trial(one.name, one.faces) for one, walk in zip(pair, taken, strict=True)]
    winner, verdict = _verdict(differences)
    if not winner and sum(bool(words.notable(trial)) for trial in trials) == 1:  # one pair weighs little among many
        verdict += " " + next(words.confused(trial) for trial in trials if words.notable(trial))
    seen = [{one.meaning for one in trial.meanings} for trial in trials]
    if uneven := sorted(seen[0] ^ seen[1]):
        verdict += (
            f" Only one of the designs was found to have {wording.listing(uneven)}, so the two walks aren't alike."
        )
    return SignResult(trials=trials, differences=differences, winner=winner, verdict=verdict), taken


def _check(first: Candidate, second: Candidate, videos: Sequence[File]) -> None:
    lacks = [
        f"only '{one.name}' has {_some(extra)}"
        for one, other in ((first, second), (second, first))
        if (extra := sorted(one.design.artwork.keys() - other.design.artwork.keys()))
    ]
    if lacks:
        raise BadInput(f"The designs have different meanings: {'; '.join(lacks)}. Name their files alike.")
    if len(videos) > 2:
        raise BadInput("Give a video for each design, in their order; or one that shows both; or none.")
    for video in videos:
        with readers.opening(video.data, video.name) as file:
            if not file.is_video:
                raise BadInput("this is no video that can be read; give an MP4, MOV or WebM")
            next(iter(walks.footage(file)))


def _walk(candidate: Candidate, video: File | None, effort: Effort) -> Walk:
    task = f"Walking past the signs of {candidate.name}"
    if not video:
        signs = max(effort.signs, effort.repeats * len(candidate.faces))
        return walks.walk(Corridors(candidate.design, signs, effort.rate), candidate.detectors, task)
    with readers.opening(video.data, video.name) as file:
        if not (walk := walks.walk(walks.footage(file), candidate.detectors, task)).paths:
            raise BadInput(f"no sign of '{candidate.name}' was found in it")
        return walk


def _verdict(differences: Sequence[Difference]) -> tuple[str | None, str]:
    """A winner is clearly better at something, and clearly worse at nothing."""
    if not differences:
        return None, f"No clear difference: it takes at least {indices.FEWEST} signs of each design to tell."
    leaders = [*dict.fromkeys(one.better for one in differences if one.better)]
    gains = [wording.listing(_GAINS[one.index] for one in differences if one.better == name) for name in leaders]
    if len(leaders) == 1:
        return leaders[0], f"'{leaders[0]}' works better: its signs are {gains[0]}."
    if leaders:
        return None, f"No clear difference overall: '{leaders[0]}' is {gains[0]}, but '{leaders[1]}' is {gains[1]}."
    return None, "No clear difference: any gap is slight, or within what other signs and training seeds would give."


def _some(labels: Sequence[str]) -> str:
    return wording.listing([*labels[:5], *[f"{len(labels) - 5} more"] * (len(labels) > 5)])
