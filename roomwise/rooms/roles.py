"""What a box stands for: a bare "table" with chairs round it is a dining table, and a deep sofa is L-shaped."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely

from roomwise import wording
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Term
from roomwise.rooms.geometry import Box, steady
from roomwise.rooms.scene import Scene, Thing

NEIGHBOUR_M = 0.5


class Role(Term):
    """A reading of a box that fits every condition given. Of several that fit, the lowest rank wins."""

    of: tuple[str, ...]
    rank: int = 0
    becomes: str | None = None  # applies to the very kinds in `of`, and not to their subkinds
    arm: float | None = None  # L-shaped: only a strip this deep along the back is surely solid
    core: float | None = None  # only this share of the width and depth is solid, as with a plant
    airy: bool = False  # the box may be mostly air, in no known shape
    room_type: tuple[str, ...] = ()
    min_height: float = 0.0
    max_height: float = float("inf")
    min_side: float = 0.0  # the footprint's shorter side
    max_length: float = float("inf")  # its longer one
    near: tuple[str, ...] = ()
    count: int = 1
    within: float = NEIGHBOUR_M


class Nesting(Term):
    """Kinds whose boxes overlap by design."""

    inner: tuple[str, ...]
    outer: tuple[str, ...]
    proud: float = float("inf")  # how far the inner one may rise above the outer


@lru_cache(maxsize=2048)
def _roles(ontology: Ontology, lineage: tuple[str, ...]) -> list[Role]:
    roles = sorted(ontology.terms(Role).values(), key=lambda role: role.rank)
    return [role for role in roles if not set(role.of).isdisjoint(lineage[:1] if role.becomes else lineage)]


@lru_cache(maxsize=2048)
def _nestings(ontology: Ontology, lineage: frozenset[str]) -> list[Nesting]:
    return [nest for nest in ontology.terms(Nesting).values() if not lineage.isdisjoint(nest.inner)]


class Piece:
    """A thing whose place is known, in the role that it plays. `box` is the part of it that is surely solid."""

    def __init__(self, thing: Thing, box: Box, scene: Scene) -> None:
        self.thing, self.kind, self.box = thing, thing.kind, box
        self.bottom, self.top = steady(box.bottom - scene.bottom), steady(box.top - scene.bottom)
        self.guess: str | None = None
        roles = _roles(scene.ontology, thing.kind.lineage if thing.kind else ())
        fitting = [role for role in roles if _fits(role, thing, box, scene)]
        if kind := next((scene.ontology.kinds[r.becomes] for r in fitting if r.becomes in scene.ontology.kinds), None):
            self.kind, self.guess = kind, f"that the {thing.name} is {wording.a(kind.label)}"
        self.lineage = frozenset(self.kind.lineage if self.kind else ())
        self._nestings = _nestings(scene.ontology, self.lineage)
        self.mount = self.kind.mount if self.kind else "floor"
        self.turned = not thing.item or (thing.item.yaw is not None and thing.item.basis_of("yaw") != "assumed")
        self.shape = next((role for role in fitting if role.arm or role.core), None)
        if self.shape:
            self.box = _solid(box, self.shape)
        self.whole = box
        self.airy = any(role.airy for role in fitting)

    def is_a(self, *kinds: str) -> bool:
        return not self.lineage.isdisjoint(kinds)

    def tucks_under(self, other: "Piece") -> bool:
        """A bare "table" might be any sort of table, so it takes whatever one of them would."""
        if not self.kind or not other.thing.kind:
            return False
        seat = self.is_a("chair", "stool", "bench") and not self.is_a("armchair")
        return other.is_a(*self.kind.tucks_under) or (seat and other.thing.kind.id == "table" and other.top > 0.6)

    def nests_in(self, other: "Piece") -> bool:
        fits = (other.is_a(*nest.outer) and self.top - other.top <= nest.proud for nest in self._nestings)
        return self.tucks_under(other) or any(fits)

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """What its footprint rests on, besides facts."""
        width, depth, _ = self.whole.size
        typical = self.thing.assumed & ({"width"} if self.thing.opening else {"width", "depth"})
        return (
            *([f"a typical size for the {self.thing.name}"] if typical else []),
            *([self.fill_doubt] if self.airy else []),
            *([self.turn_doubt] if not self.turned and abs(width - depth) > 0.1 else []),
        )

    @property
    def fill_doubt(self) -> str:
        return f"that the {self.thing.name} {wording.be(self.thing.name)} solid down to the floor"

    @property
    def turn_doubt(self) -> str:
        return f"which way the {self.thing.name} {'face' if wording.is_plural(self.thing.name) else 'faces'}"


def _fits(role: Role, thing: Thing, box: Box, scene: Scene) -> bool:
    short, long = sorted(box.size[:2])
    if not (role.min_height <= box.size[2] <= role.max_height and short >= role.min_side and long <= role.max_length):
        return False
    if role.room_type and not (scene.type and scene.type.is_a(*role.room_type)):
        return False
    if not role.near:
        return True
    others: Sequence[Thing] = scene.memo(("of", role.near), lambda: scene.of(*role.near))
    gaps = shapely.distance(
        box.footprint, [other.box.footprint for other in others if other.box and other is not thing]
    )
    return bool((gaps.round(4) <= role.within).sum() >= role.count)


def _solid(box: Box, role: Role) -> Box:
    width, depth, height = box.size
    if role.arm:
        return Box((*box.point(0, (role.arm - depth) / 2), box.center[2]), (width, role.arm, height), box.yaw)
    share = role.core or 1.0
    return Box(box.center, (width * share, depth * share, height), box.yaw)
