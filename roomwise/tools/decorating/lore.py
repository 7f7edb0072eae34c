"""A decorator's conventions, as ttl/decorating/ gives them."""

from dataclasses import dataclass
from functools import lru_cache
from math import exp

from roomwise.ontology import Ontology
from roomwise.ontology.terms import Colour, Kind, Material, Term
from roomwise.rooms import colour
from roomwise.tools.findings import Swatch, swatch

SOURCE = "Decorators' pairings (a model-written convention), with the colour harmony models of Ou et al. 2006 and 2018"

_ALIKE = 8.0  # the colour difference at which a shade has lost most of another's pairings
_PARTNER = 0.7  # a partner's worth beside a classic's


class Pairing(Term):
    colour: tuple[str, ...]
    classic: tuple[str, ...] = ()
    partner: tuple[str, ...] = ()


class Use(Term):
    """Somewhere that colour goes: the walls, upholstery, a rug."""

    kind: tuple[str, ...] = ()
    colour: tuple[str, ...] = ()
    material: tuple[str, ...] = ()  # offered as colours are, such as oak
    made: tuple[str, ...] = ()  # materials
    beside: tuple[str, ...] = ()  # kinds
    instead: tuple[str, ...] = ()  # kinds
    field: str | None = None  # of the room, for a part of its shell
    finish: str | None = None  # a sentence on the sort of paint
    painted: bool = False  # painted or laid, which a tenant can't do
    lies: bool = False  # on the furniture, which then matters more than the walls
    cost: int | None = None
    lightness: float = 0.0  # as a mood's


class Mood(Term):
    quality: tuple[str, ...] = ()
    room_type: tuple[str, ...] = ()
    colour: tuple[str, ...] = ()
    heat: float = 0.0
    lightness: float = 0.0
    chroma: float = 0.0


@dataclass(frozen=True)
class Shade:
    """A colour or a wood, and what has it, if anything does."""

    name: str
    hex: str
    of: str = ""
    weight: float = 1.0

    assumptions: tuple[str, ...] = ()

    @property
    def phrase(self) -> str:
        if not self.of:
            return self.name
        return f"the {self.of}" if self.name.lower() in self.of.lower() else f"the {self.name} {self.of}"

    @property
    def coded(self) -> str:
        return self.name if self.name == self.hex else f"{self.name} ({self.hex})"

    def swatch(self, of: str = "", share: float | None = None) -> Swatch:
        return swatch(self.hex, self.name, of or self.of or self.name, share)


def shades(*terms: Colour | Material) -> list[Shade]:
    return [Shade(term.label, term.hex) for term in terms if term.hex]


def stock(use: Use, ontology: Ontology) -> list[Shade]:
    return shades(*(ontology.colours[id] for id in use.colour), *(ontology.materials[id] for id in use.material))


def use_of(kind: Kind | None, ontology: Ontology) -> Use:
    """That of the kind's nearest ancestor that has one."""
    uses = ontology.terms(Use)
    found = (use for id in (kind.lineage if kind else ()) for use in uses.values() if id in use.kind)
    return next(found, uses["anything"])


def convention(one: str, other: str, ontology: Ontology) -> float:
    """From 0 to 1: how usual it is to put the first colour with the second."""
    there, back = _listed(one, other, ontology), _listed(other, one, ontology)
    return max(0.8 * there + 0.2 * back, 0.5 * back)


@lru_cache(maxsize=10_000)
def versatility(code: str, ontology: Ontology) -> float:
    """From 0 to 1: how much a colour goes with."""
    bases = [ontology.colours[pairing.colour[0]].hex for pairing in ontology.terms(Pairing).values()]
    return sum(_listed(code, base, ontology) for base in bases) / len(bases)


@lru_cache(maxsize=50_000)
def _listed(code: str, beside: str, ontology: Ontology) -> float:
    pairing = _pairing(beside, ontology)
    return max(
        (
            worth * exp(-((colour.difference(code, ontology.colours[id].hex) / _ALIKE) ** 2))
            for ids, worth in ((pairing.classic, 1.0), (pairing.partner, _PARTNER))
            for id in ids
        ),
        default=0.0,
    )


@lru_cache(maxsize=10_000)
def _pairing(code: str, ontology: Ontology) -> Pairing:
    return min(
        ontology.terms(Pairing).values(),
        key=lambda pairing: min(colour.difference(code, ontology.colours[id].hex) for id in pairing.colour),
    )
