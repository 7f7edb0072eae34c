"""Holds a model's words to the findings and to what the user said."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import count

from roomwise.agents.llm.figures import Figure, figures
from roomwise.rooms import colour
from roomwise.tools.findings import Finding
from roomwise.units import METRES

_LINK = re.compile(r"://|\]\(|<[a-z/!]|\b(?:mailto|tel|data|javascript):\S|[\w-]{2}\.[a-z]{2,}\b|\w@\w", re.IGNORECASE)
_MARKER = re.compile(r"^\s*(\d)[.)] ", re.MULTILINE)
_ROUNDING = 0.1  # 38 cm may be "about 40 cm", but 2.4 m is not "2 m"
_STEPS = (0.001, 0.01, 0.1, 0.5, 1, 10, 100, 1000)
_IMPERIAL = {"m": (METRES["in"], METRES["ft"]), "m2": (METRES["ft"] ** 2,), "m3": (METRES["ft"] ** 3,)}
_SELECTORS = ("rank", "pick", "most")  # arguments that choose among results, and claim nothing
_SPELLINGS = {"lux": "lx", "lumens": "lm", "kelvin": "K"}


class Evidence:
    def __init__(self, said: Iterable[str], names: Iterable[str]) -> None:
        numbered = sorted({name for name in names if re.search(r"\d", name) and not name[0].isdigit()}, key=len)
        self._names = re.compile(rf"\b(?:{'|'.join(map(re.escape, reversed(numbered))) or '(?!)'})\b", re.IGNORECASE)
        text = "\n".join(said)
        self._hexes = _hexes(text)
        self._known = [*self._figures(text), *self._figures(text, ",")]
        # In "my room is 4 by 3" the unit goes without saying.
        self._known += [Figure(f.value * size, "m") for f in self._known if not f.unit for size in _likely(f.value)]

    def add(self, findings: Iterable[Finding], arguments: object) -> None:
        """A number that the model made up for an argument is no evidence when a tool repeats it."""
        numbers = (leaf for leaf in _leaves(arguments) if isinstance(leaf, float | int))
        echoes = [n for n in numbers if not any(_rounds_to(known.value, Figure(n, "m")) for known in self._known)]
        made_up = _hexes(json.dumps(arguments)) - self._hexes
        for finding in findings:
            advice = finding.advice
            text = "\n".join([finding.text, *finding.assumptions, finding.missing or "", advice.text if advice else ""])
            swatches = [*finding.palette, *(advice.palette if advice else ())]
            self._hexes |= _hexes(" ".join([text, *(swatch.hex for swatch in swatches)])) - made_up
            found = [*self._figures(f"{text}\n{finding.source or ''}"), *_values(finding)]
            self._known += [figure for figure in found if not any(_rounds_to(echo, figure) for echo in echoes)]

    def objection(self, text: str) -> str | None:
        """What is wrong with a reply, in words for the model."""
        if _LINK.search(text):
            return "Links, addresses and HTML are not allowed."
        numbers = count(1)
        text = _MARKER.sub(lambda marker: "" if int(marker[1]) == next(numbers) else marker[0], text)
        readings = ([f.written for f in self._figures(text, mark) if not self._supports(f)] for mark in ".,")
        if unsupported := [*min(readings, key=len), *sorted(_hexes(text) - self._hexes)]:
            return f"No tool result supports: {'; '.join(dict.fromkeys(unsupported))}."
        return None

    def objection_to_arguments(self, arguments: object) -> str | None:
        """Tools repeat names in their findings, which the user sees. A colour may be tried out, though."""
        words = "\n".join(leaf for leaf in _leaves(arguments) if isinstance(leaf, str))
        return self.objection(colour.CODE.sub("", words))

    def _figures(self, text: str, decimal: str = ".") -> list[Figure]:
        return figures(self._names.sub("it", colour.CODE.sub("it", text)), decimal)

    def _supports(self, figure: Figure) -> bool:
        return any(known.unit == figure.unit and _rounds_to(known.value, figure) for known in self._known)


def _rounds_to(true: float, said: Figure) -> bool:
    true, value = abs(true), abs(said.value)
    if math.isclose(true, value, rel_tol=1e-6, abs_tol=1e-9):
        return True
    if not abs(true - value) <= _ROUNDING * true or (not said.unit and true % 1 == 0):  # a count is exact
        return False
    sizes = _IMPERIAL.get(said.unit or "", (1,)) if said.system == "imperial" else (1,)
    steps = (size * step for size in sizes for step in _STEPS)
    return any(abs(value / step - round(value / step)) < 1e-6 and abs(true - value) <= step * 0.501 for step in steps)


def _values(finding: Finding) -> Iterator[Figure]:
    values = finding.value if isinstance(finding.value, list) else [finding.value]
    measured = [(value, finding.unit) for value in values]
    for effect in finding.advice.effects if finding.advice else ():
        measured += [(effect.before, effect.unit), (effect.after, effect.unit)]
    for value, unit in measured:
        if isinstance(value, int | float) and not isinstance(value, bool):
            yield Figure(value, _SPELLINGS.get(unit or "", unit))
    if isinstance(finding.value, list) and not finding.unit:
        yield Figure(len(finding.value))


def _likely(number: float) -> tuple[float, ...]:
    return (METRES["m"], METRES["ft"]) if number < 30 else (METRES["cm"], METRES["in"])


def _hexes(text: str) -> set[str]:
    return {code.lower() for code in colour.CODE.findall(text)}


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key not in _SELECTORS]
    if isinstance(value, list):
        for inner in value:
            yield from _leaves(inner)
    elif not isinstance(value, bool):
        yield value
