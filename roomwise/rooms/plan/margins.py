"""What surrounds the drawing: the title, the key, the notes and the scale bar. All in pixels."""

import math
from xml.etree.ElementTree import Element

from roomwise.rooms.plan.furniture import is_dashed, is_guessed
from roomwise.rooms.plan.labels import BADGE_PX, badge
from roomwise.rooms.plan.shell import swing_is_known
from roomwise.rooms.plan.svg import INK, MUTED, RULE, add, figure, shorten, text_width
from roomwise.rooms.scene import Scene
from roomwise.units import METRES, Units, number
from roomwise.wording import capital

_BAR_PX = 200


def facts(scene: Scene, units: Units) -> list[str]:
    room, said = scene.room, []
    if scene.area:
        about = "about " if is_guessed(room, "outline" if scene.floor else "area") else ""
        said.append(about + units.say(scene.area, "m2"))
    if room.height:
        said.append(f"ceiling {'about ' if is_guessed(room, 'height') else ''}{units.length(room.height)}")
    return said


def draw_title(parent: Element, scene: Scene, units: Units, width: float) -> float:
    """Returns the height used, as do the others."""
    group = add(parent, "g", class_="rw-title", fill=INK)
    add(group, "text", shorten(capital(scene.room.name), 24, width), y=20, font_size=22, font_weight="bold")
    said = [*facts(scene, units), *([scene.room.project] if scene.room.project else [])]
    if said:
        add(group, "text", shorten(" · ".join(said), 13, width), y=42, font_size=13, fill=MUTED)
    return 48 if said else 26


def draw_key(parent: Element, key: dict[str, int], width: float) -> float:
    group = add(parent, "g", class_="rw-key", fill=INK)
    column = min(max(text_width(name, 11) for name in key), 190) + 42
    rows = math.ceil(len(key) / max(width // column, 1))
    for index, (name, count) in enumerate(key.items()):
        x, y = index // rows * column + BADGE_PX, index % rows * 20 + BADGE_PX
        entry = add(group, "g", transform=f"translate({figure(x)} {figure(y)})")
        badge(entry, count)
        add(entry, "text", shorten(name, 11, 190), x=14, y=3.8, font_size=11)
    return rows * 20


def _notes(scene: Scene) -> list[str]:
    doors = [thing.opening for thing in scene.openings if thing.opening and thing.opening.kind == "door"]
    notes = {
        "The room's outline isn't known, so no walls are drawn.": not scene.floor,
        "The room's outline is an estimate.": scene.floor and is_guessed(scene.room, "outline"),
        "Dashed outline: the size or place is assumed.": any(map(is_dashed, scene.things.values())),
        "Dashed swing: which way the door opens isn't known.": any(d.span and not swing_is_known(d) for d in doors),
        "Dimensions are between the walls' inner faces.": scene.floor,
    }
    return [note for note, applies in notes.items() if applies]


def draw_footer(parent: Element, scene: Scene, units: Units, width: float, scale: float | None) -> float:
    """`scale` is pixels a metre, or None when nothing is drawn."""
    group = add(parent, "g", class_="rw-notes", fill=MUTED, font_size=10.5)
    add(group, "path", d=f"M0 0H{figure(width)}", stroke=RULE)
    notes = _notes(scene)
    for index, note in enumerate(notes):
        add(group, "text", note, y=21 + 15 * index)
    if scale:
        _draw_scale(parent, units, width, scale)
    return max(10 + 15 * len(notes), 38)


def _draw_scale(parent: Element, units: Units, right: float, scale: float) -> None:
    imperial = units.exact in ("in", "ft") if units.exact else units.system == "imperial"
    unit, pixels = ("ft", scale * METRES["ft"]) if imperial else ("m", scale)
    steps = [step * 10**power for power in range(6) for step in (1, 2, 4)]
    length = max(step for step in steps if step * pixels <= _BAR_PX)
    bar = length * pixels
    place = f"translate({figure(right - bar - 14)} 14)"
    group = add(parent, "g", class_="rw-scale", transform=place, fill=INK, font_size=10, text_anchor="middle")
    for i in range(4):
        fill = "none" if i % 2 else None
        add(group, "rect", x=i * bar / 4, width=bar / 4, height=5, fill=fill, stroke=INK, stroke_width=0.8)
    for share, text in ((0, "0"), (0.5, number(length / 2, 1)), (1, f"{number(length)} {unit}")):
        add(group, "text", text, x=share * bar, y=19)
