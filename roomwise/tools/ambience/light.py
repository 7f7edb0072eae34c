"""Estimates of lamplight and daylight. They rest on typical fittings, and are no substitute for a light meter."""

import math
from itertools import product

from roomwise.ontology.terms import Criterion
from roomwise.rooms.geometry import Box
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.ambience.inventory import NO_SIZE, doubt, guessed_counts
from roomwise.tools.measures import Reading, Readings, Unknown, measure, subjects

_UTILISATION = 0.5  # the lumen method's usual share of lamp output that reaches table height in a home
_ESTIMATE = "half of the lamps' light reaching table height"
_LAP_M = 0.7  # where a book is held
_NEAREST_M = 0.35  # closer than this, a lamp is no point source
_NO_LAMPS = Unknown("the lamps")


@measure("rules", "lx")
def general_light(scene: Scene, criterion: Criterion) -> Readings:
    if criterion.target and not scene.of(*criterion.target):
        return
    lights = scene.of("lighting")
    if not lights:
        yield doubt(scene, scene.ontology.kinds["lighting"]) or Reading(0.0)
    elif not scene.area:
        yield NO_SIZE
    else:
        lux = _UTILISATION * sum(light.lumens for light in lights) / scene.area
        yield _unless_more(scene, criterion, Reading(lux, lights, assumptions=_guesses(lights)))


@measure("rules", "lx")
def task_light(scene: Scene, criterion: Criterion) -> Readings:
    """The light at the brightest spot of the best-lit subject: each lamp by the inverse-square law, plus spill."""
    places = [(thing, thing.box) for thing in subjects(scene, criterion) if thing.box]
    lights = scene.of("lighting")
    if places and not lights:
        yield doubt(scene, scene.ontology.kinds["lighting"]) or Reading(0.0, [places[0][0]])
    elif places and scene.area and all(light.box for light in lights):
        direct, best = max(((_direct(scene, thing, box, lights), thing) for thing, box in places), key=lambda f: f[0])
        # Half of the general light has come off the walls and ceiling; the other half is the direct light itself.
        lux = direct + _UTILISATION * sum(light.lumens for light in lights) / scene.area / 2
        yield _unless_more(scene, criterion, Reading(lux, [best], assumptions=_guesses(lights)))


@measure("rules", "K")
def light_colour(scene: Scene, criterion: Criterion) -> Readings:
    lights = scene.of("lighting")
    known = [(light, light.item.kelvin) for light in lights if light.item and light.item.kelvin]
    if known:
        outputs = [light.lumens or 1.0 for light, _ in known]
        kelvin = sum(output * own for output, (_, own) in zip(outputs, known, strict=True)) / sum(outputs)
        yield Reading(round(kelvin, -1), [light for light, _ in known])
    else:
        yield Unknown("the colour of the bulbs") if lights else _NO_LAMPS


@measure("rules", "share")
def glazing(scene: Scene, criterion: Criterion) -> Readings:
    if "habitable" in criterion.option and scene.type and not scene.type.habitable:
        return
    glazed = [t for t in scene.things.values() if t.is_a("window") or (t.opening and t.opening.glazed)]
    window = scene.ontology.kinds["window"]
    if not glazed:
        yield doubt(scene, window) or Reading(0.0)
    elif not scene.area:
        yield NO_SIZE
    else:
        typical = (window.width or 1.2) * (window.height or 1.2)
        area = sum(thing.size[0] * thing.size[2] if thing.size else typical for thing in glazed)
        guessed = ["a typical size for the windows"] * any(thing.assumed & {"width", "height"} for thing in glazed)
        yield Reading(area / scene.area, glazed, assumptions=guessed + guessed_counts(glazed))


def _guesses(lights: list[Thing]) -> list[str]:
    typical = any(light.item and light.item.lumens is None for light in lights)
    return ["typical bulbs in the lamps"] * typical + [_ESTIMATE, *guessed_counts(lights)]


def _unless_more(scene: Scene, criterion: Criterion, reading: Reading) -> Reading | Unknown:
    """Too little light is no finding while the main light may simply have gone unmentioned."""
    unmentioned = not scene.of("ceiling-light") and doubt(scene, scene.ontology.kinds["ceiling-light"])
    return Unknown("the ceiling light") if unmentioned and reading.value < (criterion.min or 0) else reading


def _direct(scene: Scene, subject: Thing, box: Box, lights: list[Thing]) -> float:
    height = scene.bottom + _LAP_M if subject.is_a("seating", "bed") else box.top
    spots = (box.point(x * box.size[0], y * box.size[1]) for x, y in product((-0.35, 0, 0.35), repeat=2))
    return max(sum(_cast(light, light.box, (*spot, height)) for light in lights if light.box) for spot in spots)


def _cast(light: Thing, box: Box, spot: tuple[float, float, float]) -> float:
    """Lux on a level surface. A lamp that is aimed puts its light into half the solid angle of a shaded one."""
    bulb = (*box.xy, box.bottom if light.is_a("ceiling-light") else box.top)
    distance = max(math.dist(bulb, spot), _NEAREST_M)
    candela = light.lumens / (math.pi if light.is_a("desk-lamp", "spotlight") else 2 * math.pi)
    return candela * max(bulb[2] - spot[2], 0) / distance**3
