"""The things that have no position, drawn to scale beside the room."""

from xml.etree.ElementTree import Element

from roomwise.rooms.geometry import Box, Vec2
from roomwise.rooms.plan.furniture import Piece, colour_of, drawn_size, group_for, size_text
from roomwise.rooms.plan.shell import WALL_M, draw_opening
from roomwise.rooms.plan.svg import INK, MUTED, RULE, add, figure, shorten, text_width
from roomwise.rooms.plan.view import View
from roomwise.rooms.scene import Scene, Thing
from roomwise.units import Units

_PAD, _HEADING, _CAPTION, _LONGEST_NAME = 18.0, 44.0, 32.0, 170.0


def draw_tray(parent: Element, scene: Scene, things: list[Thing], view: View, units: Units, tall: float) -> Vec2:
    """Packs things in rows, aiming to be no more than `tall`. Returns the tray's size. All in pixels."""
    frame = add(parent, "rect", rx=8, fill="none", stroke=RULE)
    add(parent, "text", "Not placed", x=_PAD, y=27, font_size=13, font_weight="bold")
    cells = []
    for thing in things:
        width, depth = _size(thing, view)
        name, size = shorten(thing.name, 11.5, _LONGEST_NAME), size_text(thing, units)
        cells.append((depth, max(width, text_width(name, 11.5), text_width(size, 9.5)), name, size, thing))
    cells.sort(key=lambda cell: -cell[0])
    area = sum((depth + _CAPTION + _PAD) * (width + _PAD) for depth, width, *_ in cells)
    limit = max(min(1.25 * area / tall, 1.3 * area**0.5), *(cell[1] for cell in cells))
    x, y, row, right = _PAD, _HEADING, cells[0][0], 110.0
    for depth, width, name, size, thing in cells:
        if x > _PAD and x + width > limit + _PAD:
            x, y, row = _PAD, y + row + _CAPTION + _PAD, depth
        middle, foot = x + width / 2, y + row
        group = group_for(parent, thing, units, "not placed")
        group.set("class", f"{group.get('class')} rw-unplaced")
        scale = figure(view.scale)
        body = add(group, "g", transform=f"translate({figure(middle)} {figure(foot - depth / 2)}) scale({scale})")
        _draw(body, thing, scene, view, depth * view.px)
        label = add(parent, "g", class_="rw-caption", data_label_for=thing.id, text_anchor="middle")
        add(label, "text", name, x=middle, y=foot + 16, font_size=11.5, fill=INK)
        add(label, "text", size, x=middle, y=foot + 29, font_size=9.5, fill=MUTED)
        x += width + _PAD
        right = max(right, x)
    bottom = y + row + _CAPTION + _PAD
    frame.attrib.update(width=figure(right), height=figure(bottom))
    return right, bottom


def _size(thing: Thing, view: View) -> Vec2:
    width, depth, _ = drawn_size(thing, view)
    if thing.opening and thing.size:
        swings = thing.opening.kind == "door" and thing.opening.swing != "none"
        depth = WALL_M + width * swings
    return width * view.scale, depth * view.scale


def _draw(body: Element, thing: Thing, scene: Scene, view: View, depth: float) -> None:
    """The page's y runs down, so fronts face the reader."""
    if thing.opening and thing.size:
        face = depth / 2 if thing.opening.swing == "out" else WALL_M - depth / 2
        draw_opening(body, thing, Box((0, face, 0), thing.size, 0), view)
    else:
        Piece(thing, Box((0, 0, 0), drawn_size(thing, view), 0), colour_of(thing, scene)).draw(body, view)
