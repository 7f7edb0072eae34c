"""A room's colours, measured. docs/qualities.md lists each measure's options and words."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from roomwise import wording
from roomwise.ontology.terms import Criterion
from roomwise.rooms import colour
from roomwise.rooms.scene import Scene
from roomwise.tools.colour import perception, wheel
from roomwise.tools.colour.surfaces import Surface, ceiling, surfaces
from roomwise.tools.findings import swatch
from roomwise.tools.measures import Reading, Readings, Unknown, measure

_UNKNOWN = Unknown("the colours")
_ENOUGH_M2 = 3.0  # about a sofa: one cushion's colour says nothing of the room
_LARGEST = 40  # surfaces; the rest are specks, and pairs grow as the square
_CLASHING_M2 = 0.6  # anything smaller, such as a cushion, is a dash of contrast
_BESIDE_M = 0.5
_SAME_COLOUR = 18.0
_FACTORS: dict[str, Callable[[str], float]] = {
    "heat": perception.heat,
    "weight": perception.weight,
    "activity": perception.activity,
}


def scheme(scene: Scene) -> str | None:
    """The scheme of the five most voluminous objects, such as "analogous"; None without two known colours."""
    biggest = _biggest(scene)
    return wheel.scheme_of(_hues(biggest)) if len(biggest) > 1 else None


@measure("harmony", "deg")
def hue_span(scene: Scene, criterion: Criterion) -> Readings:
    biggest = _biggest(scene)
    if len(biggest) < 2:
        yield _UNKNOWN
        return
    hues = _hues(biggest)
    words = {"scheme": wording.a(f"{wheel.scheme_of(hues)} scheme"), "colours": _colours(biggest)}
    yield _reading(wheel.span(hues), biggest, words)


@measure("harmony", "deg")
def template_misfit(scene: Scene, criterion: Criterion) -> Readings:
    known = _palette(scene, least=2)
    hued = [surface for surface in known if colour.hue(surface.hex) is not None]
    if not known:
        yield _UNKNOWN
    elif len(hued) > 1:
        template, misfit = wheel.best_template(_hues(hued), [s.area * colour.hsv(s.hex).saturation for s in hued])
        yield _reading(misfit, hued, {"shape": template.shape, "template": template.name})


@measure("harmony", None)
def colour_harmony(scene: Scene, criterion: Criterion) -> Readings:
    pairs = [(a, b) for a, b in combinations(_palette(scene, least=2), 2) if _meet(a, b)]
    if not pairs:
        yield _UNKNOWN
        return
    value = perception.harmony((a.hex, b.hex, math.sqrt(a.area * b.area)) for a, b in pairs)
    distinct = [(a, b) for a, b in pairs if a.name != b.name] or pairs
    ranked = sorted(
        distinct, key=lambda p: perception.pair_harmony(p[0].hex, p[1].hex) * math.sqrt(p[0].area * p[1].area)
    )
    named = ranked[0] if value < (criterion.min or 0) else ranked[-1]
    yield _reading(value, _palette(scene), {"pair": _named(named)}, named)


@measure("harmony", "deg")
def hue_clash(scene: Scene, criterion: Criterion) -> Readings:
    known = _palette(scene, least=2)
    accents = [surface for surface in known if _is_accent(surface) and surface.area >= _CLASHING_M2]
    pairs = [(wheel.apart(*_hues(pair)), pair) for pair in combinations(accents, 2)]
    if not known:
        yield _UNKNOWN
    elif pairs:
        angle, pair = max(pairs, key=lambda found: found[0])
        yield _reading(angle, pair, {"pair": f"the {pair[0].phrase} and {pair[1].phrase}"})
    else:
        yield _reading(0.0, known, {}, ())


@measure("harmony", None)
def colour_feel(scene: Scene, criterion: Criterion) -> Readings:
    known = _palette(scene)
    factor = next((_FACTORS[option] for option in criterion.option if option in _FACTORS), perception.heat)
    if not known:
        yield _UNKNOWN
    elif chosen := [surface for surface in known if "accents" not in criterion.option or _is_accent(surface)]:
        yield _partial(scene, _mean(chosen, factor, criterion), "the known colours standing for the whole room")


@measure("harmony", "share")
def reflectance(scene: Scene, criterion: Criterion) -> Readings:
    parts = _parts(scene, criterion)
    enough = parts and (criterion.option or _mostly_known(scene))
    yield _mean(parts, colour.reflectance, criterion) if enough else _UNKNOWN


@measure("harmony", "share")
def reflectance_gap(scene: Scene, criterion: Criterion) -> Readings:
    parts = _parts(scene, criterion)
    large = [part for part in parts if part.area >= 1.0]
    if len(large) < 2:
        yield _UNKNOWN
        return
    darkest, *_, lightest = sorted(large, key=lambda part: colour.reflectance(part.hex))
    gap = colour.reflectance(lightest.hex) - colour.reflectance(darkest.hex)
    yield _reading(gap, (lightest, darkest), {"pair": _named((lightest, darkest))})


@measure("harmony", "share")
def vivid_share(scene: Scene, criterion: Criterion) -> Readings:
    known = _palette(scene)
    if not known:
        yield _UNKNOWN
        return
    vivid = [s for s in known if _is_accent(s) and colour.lch(s.hex).chroma >= (criterion.parameter or 0)]
    # Against the whole room: a red sofa isn't all of it just because nothing else has a known colour.
    share = sum(s.area for s in vivid) / sum(s.area for s in surfaces(scene))
    reading = _reading(share, known, {"vivid": _named(vivid[:3]) or "nothing"}, vivid[:3])
    yield _partial(scene, reading, "neutral colours wherever none was given")


@measure("harmony", None)
def accent_count(scene: Scene, criterion: Criterion) -> Readings:
    known = _palette(scene, least=2)
    accents = [group[0] for group in _groups([surface for surface in known if _is_accent(surface)])]
    found = wording.counted(len(accents), "accent colour") + (f" ({_colours(accents)})" if accents else "")
    yield _reading(len(accents), known, {"found": found}, accents) if known else _UNKNOWN


@measure("harmony", "share")
def colour_proportions(scene: Scene, criterion: Criterion) -> Readings:
    """The share of the surface that would have to change colour to give 60-30-10."""
    known = _palette(scene, least=4)
    if not any(surface.of == "walls" and not surface.thing for surface in known):
        if not _palette(scene):
            yield _UNKNOWN
        return
    groups = _groups(known)
    main, second, *_ = [sum(s.area for s in group) / sum(s.area for s in known) for group in groups] + [0.0]
    off = (abs(main - 0.6) + abs(second - 0.3) + abs(0.9 - main - second)) / 2
    shares = [f"{share:.0%} {group[0].name}" for share, group in zip((main, second), groups, strict=False)]
    rest = [f"{1 - round(main, 2) - round(second, 2):.0%} other colours"] if len(groups) > 2 else []
    yield _reading(off, known, {"shares": wording.listing(shares + rest)}, ())


def _palette(scene: Scene, least: int = 1) -> list[Surface]:
    """The surfaces of known colour, or none if they are too few to speak for the room."""
    known = [surface for surface in surfaces(scene) if surface.hex][:_LARGEST]
    return known if len(known) >= least and sum(surface.area for surface in known) >= _ENOUGH_M2 else []


def _mostly_known(scene: Scene) -> bool:
    return sum(s.area for s in _palette(scene)) >= 0.4 * sum(s.area for s in surfaces(scene))


def _partial(scene: Scene, reading: Reading, assumption: str) -> Reading:
    return reading if _mostly_known(scene) else replace(reading, assumptions=[*reading.assumptions, assumption])


def _biggest(scene: Scene) -> list[Surface]:
    """The five most voluminous objects of known colour. The walls and floor join in if there aren't two."""
    known = [surface for surface in surfaces(scene) if surface.hex]
    objects = sorted((s for s in known if s.thing), key=lambda s: -s.thing.volume if s.thing else 0)
    return objects[:5] if len(objects) > 1 else known


def _parts(scene: Scene, criterion: Criterion) -> list[Surface]:
    if not criterion.option:
        return _palette(scene)
    known = [surface for surface in (*surfaces(scene), ceiling(scene)) if surface.hex]
    return [
        s for s in known if (s.of if not s.thing else s.thing.is_a("furniture") and "furniture") in criterion.option
    ]


def _is_accent(surface: Surface) -> bool:
    """Whether it reads as a colour in its own right. Decorators count wood, browns and beiges as neutrals."""
    return colour.lch(surface.hex).chroma >= 20 and not (
        colour.basic_name(surface.hex) in ("brown", "beige")
        or (surface.material and surface.material.natural and surface.material.label in surface.name)
    )


def _meet(one: Surface, other: Surface) -> bool:
    """Everything is seen against the walls and floor, and things with no position may be anywhere."""
    a, b = (surface.thing.box if surface.thing else None for surface in (one, other))
    return not (a and b) or a.gap(b) <= _BESIDE_M


def _groups(known: Sequence[Surface]) -> list[list[Surface]]:
    """Surfaces that read as one colour, the most widespread group first."""
    groups: list[list[Surface]] = []
    for surface in known:
        alike = (
            g for g in groups if g[0].name == surface.name or colour.difference(g[0].hex, surface.hex) < _SAME_COLOUR
        )
        if group := next(alike, None):
            group.append(surface)
        else:
            groups.append([surface])
    return sorted(groups, key=lambda group: -sum(surface.area for surface in group))


def _mean(parts: Sequence[Surface], factor: Callable[[str], float], criterion: Criterion) -> Reading:
    """The mean by area, with the surfaces that do most to put it on its side of the criterion's limit."""
    value = sum(factor(part.hex) * part.area for part in parts) / sum(part.area for part in parts)
    over = criterion.max is not None and value > criterion.max
    limit = (criterion.max if over or criterion.min is None else criterion.min) or 0.0
    pulls = [((factor(part.hex) - limit) * part.area * (1 if value >= limit else -1), part) for part in parts]
    leaders = [part for pull, part in sorted(pulls, key=lambda found: -found[0])[:2] if pull >= 0]
    return _reading(value, parts, {"leaders": _named(leaders)}, leaders)


def _hues(known: Sequence[Surface]) -> list[float]:
    return [angle for surface in known if (angle := colour.hue(surface.hex)) is not None]


def _named(known: Sequence[Surface]) -> str:
    return wording.listing(dict.fromkeys(f"the {surface.phrase}" for surface in known))


def _colours(known: Sequence[Surface]) -> str:
    return wording.listing(dict.fromkeys(surface.name for surface in known))


def _reading(
    value: float, known: Sequence[Surface], words: dict[str, str], named: Sequence[Surface] | None = None
) -> Reading:
    """A reading taken on `known`, which points at the objects in `named` (at all of them, by default)."""
    total = sum(surface.area for surface in known)
    return Reading(
        value,
        things=[surface.thing for surface in (known if named is None else named) if surface.thing],
        words=words,
        palette=[swatch(s.hex, s.name, s.of, round(s.area / total, 3)) for s in known[:8]],
        assumptions=list(dict.fromkeys(assumption for surface in known for assumption in surface.assumptions)),
    )
