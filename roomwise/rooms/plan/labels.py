"""Names on the objects that have room for them, and numbers on the rest."""

import math
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

import shapely
from shapely.geometry.base import BaseGeometry

from roomwise.rooms.geometry import Box, Vec2, heading, turn
from roomwise.rooms.plan.furniture import Piece, is_dashed, size_text
from roomwise.rooms.plan.svg import INK, MUTED, PAPER, add, is_dark, mix, outline, polyline
from roomwise.rooms.plan.symbols import name_field, symbol_of, toned
from roomwise.rooms.plan.view import Line, View, write
from roomwise.units import Units

BADGE_PX = 7.5
# Where a label may sit, best first, as shares of the slack to the right and to the front.
_SPOTS = sorted(product((0, -0.5, 0.5, -0.9, 0.9), (0, 0.5, -0.5, 0.9, -0.9)), key=lambda spot: math.hypot(*spot))
_OCTAGON = [heading(angle) for angle in range(0, 360, 45)]
_MOST_ABOVE = 40  # keeps a heap of objects from taking quadratic time
_SIZED_M2 = 0.4  # smaller things are only named


def draw_labels(parent: Element, pieces: list[Piece], view: View, units: Units) -> dict[str, int]:
    """Labels pieces that are given lowest first. Returns the key: things with the same name share a number."""
    footprints = [piece.box.footprint for piece in pieces]
    tree = shapely.STRtree(footprints)
    unnamed = []
    for index, piece in reversed(list(enumerate(pieces))):
        own = footprints[index]
        above = sorted(i for i in tree.query(own).tolist() if i > index)[-_MOST_ABOVE:]
        hiding = [footprints[i] for i in above if not pieces[i].overhead or footprints[i].area < own.area / 2]
        visible = own.difference(shapely.union_all(hiding)) if hiding else own
        shapely.prepare(visible)
        if not _name(parent, piece, visible, view, units):
            unnamed.append((piece, visible))
    key = {name: number for number, name in enumerate(sorted({piece.thing.name for piece, _ in unnamed}), 1)}
    for piece, visible in unnamed:
        _number(parent, piece, visible, key[piece.thing.name], view)
    return key


def _wordings(piece: Piece, units: Units) -> Iterator[list[Line]]:
    name = piece.thing.name
    if not is_dashed(piece.thing) and piece.box.footprint.area > _SIZED_M2:
        yield [(name, 12), (size_text(piece.thing, units), 9.5)]
    yield [(name, 11)]
    if spaces := [i for i, letter in enumerate(name) if letter == " "]:
        cut = min(spaces, key=lambda i: abs(i - len(name) / 2))
        yield [(name[:cut], 10), (name[cut + 1 :], 10)]
    yield [(name, 9.5)]


def _name(parent: Element, piece: Piece, visible: BaseGeometry, view: View, units: Units) -> bool:
    thing, field = piece.thing, name_field(symbol_of(piece.thing.kind))
    (x0, y0, x1, y1), (w, d, _) = field.cell, piece.box.size
    middle = piece.box.point((x0 + x1 - 1) / 2 * w, (y0 + y1 - 1) / 2 * d)
    box = Box((*middle, 0), ((x1 - x0) * w, (y1 - y0) * d, 0), piece.box.yaw)
    axes = sorted((box.yaw, box.yaw + 90), key=lambda angle: abs(turn(2 * (angle - view.level))))
    for angle, lines in product(axes, _wordings(piece, units)):
        width, height = view.extent(lines)
        across, along = (width, height) if angle == box.yaw else (height, width)
        slack = (box.size[0] - across) / 2 - view.px, (box.size[1] - along) / 2 - view.px
        if min(slack) < 0 or width * height > min(visible.area, 0.45 * w * d):
            continue
        for right, front in _SPOTS:
            at = box.point(right * slack[0], front * slack[1])
            if not shapely.contains_xy(visible, *at):
                continue
            patch = view.patch(lines, at, angle)
            if visible.contains(patch) and view.is_free(patch):
                view.claim(patch)
                label = view.upright(add(parent, "g", class_="rw-label", data_label_for=thing.id), at, angle)
                # A patch of the object's colour blanks the symbol's lines, and fixes the contrast.
                ground = mix(toned(piece.colour, field.tone), PAPER, 0.55 if piece.overhead else 0)
                w, h = width * view.scale, height * view.scale
                add(label, "rect", x=-w / 2, y=-h / 2, width=w, height=h, rx=3, fill=ground)
                write(label, lines, "#ffffff" if is_dark(ground) else "#000000")
                return True
    return False


def _number(parent: Element, piece: Piece, visible: BaseGeometry, number: int, view: View) -> None:
    """Puts a number on the piece, or as near as there is room, with a leader. In a hopeless crush it has none."""
    x, y = piece.box.xy
    if not visible.is_empty and not shapely.contains_xy(visible, x, y):
        x, y = shapely.get_coordinates(visible.representative_point())[0].tolist()
    radius = (BADGE_PX + 0.8) * view.px
    # A badge that would hide the whole thing stands beside it.
    first = 1 if max(piece.box.size[:2]) < 3 * radius else 0
    for at in _around((x, y), 2.3 * radius, first, piece.box.yaw + 90):
        patch = shapely.Polygon([(at[0] + radius * 1.08 * c, at[1] + radius * 1.08 * s) for c, s in _OCTAGON])
        if view.is_free(patch):
            view.claim(patch)
            label = add(parent, "g", class_="rw-label rw-number", data_label_for=piece.thing.id)
            if visible.area < 0.1 * piece.box.footprint.area:  # hidden, so show what the number is for
                ghost = outline(piece.box.footprint)
                dots = view.dashes(1, 2.5)
                add(label, "path", d=ghost, fill="none", stroke=MUTED, stroke_width=view.px / 2, stroke_dasharray=dots)
            if at != (x, y):
                add(label, "path", d=polyline([(x, y), at]), stroke=MUTED, stroke_width=0.8 * view.px)
                add(label, "circle", cx=x, cy=y, r=1.4 * view.px, fill=MUTED)
            badge(view.upright(label, at, view.level), number)
            return


def _around(centre: Vec2, step: float, first: int, start: float) -> Iterator[Vec2]:
    for ring in range(first, 5):
        count = 8 * ring or 1
        for i in sorted(range(count), key=lambda i: min(i, count - i)):
            cos, sin = heading(start + 360 * i / count)
            yield centre[0] + ring * step * cos, centre[1] + ring * step * sin


def badge(parent: Element, number: int) -> None:
    add(parent, "circle", r=BADGE_PX, fill=PAPER, stroke=INK, stroke_width=0.8)
    write(parent, [(str(number), 9 if number < 100 else 7.5)], INK)
