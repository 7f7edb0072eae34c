"""Words an SI value in the reader's units."""

from dataclasses import dataclass
from typing import Literal

System = Literal["metric", "imperial"]
LengthUnit = Literal["mm", "cm", "m", "in", "ft"]
METRES: dict[LengthUnit, float] = {"mm": 0.001, "cm": 0.01, "m": 1.0, "in": 0.0254, "ft": 0.3048}
NAMES = {"mm": "millimetres", "cm": "centimetres", "m": "metres", "in": "inches", "ft": "feet"}


def system_of(unit: str) -> System:
    return "metric" if unit.endswith("m") else "imperial"


def number(value: float, places: int = 0) -> str:
    text = f"{round(value, places) + 0.0:,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


@dataclass(frozen=True)
class Units:
    """`exact` is a unit that was asked for by name; without it, the size picks one of the system's."""

    system: System = "metric"
    exact: LengthUnit | None = None

    def length(self, metres: float) -> str:
        if self.exact:
            places = {"mm": 0, "cm": 0, "m": 2, "in": 1, "ft": 1}[self.exact]
            return f"{number(metres / METRES[self.exact], places)} {self.exact}"
        if self.system == "metric":
            return f"{number(metres * 100)} cm" if abs(metres) < 0.995 else f"{number(metres, 2)} m"
        inches = round(metres / METRES["in"])
        if inches < 48:
            return f"{inches} in"
        return f"{inches // 12} ft {inches % 12} in".removesuffix(" 0 in")

    def size(self, *metres: float) -> str:
        alike = Units("imperial", "in") if self.system == "imperial" and not self.exact and min(metres) < 1.2 else self
        return " × ".join(map(alike.length, metres))

    def say(self, value: float, unit: str | None) -> str:
        """`unit` is a finding's: m, m2, m3, deg, share (0 to 1), any other symbol, or None for a bare number."""
        imperial = self.system == "imperial"
        match unit:
            case "m":
                return self.length(value)
            case "m2":
                return (
                    f"{number(value / METRES['ft'] ** 2)} sq ft" if imperial else f"{number(value, 1 + (value < 3))} m²"
                )
            case "m3":
                return f"{number(value / METRES['ft'] ** 3, 1)} cu ft" if imperial else f"{number(value, 2)} m³"
            case "deg":
                return f"{number(value)}°"
            case "share":
                return f"{number(value * 100)}%"
            case None:
                return number(value, 2)
        return f"{number(value, 0 if abs(value) >= 10 else 1)} {unit}"
