"""Top views of furniture. A kind takes the symbol of its nearest ancestor that has one.

A symbol is a list of marks on a unit square: x runs across the width, and y from the back (0) to the front (1).
A `name` mark draws nothing: it is the field that the label must fit in, where that is not the whole square.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal
from xml.etree.ElementTree import Element

from roomwise.ontology.terms import Kind
from roomwise.rooms.geometry import Vec2, heading
from roomwise.rooms.plan.svg import add, figure, is_dark, mix, polyline

Shape = Literal["box", "oval", "disc", "line", "cross", "leaves", "name"]
Cell = tuple[float, float, float, float]

# Tones lighten (up to 1) or darken (down to -1) the object's own colour.
OWN, SOFT, PALE, SHADE, DEEP = 0.0, 0.16, 0.78, -0.1, -0.55
WHOLE: Cell = (0, 0, 1, 1)


@dataclass(frozen=True)
class Mark:
    shape: Shape
    cell: Cell = WHOLE  # x0, y0, x1, y1
    tone: float = OWN
    radius: float = 0.012  # metres
    pitch: Vec2 = (0, 0)  # repeats across and along its cell, about this many metres apart
    gap: float = 0.0  # the share of each repeat that is left empty at either side


M = Mark
BODY = M("box")
FRONT = M("line", (0.04, 0.9, 0.96, 0.9))
NUMBERED = M("name", (0, 0, 0, 0))  # a name would hide what makes the symbol recognisable


def _upholstered(arm: float, seat: float, back: float = 0.3) -> tuple[Mark, ...]:
    return (
        M("box", (0, 0, 1, 0.94), SHADE, 0.07),
        M("box", (arm, back, 1 - arm, 1), OWN, 0.05, (seat, 0)),
        M("box", (arm, 0.43 * back, 1 - arm, back + 0.02), SOFT, 0.06, (seat, 0)),
        M("box", (0, 0.43 * back, arm, 0.96), OWN, 0.06),
        M("box", (1 - arm, 0.43 * back, 1, 0.96), OWN, 0.06),
        M("name", (arm, back, 1 - arm, 1)),
    )


_CUPBOARD = (BODY, M("box", (0, 0.9, 1, 1), SHADE, 0.004, (0.5, 0)))
_RINGS = (BODY, M("disc", (0.08, 0.08, 0.92, 0.92), DEEP, pitch=(0.29, 0.26), gap=0.12), NUMBERED)
_TAP = (M("box", (0.47, 0.08, 0.53, 0.34), DEEP), M("name", (0.12, 0.32, 0.88, 0.84), PALE))
_LIGHT = (M("oval"), M("cross", (0.146, 0.146, 0.854, 0.854)), M("disc", (0.32, 0.32, 0.68, 0.68), PALE), NUMBERED)
_SCREEN = (M("box", (0.3, 0, 0.7, 1), SHADE), M("box", (0, 0.35, 1, 0.8), DEEP), NUMBERED)
_SEAT = M("name", (0.08, 0.17, 0.92, 1))
_ROUND = (M("oval"), M("oval", (0.12, 0.12, 0.88, 0.88)))
_PADDED = (M("box", tone=SHADE, radius=0.07), M("box", (0.07, 0.07, 0.93, 0.93), OWN, 0.05))

SYMBOLS: dict[str, tuple[Mark, ...]] = {
    "bed": (
        M("box", tone=SHADE, radius=0.03),
        M("box", (0.025, 0.04, 0.975, 0.9), 0.62, 0.04),
        M("box", (0.05, 0.06, 0.95, 0.24), 0.9, 0.06, (0.75, 0), 0.06),
        M("box", (0, 0.29, 1, 1), OWN, 0.05),
        M("box", (0, 0.28, 1, 0.39), 0.35, 0.025),
        M("name", (0, 0.39, 1, 1)),
    ),
    "cot": (M("box", tone=SHADE), M("box", (0.06, 0.06, 0.94, 0.94), OWN, 0.05)),
    "sofa": _upholstered(0.09, 0.72),
    "corner-sofa": _upholstered(0.07, 0.72, 0.17),  # a box doesn't say which side the return is on
    "armchair": _upholstered(0.17, 0),
    "chair": (M("box", (0.04, 0.08, 0.96, 1), OWN, 0.08), M("box", (0, 0, 1, 0.17), SHADE, 0.04), _SEAT),
    "office-chair": (
        M("box", (0.09, 0.1, 0.91, 1), OWN, 0.14),
        M("box", (0, 0.3, 0.12, 0.78), SHADE, 0.03),
        M("box", (0.88, 0.3, 1, 0.78), SHADE, 0.03),
        M("box", (0.12, 0, 0.88, 0.17), SHADE, 0.05),
        _SEAT,
    ),
    **dict.fromkeys(("stool", "bean-bag", "bin"), _ROUND),
    **dict.fromkeys(("ottoman", "bench"), _PADDED),
    **dict.fromkeys(("cushion", "throw"), (M("box", radius=0.08),)),
    "table": (M("box", radius=0.03),),
    **dict.fromkeys(("worktop", "kitchen-island", "building-part"), (M("box", radius=0),)),
    **dict.fromkeys(("desk", "nightstand", "dressing-table"), (BODY, FRONT)),
    "storage": _CUPBOARD,
    "wardrobe": (
        *_CUPBOARD,
        M("box", (0.05, 0.14, 0.95, 0.76), pitch=(0.11, 0), gap=0.5),
        M("line", (0, 0.45, 1, 0.45)),
    ),
    "shelving": (M("box", tone=SHADE, radius=0), M("box", (0.01, 0.1, 0.99, 1), OWN, 0, (0.42, 0), 0.03)),
    "toilet": (
        M("box", (0.04, 0.15, 0.96, 1), OWN, 0.2),
        M("oval", (0.19, 0.37, 0.81, 0.91), PALE),
        M("box", (0, 0, 1, 0.27), OWN, 0.03),
        M("disc", (0.44, 0.09, 0.56, 0.18), SHADE),
        M("name", (0.2, 0.44, 0.8, 0.84), PALE),
    ),
    "sink": (M("box", radius=0.03), M("box", (0.1, 0.22, 0.9, 0.9), PALE, 0.07), *_TAP),
    "basin": (M("box", radius=0.05), M("oval", (0.12, 0.22, 0.88, 0.9), PALE), *_TAP),
    "bath": (
        M("box", radius=0.03),
        M("box", (0.06, 0.1, 0.94, 0.9), PALE, 0.26),
        M("disc", (0.12, 0.46, 0.17, 0.54), DEEP),
        M("name", (0.2, 0.14, 0.86, 0.86), PALE),
    ),
    "shower": (
        BODY,
        M("box", (0.06, 0.06, 0.94, 0.94), OWN, 0.03),
        M("cross", (0.07, 0.07, 0.93, 0.93)),
        M("disc", (0.45, 0.45, 0.55, 0.55), PALE),
        M("name", (0.08, 0.6, 0.92, 0.94)),
    ),
    "cooker": _RINGS,
    **dict.fromkeys(("washing-machine", "tumble-dryer"), (BODY, FRONT, M("disc", (0.14, 0.1, 0.86, 0.8), SOFT))),
    "appliance": (BODY, M("box", (0, 0.88, 1, 1), SHADE)),
    "fireplace": (BODY, M("box", (0.2, 0.3, 0.8, 1), DEEP), M("name", (0.2, 0.3, 0.8, 1), DEEP)),
    "radiator": (M("box", pitch=(0.07, 0)),),
    "piano": (BODY, M("box", (0.05, 0.76, 0.95, 0.97), 0.92, 0, (0.05, 0))),
    "stairs": (M("box", radius=0, pitch=(0, 0.26)), M("line", (0.5, 0.04, 0.5, 0.96))),
    "plant": (M("oval", (0.22, 0.22, 0.78, 0.78), DEEP), M("leaves"), M("leaves", (0.2, 0.2, 0.8, 0.8), 0.3), NUMBERED),
    "lighting": _LIGHT,
    "rug": (BODY, M("box", (0.04, 0.04, 0.96, 0.96), SOFT), M("box", (0.06, 0.06, 0.94, 0.94))),
    "curtains": (M("oval", pitch=(0.09, 0)),),
    **dict.fromkeys(("tv", "monitor"), _SCREEN),
    **dict.fromkeys(("decor", "belongings", "blinds"), (BODY,)),
}
_MOST_REPEATS = 40


def symbol_of(kind: Kind | None) -> tuple[Mark, ...]:
    return next((SYMBOLS[id] for id in (kind.lineage if kind else ()) if id in SYMBOLS), (BODY, FRONT))


def name_field(marks: tuple[Mark, ...]) -> Mark:
    return next((mark for mark in marks if mark.shape == "name"), BODY)


def toned(colour: str, tone: float) -> str:
    return mix(colour, "#ffffff" if tone > 0 else "#000000", abs(tone))


def paint(parent: Element, marks: tuple[Mark, ...], width: float, depth: float, colour: str, px: float) -> None:
    """Draws a symbol about the origin, front towards +y. Marks on its edge take the parent's stroke."""
    detail = toned(colour, 0.35 if is_dark(colour) else -0.4)
    for mark in marks:
        if mark.shape == "name":
            continue
        data = "".join(_path(mark, *cell) for cell in _cells(mark, width, depth))
        fill = "none" if mark.shape in ("line", "cross") else toned(colour, mark.tone)
        if fill != "none" and (min(mark.cell) == 0 or max(mark.cell) == 1):
            add(parent, "path", d=data, fill=fill)
        else:
            add(parent, "path", d=data, fill=fill, stroke=detail, stroke_width=0.7 * px)


def _cells(mark: Mark, width: float, depth: float) -> Iterator[Cell]:
    """Each repeat of a mark, as its middle and half sizes in metres."""

    def spans(low: float, high: float, whole: float, pitch: float) -> list[Vec2]:
        length = (high - low) * whole
        count = min(max(round(length / pitch), 1), _MOST_REPEATS) if pitch else 1
        half = length / count * (0.5 - (mark.gap if pitch else 0))
        return [((low - 0.5) * whole + (i + 0.5) * length / count, half) for i in range(count)]

    x0, y0, x1, y1 = mark.cell
    for x, a in spans(x0, x1, width, mark.pitch[0]):
        for y, b in spans(y0, y1, depth, mark.pitch[1]):
            yield x, y, a, b


def _path(mark: Mark, x: float, y: float, a: float, b: float) -> str:
    match mark.shape:
        case "line":
            return polyline([(x - a, y - b), (x + a, y + b)])
        case "cross":
            return polyline([(x - a, y - b), (x + a, y + b)], [(x - a, y + b), (x + a, y - b)])
        case "leaves":

            def at(angle: float, reach: float) -> str:
                cos, sin = heading(angle + 70 * mark.tone)
                return f"{figure(x + a * reach * cos)} {figure(y + b * reach * sin)}"

            return "".join(
                f"M{at(0, 0)}Q{at(t - 30, 0.75)} {at(t, 1)}Q{at(t + 30, 0.75)} {at(0, 0)}Z" for t in range(0, 360, 40)
            )
        case "disc":
            a = b = rx = ry = min(a, b)
        case "oval":
            rx, ry = a, b
        case _:
            rx = ry = min(mark.radius, a, b)
    if min(rx, ry) < 0.002:
        return polyline([(x - a, y - b), (x + a, y - b), (x + a, y + b), (x - a, y + b)]) + "Z"
    arc, across, along = f"a{rx:.4f} {ry:.4f} 0 0 1 ", 2 * (a - rx), 2 * (b - ry)
    return (
        f"M{x - a + rx:.4f} {y - b:.4f}h{across:.4f}{arc}{rx:.4f} {ry:.4f}v{along:.4f}{arc}{-rx:.4f} {ry:.4f}"
        f"h{-across:.4f}{arc}{-rx:.4f} {-ry:.4f}v{-along:.4f}{arc}{rx:.4f} {-ry:.4f}Z"
    )
