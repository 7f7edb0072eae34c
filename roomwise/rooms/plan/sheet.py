"""Puts the sheet together."""

from xml.etree.ElementTree import Element, tostring

import shapely

from roomwise.rooms.geometry import Vec2
from roomwise.rooms.plan.dimensions import draw_dimensions, draw_width
from roomwise.rooms.plan.furniture import group_for, is_guessed, stacked
from roomwise.rooms.plan.labels import draw_labels
from roomwise.rooms.plan.margins import draw_footer, draw_key, draw_title, facts
from roomwise.rooms.plan.shell import draw_opening, draw_shell, seats, walled
from roomwise.rooms.plan.svg import FONT, INK, PAPER, add, figure
from roomwise.rooms.plan.tray import draw_tray
from roomwise.rooms.plan.view import View
from roomwise.rooms.scene import Scene
from roomwise.units import Units

_MARGIN, _GAP, _NARROWEST = 32.0, 26.0, 520.0
_METRIC = Units()


def draw(scene: Scene, units: Units = _METRIC) -> str:
    """A standalone SVG that can also be inlined in a page.

    The group `rw-room` is in the room's metres, y up. Each object and opening is one group with its `data-id`, and
    its label has `data-label-for`. Colours are presentation attributes, so that a page's CSS overrides them.
    Other `data-` attributes tell an editor what the ontology made of each thing, and where the drawing is on the sheet.
    """
    view = View(scene)
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "class": "rw-plan", "font-family": FONT})
    svg.set("stroke-linejoin", "round")
    add(svg, "title", ", ".join([f"Floor plan of {scene.room.name}", *facts(scene, units)]))
    paper = add(svg, "rect", class_="rw-paper", fill=PAPER)
    room = add(svg, "g", class_="rw-room", data_bottom=scene.bottom, data_level=view.level)
    key = _draw_room(room, scene, view, units)
    x0, y0, x1, y1 = (side * view.scale for side in view.bounds(view.drawn))

    placed = {group.get("data-id") for group in room}
    loose = [thing for thing in scene.things.values() if thing.id not in placed]
    tray = add(svg, "g", class_="rw-tray", fill=INK)
    tray_size: Vec2 = draw_tray(tray, scene, loose, view, units, max(y1 - y0, 480)) if loose else (0, 0)
    tray_left = x1 - x0 + (_GAP if loose and view.drawn else 0)
    used = tray_left + tray_size[0]
    width = max(used, _NARROWEST)
    left = _MARGIN + (width - used) / 2

    def block(top: float) -> Element:
        return add(svg, "g", transform=f"translate({figure(_MARGIN)} {figure(top)})")

    y = _MARGIN + draw_title(block(_MARGIN), scene, units, width) + _GAP
    room.set("transform", view.transform(left - x0, y + y1))
    tray.set("transform", f"translate({figure(left + tray_left)} {figure(y)})")
    tall = max(y1 - y0, tray_size[1])
    svg.set("data-crop", " ".join(map(figure, (left, y, used, tall))))
    y += tall + _GAP
    if key:
        y += draw_key(block(y), key, width) + _GAP / 2
    y += draw_footer(block(y), scene, units, width, view.scale if view.drawn or loose else None)

    size = {"width": str(round(width + 2 * _MARGIN)), "height": str(round(y + _MARGIN * 0.75))}
    paper.attrib.update(size)
    svg.attrib.update(size, viewBox=f"0 0 {size['width']} {size['height']}")
    return tostring(svg, encoding="unicode")


def _draw_room(room: Element, scene: Scene, view: View, units: Units) -> dict[str, int]:
    """Draws all that has a position, and returns the key to the numbered objects."""
    floor = walled(scene, scene.floor) if scene.floor else None
    frames = seats(scene, floor)
    pieces = stacked(scene, view)
    if floor:
        view.drawn.append(draw_shell(room, scene, floor, frames))
    for piece in pieces:
        piece.draw(group_for(room, piece.thing, units), view)
        view.drawn.append(piece.box.footprint)
    walls_and_furniture = shapely.GeometryCollection(view.drawn)
    for thing, frame in frames.items():
        view.drawn.append(draw_opening(group_for(room, thing, units), thing, frame, view))
    solid = shapely.GeometryCollection(view.drawn)
    shapely.prepare([solid, walls_and_furniture])

    # Writing never takes the pointer from the object beneath it.
    writing = add(room, "g", class_="rw-writing", pointer_events="none")
    for thing, frame in frames.items():
        draw_width(writing, thing, frame, view, units, walls_and_furniture)
    if floor:
        draw_dimensions(writing, floor, is_guessed(scene.room, "outline"), view, units, solid)
    return draw_labels(writing, pieces, view, units)
