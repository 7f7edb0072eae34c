"""Holds a finished room to the hard limits, from its own boxes and not from the search's arrays."""

from collections.abc import Collection

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.rooms.floorspace import Floorspace
from roomwise.rooms.roles import Piece
from roomwise.rooms.scene import Scene
from roomwise.tools.layout.inventory import Inventory
from roomwise.tools.layout.site import TOUCH_M, Site
from roomwise.tools.layout.walk import Walk, goal


def walk(inventory: Inventory, site: Site, width: float) -> Walk:
    """With the things that stay for goals: by their fronts if those can be reached, or else by any side."""
    tucked = inventory.space.tucked
    used = [u for u in inventory.units if u.stays and u.piece in site.obstacles and u.piece.mount == "floor"]
    goals = {
        unit.piece: [
            goal(unit.piece.whole, fronted, _seats(tucked, unit.piece, site.obstacles))
            for fronted in (unit.grouping.fronted and unit.piece.turned, False)
        ]
        for unit in used
        if tucked.get(unit.piece) not in site.obstacles and not unit.is_a("building-part")
    }
    return Walk(site, width, goals)


def _seats(tucked: dict[Piece, Piece], table: Piece, among: Collection[Piece]) -> list[BaseGeometry]:
    return [seat.whole.footprint for seat, at in tucked.items() if at is table and seat in among]


def is_valid(scene: Scene, inventory: Inventory, site: Site, route: Walk) -> bool:
    space = Floorspace.of(scene)
    pieces = {piece.thing.id: piece for piece in space.pieces}
    units = [unit for unit in inventory.movers if unit.piece.thing.id in pieces]
    moved = [pieces[piece.thing.id] for unit in units for piece in unit.pieces]
    if not all(site.allows(np.array([p.whole.footprint]), p.bottom, p.top)[0] for p in moved):
        return False
    standing = [pieces[unit.piece.thing.id] for unit in units]
    shapes = [piece.whole.footprint for piece in standing]
    cores = shapely.buffer(shapes, -TOUCH_M, join_style="mitre")
    for one, other in zip(*np.nonzero(np.triu(shapely.intersects(cores[:, None], cores), 1)), strict=True):
        if not (standing[one].tucks_under(standing[other]) or standing[other].tucks_under(standing[one])):
            return False
    goals = [
        goal(
            p.whole, unit.grouping.fronted and unit.frame.yaw == unit.piece.whole.yaw, _seats(space.tucked, p, standing)
        )
        for unit, p in zip(units, standing, strict=True)
        if not (p in space.tucked or _is_at_a_table(p, space))
    ]
    region = route.region([route.grown(shapes)])
    return bool(route.reaches(region, goals).all()) and not route.doors_missed(region) + route.fixed_missed(region)


def _is_at_a_table(seat: Piece, space: Floorspace) -> bool:
    """The rules' own test goes by the solid part of a box, which for an L-shaped desk is far from its chair."""
    tables = (piece for piece in space.obstacles if seat.is_a("seating") and seat.tucks_under(piece))
    return any(seat.whole.footprint.distance(table.whole.footprint) < 0.05 for table in tables)
