"""Quick stand-ins for the spatial measures, for many sketches at once.

Subjects, ranges and weights all come from the ontology's criteria. A criterion whose measure has no stand-in here is
left to the real judge, who ranks the finalists.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations

import numpy as np

from roomwise.ontology.terms import Criterion
from roomwise.rooms.boxes import Columns, Floats, Mask
from roomwise.rooms.floorspace import NOISE_M, SIDES
from roomwise.tools import criteria
from roomwise.tools.layout.sketches import Cast, Sketches
from roomwise.tools.spatial.distances import AHEAD, WIDESCREEN
from roomwise.tools.spatial.zones import BEHIND

Term = Callable[[Sketches], Floats]  # a cost for each sketch
Readings = Callable[[Sketches], tuple[Floats, Mask]]  # values, and which of them apply: (sketches, readings)

FAR_M = 1e3
_OUTWARD = np.array([1j, -1j, -1, 1])


def shortfall(values: Floats | float, low: Floats | float, high: Floats | float, scale: Floats | float) -> Floats:
    """One less `criteria.score`."""
    miss = np.maximum(np.maximum(low - values, values - high), 0)
    return np.asarray(miss / (miss + scale))


def bounds(rule: Criterion) -> tuple[float, float, float]:
    return -FAR_M if rule.min is None else rule.min, FAR_M if rule.max is None else rule.max, criteria.scale(rule)


def terms(cast: Cast, weights: Mapping[Criterion, float]) -> Iterator[Term]:
    sides = {rule: weight for rule, weight in weights.items() if rule.measure in ("clearance", "approach")}
    if (clearances := _Clearances(cast, sides)).weights.size:
        yield clearances
    for rule, weight in weights.items():
        if rule.measure in _MEASURES and (readings := _MEASURES[rule.measure](cast, rule)):
            yield _weighed(readings, rule, weight)


def _weighed(readings: Readings, rule: Criterion, weight: float) -> Term:
    limits = bounds(rule)

    def cost(sketches: Sketches) -> Floats:
        values, apply = readings(sketches)
        misses = shortfall(np.minimum(values, FAR_M), *limits) * apply
        return np.asarray(weight / 2 * (misses.sum(axis=1) + misses.max(axis=1)))

    return cost


class _Clearances:
    """Every clearance rule at once. A lane is the floor off one side of a unit, and a reading picks among lanes."""

    def __init__(self, cast: Cast, rules: Mapping[Criterion, float]) -> None:
        lanes: list[tuple[float, ...]] = []
        heeds, readings, picks, limits, weights = [], [], [], [], []
        for rule, weight in rules.items():
            subjects = [unit for unit in cast.find(rule.subject, rule.excluding) if _is_cleared(cast, unit, rule)]
            heeded = cast.solid & ~cast.mask(rule.ignoring) & ("walls-only" not in rule.option)
            heeded &= cast.mask(rule.target) if rule.target else True
            for unit in subjects:
                named = [index for index, side in enumerate(SIDES) if side in rule.option] or [0]
                seated = "seated" in rule.option and cast.tucks[unit].any() and cast.units[unit].is_a("dining-table")
                readings.append([len(lanes) + index for index in range(len(named))] + [-1] * (4 - len(named)))
                pick = -1 if "best" in rule.option else -2 if "second" in rule.option else 0
                picks.append((pick % len(named), seated))
                limits.append(bounds(rule))
                weights.append(weight * (1 + 1 / len(subjects)) / 2)
                for side in named:
                    half, reach = (cast.half_width[unit], cast.half_depth[unit])[:: 1 if side < 2 else -1]
                    half = min(half - NOISE_M, (rule.parameter or FAR_M) / 2)
                    lanes.append((unit, side, half, reach * ("from-centre" in rule.option), FAR_M * bool(rule.target)))
                    heeds.append(heeded & (np.arange(len(heeded)) != unit))
        self.weights = np.array(weights)
        if weights:
            units, sides, self._halves, self._extra, self._unwalled = np.array(lanes).T
            self._units, self._sides, self._heeds = units.astype(int), sides.astype(int), np.array(heeds)
            self._readings, self._limits = np.array(readings), np.array(limits).T
            self._picks, self._seated = np.array(picks).T

    def __call__(self, sketches: Sketches) -> Floats:
        units, lengthwise = self._units, (self._sides < 2)[:, None]
        local = sketches.local[:, units] * _OUTWARD[self._sides].conj()[:, None]
        reach = np.where(lengthwise, *(extent[:, units] for extent in sketches.extents))
        free = np.where(lengthwise, sketches.ahead[:, units], sketches.aside[:, units])
        before = (local.real > 0) & (np.abs(local.imag) < reach + self._halves[:, None])
        met = np.where(before & self._heeds & sketches.firm[:, None], free, FAR_M).min(axis=2)
        depths = np.minimum(np.maximum(met, 0), sketches.walls[:, units, self._sides] + self._unwalled) + self._extra
        options = np.where(self._readings < 0, np.inf, depths[:, self._readings])
        values = np.sort(options, axis=2)[:, np.arange(len(self._picks)), self._picks]
        if self._seated.any():
            sat = (sketches.seated[:, units] & (local.real > 0) & (np.abs(local.imag) < local.real + free + 0.3)).any(2)
            behind = np.where(sat[:, self._readings], options, np.inf).min(axis=2)
            values = np.where((self._seated > 0) & np.isfinite(behind), behind, values)
        misses = shortfall(np.minimum(values, FAR_M), *self._limits) * sketches.firm[:, units[self._readings[:, 0]]]
        return np.asarray(misses @ self.weights)


def _is_cleared(cast: Cast, column: int, rule: Criterion) -> bool:
    opening = cast.units[column].piece.thing.opening
    if rule.measure == "approach":
        return opening is not None and (not rule.option or (opening.swing or "in") in rule.option)
    return bool(cast.solid[column])


def _pairs(cast: Cast, rule: Criterion) -> tuple[Mask, Columns, Columns] | None:
    """Which subjects and targets are different units, and their columns; None if no such pair can change."""
    subjects, targets = cast.find(rule.subject, rule.excluding), cast.find(rule.target, rule.ignoring)
    if "climbable" in rule.option:
        targets = targets[(cast.tops[targets] >= 0.25) & (cast.tops[targets] <= 1.25)]
    apart = subjects[:, None] != targets
    moves = cast.moves[subjects][:, None] | cast.moves[targets]
    return (apart, subjects[:, None], targets) if (apart & moves).any() else None


def _gap(cast: Cast, rule: Criterion) -> Readings | None:
    if not (pairs := _pairs(cast, rule)):
        return None
    apart, one, other = pairs

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        gaps = (sketches.distances if "centres" in rule.option else sketches.gaps)[:, one, other]
        allowed = apart & sketches.firm[:, None, other]
        if "ahead" in rule.option:
            allowed &= sketches.cosines[:, one, other] > AHEAD
        if "facing" in rule.option:
            allowed &= sketches.turn[:, one, other].real < 0.94
        values = np.where(allowed, gaps, np.inf).min(axis=2)
        apply = (values <= (rule.parameter or FAR_M)) & sketches.firm[:, one[:, 0]]
        if "farthest" in rule.option:
            return np.where(apply, values, 0).max(axis=1, keepdims=True), apply.any(axis=1, keepdims=True)
        return values, apply

    return read


def _facing(cast: Cast, rule: Criterion) -> Readings | None:
    if not (pairs := _pairs(cast, rule)):
        return None
    apart, one, other = pairs
    behind = 0.7j * cast.half_depth[one] * ("from-back" in rule.option)

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        offsets = sketches.local[:, one, other] + behind
        angles = np.abs(np.angle(offsets * -1j, deg=True))
        angles = np.minimum(angles, 180 - angles) if "axis" in rule.option else angles
        seen = apart & (np.abs(offsets) <= (rule.parameter or FAR_M)) & sketches.firm[:, one]
        values = np.where(seen, angles, np.inf).min(axis=2)
        values = values.min(axis=1, keepdims=True) if "best" in rule.option else values
        return values, np.isfinite(values)

    return read


def _in_view(cast: Cast, rule: Criterion) -> Readings | None:
    """Only what is behind the viewer; what is hidden is left to the real judge."""
    if not (pairs := _pairs(cast, rule)):
        return None
    apart, one, other = pairs

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        there = apart & sketches.present[:, None, other]
        behind = (sketches.cosines[:, one, other] > BEHIND) & there
        return 1 - behind.sum(axis=2) / np.maximum(there.sum(axis=2), 1), sketches.present[:, one[:, 0]]

    return read


def _diagonals(cast: Cast, rule: Criterion) -> Readings | None:
    if not (pairs := _pairs(cast, rule)):
        return None
    _, screens, seats = pairs
    widths = [(unit.screen or unit.piece).whole.size[0] for unit in (cast.units[column] for column in screens[:, 0])]

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        watching = (sketches.cosines[:, seats, screens] > AHEAD) & sketches.present[:, None, seats]
        main = (watching * cast.half_width[seats]).argmax(axis=2, keepdims=True)
        distances = np.take_along_axis(sketches.distances[:, screens, seats], main, axis=2)[..., 0]
        return distances / (np.array(widths) * WIDESCREEN), watching.any(axis=2) & sketches.present[:, screens[:, 0]]

    return read


def _covered(cast: Cast, rule: Criterion) -> Readings | None:
    if not (pairs := _pairs(cast, rule)):
        return None
    _, windows, things = pairs
    sills = np.array([[cast.units[column].piece.bottom] for column in windows[:, 0]])
    hides = np.clip((cast.tops[things] - sills) / (cast.tops[windows] - sills + 1e-6), 0, 1) * cast.solid[things]
    half = cast.half_width[windows] + 1e-6

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        widest = 2 * np.minimum(half, sketches.extents[0][:, windows, things])
        across = np.clip(-sketches.aside[:, windows, things], 0, widest) / (2 * half)
        shares = (across * hides * (sketches.ahead[:, windows, things] < (rule.parameter or 0))).sum(axis=2)
        return shares, shares > 0

    return read


def _wall_gap(cast: Cast, rule: Criterion) -> Readings | None:
    if not len(subjects := cast.find(rule.subject, rule.excluding)):
        return None
    return lambda sketches: (sketches.walls[:, subjects].min(axis=2), sketches.present[:, subjects])


def _triangle(cast: Cast, rule: Criterion) -> Readings | None:
    corners = [int(found[0]) for kind in rule.subject if len(found := cast.find([kind]))]
    if len(set(corners)) < max(len(rule.subject), 2) or "cuts" in rule.option or not cast.moves[corners].any():
        return None
    one, other = np.array(list(combinations(corners, 2))).T

    def read(sketches: Sketches) -> tuple[Floats, Mask]:
        fronts = sketches.centres + 1j * sketches.axes * cast.half_depth
        legs = np.abs(fronts[:, one] - fronts[:, other])
        legs = legs.sum(axis=1, keepdims=True) if "sum" in rule.option else legs
        return legs, legs < FAR_M

    return read


_MEASURES = {
    "gap": _gap,
    "facing": _facing,
    "in-view": _in_view,
    "diagonals": _diagonals,
    "covered": _covered,
    "triangle": _triangle,
    "wall-gap": _wall_gap,
}
