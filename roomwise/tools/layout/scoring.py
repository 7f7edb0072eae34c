"""The criteria that a layout answers to, and its score by the same measures that judge any room."""

from collections.abc import Mapping

from roomwise.ontology.terms import Criterion
from roomwise.rooms.scene import Scene
from roomwise.tools import criteria
from roomwise.tools.findings import Context
from roomwise.tools.layout.walk import ROUTE_M
from roomwise.tools.measures import is_spatial
from roomwise.tools.registry import known
from roomwise.tools.trial import shortfall

BASE = "well-arranged"
HALF = 10.0  # the weighted shortfall at which the score is a half
_BY_SEVERITY = {"minor": 0.5, "moderate": 2.0, "serious": 4.0}


def weights(scene: Scene, profile: str | None = None) -> dict[Criterion, float]:
    """Every general rule of space, at its weight in a well-arranged room or by its severity; and the profile's own."""
    ontology = scene.ontology
    found = {rule: _BY_SEVERITY[rule.severity] for rule in ontology.criteria.values() if rule.general}
    found |= ontology.weights(ontology.qualities[BASE])
    found = {rule: weight for rule, weight in found.items() if is_spatial(rule)}
    for rule, weight in _own(scene, profile).items():
        found[rule] = found.get(rule, 0.0) + weight
    return {r: w for r, w in found.items() if not r.room_type or (scene.type and scene.type.is_a(*r.room_type))}


def _own(scene: Scene, profile: str | None) -> dict[Criterion, float]:
    return scene.ontology.weights(known(scene.ontology.qualities, profile, "profile")) if profile else {}


def route_width(scene: Scene, profile: str | None) -> float:
    """The hard limit: wider for a profile that has a route rule of its own."""
    common = scene.ontology.weights(scene.ontology.qualities[BASE])
    rules = (rule for rule in _own(scene, profile) if rule.measure == "route-width" and rule not in common)
    return max([ROUTE_M, *(rule.min or 0.0 for rule in rules)])


def loss(context: Context, weights: Mapping[Criterion, float]) -> float:
    return sum(weight * shortfall(criteria.check(context, rule)) for rule, weight in weights.items())


def score_of(loss: float) -> float:
    return round(HALF / (HALF + loss), 4)


def score(context: Context, profile: str | None = None) -> float:
    """1 if every rule is met, falling towards 0. The room as it stands can be scored as its layouts are."""
    return score_of(loss(context, weights(context.scene, profile)))
