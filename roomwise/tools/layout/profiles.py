"""Who a room is laid out for, as ttl/profiles.ttl gives it, and where that puts its zones."""

from collections.abc import Sequence

import shapely

from roomwise import wording
from roomwise.errors import BadInput
from roomwise.ontology import Ontology
from roomwise.ontology.lexicon import key
from roomwise.ontology.terms import Node, Term
from roomwise.rooms.boxes import xy
from roomwise.rooms.doors import Aperture, entrance
from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.scene import Scene, Thing
from roomwise.tools.layout import brief
from roomwise.tools.spatial.zones import Zone


class Need(Node):
    items: str
    unless: tuple[str, ...] = ()  # kinds that serve as well


class Plot(Node):
    """A zone's place, in shares of the room: `near` to `far` from the door's wall, and `start` to `end` along it."""

    zone: str
    near: float
    far: float
    start: float
    end: float
    most: int = 99  # more pieces than this would be jumbled in it, and are better in rows


class Profile(Term):
    """`label` completes "a layout for …". `needs` and `plot` hold only in a room of one of its types."""

    quality: str
    room_type: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    plot: tuple[Plot, ...] = ()

    def plans(self, scene: Scene) -> bool:
        return bool(scene.type and scene.type.is_a(*self.room_type))


def profile_called(name: str, ontology: Ontology) -> Profile:
    profiles = ontology.terms(Profile)
    for profile in profiles.values():
        if key(name) in map(key, (profile.id, profile.quality, profile.label, *profile.synonyms)):
            return profile
    raise BadInput(f"There is no profile '{name[:40]}'. Choose from {wording.listing(profiles, 'or')}.")


def zonings(scene: Scene, profile: Profile | None, things: Sequence[Thing]) -> list[tuple[brief.Zone, ...]]:
    """The plots that the things need, measured from the door's corner along either wall."""
    space = Floorspace.of(scene)
    if not (profile and profile.plot and profile.plans(scene) and (ways_in := entrance(space))):
        return [()]
    corner, inward, along = _frame(space.floor, ways_in[0])
    zones = scene.ontology.terms(Zone)

    def laid(plot: Plot, deep: complex, wide: complex) -> brief.Zone:
        shares = ((plot.near, plot.start), (plot.far, plot.start), (plot.far, plot.end), (plot.near, plot.end))
        outline = tuple(xy(corner + deep * u + wide * v) for u, v in shares)
        return brief.Zone(zones[plot.zone].label, outline, zones[plot.zone].kind)

    counts = {id: sum(thing.is_a(*zone.kind) for thing in things) for id, zone in zones.items()}
    used = [plot for plot in profile.plot if 0 < counts.get(plot.zone, 0) <= plot.most]
    return [tuple(laid(plot, *axes) for plot in used) for axes in ((inward, along), (along, inward))]


def _frame(floor: shapely.Polygon, door: Aperture) -> tuple[complex, complex, complex]:
    """The corner of the room's bounds that is nearest the door, and the sides that run from it: in, then along."""
    points = (shapely.get_coordinates(floor) @ (1, 1j) - door.middle) / door.inward
    near, far = sorted((points.imag.min(), points.imag.max()), key=abs)
    corner = door.middle + complex(points.real.min(), near) * door.inward
    return corner, (points.real.max() - points.real.min()) * door.inward, (far - near) * 1j * door.inward
