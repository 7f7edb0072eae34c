"""What each thing is: by its size, shape and place, by the file's name for it, and by how it looks."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import softmax

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers.scan.cloud import Floats
from roomwise.readers.scan.things import Thing

_SURE = 0.6
_NONE_OF_THEM = -4.0  # the score to beat: a common kind scores about 1 when everything fits
_SHAPELESS = 2.0  # added to that for a thing with no seat or top, of which size alone says little
_CALLED = 6.0
_LOOKS = 0.7  # SigLIP2 is surer of a rendering than it should be


class Name(NamedTuple):
    kind: Kind | None
    chances: Counter[str]  # of each kind, with those of its subkinds


@cache
def priors() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("priors.toml").read_text(encoding="utf-8"))


def kinds(things: Sequence[Thing], ontology: Ontology) -> list[Kind]:
    """The kinds to choose among."""
    called = (thing.called for thing in things if thing.called)
    return list(dict.fromkeys([*(ontology.kinds[id] for id in priors()["kinds"]), *called]))


def name(thing: Thing, among: Sequence[Kind], looks: Floats | None, ontology: Ontology) -> Name:
    """The narrowest kind that is likely, so what may be a desk or a dining table is a table.

    `looks` has a logit for each kind, then one for none of them.
    """
    scores = np.array([*(_fit(thing, kind) for kind in among), _NONE_OF_THEM + _SHAPELESS * (thing.form == "other")])
    if looks is not None:
        seen = _LOOKS * looks
        seen[-1] = max(seen[-1], seen.max() - 2)  # it may look like one thing, yet be too large or small for it
        scores += seen
    chances: Counter[str] = Counter()
    for kind, chance in zip(among, softmax(scores), strict=False):
        chances.update(dict.fromkeys(kind.lineage, chance))
    likely = [ontology.kinds[id] for id, p in chances.items() if p > _SURE and id not in priors()["naming"]["vague"]]
    return Name(max(likely, key=lambda kind: len(kind.lineage), default=None), chances)


def _fit(thing: Thing, kind: Kind) -> float:
    """The logarithm of the odds."""
    called = _CALLED if thing.called and kind.is_a(thing.called.id) else 0.0
    prior = priors()["kinds"].get(kind.id)
    if not prior:
        return 0.0 if called else -np.inf
    assert kind.width and kind.depth and kind.height
    typical, spread = (
        np.array([kind.width, kind.depth]),
        np.array([prior.get("stretch", 0.25), prior.get("deepen", 0.22)]),
    )
    sides = thing.rectangle.sides
    # Small sides are blurred by the scan, so 10 cm is added to both before they are compared.
    plan = min(_misfit(np.log((way + 0.1) / (typical + 0.1)) / spread) for way in (sides, sides[::-1]))
    height = np.clip(thing.height, *prior.get("height", [kind.height] * 2))
    tall = _misfit(np.log([(thing.height + 0.1) / (height + 0.1)]) / 0.13)
    walled = prior["wall"] if thing.gaps.min() < 0.3 else 1 - prior["wall"]
    hung = thing.mount == "wall" and kind.is_a("screen")
    low = thing.mount == "floor" and kind.mount == "wall" and (kind.elevation or 0) < 0.3
    mounted = 0 if kind.mount == thing.mount or hung or low else -5
    formed = 0 if thing.form in prior["form"] else -2
    fit = float(np.log(prior["odds"] * 1.5 * walled) - plan - tall + mounted + formed)
    return max(fit, -_CALLED) + called if called else fit


def _misfit(deviations: Floats) -> float:
    """Student's t, whose long tails forgive a side that the scan half missed."""
    return float(3.5 * np.log1p(deviations**2 / 6).sum())
