"""The model-written sentences about interiors: whole ones in sentences/, and ones composed from frames.txt."""

import random
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from inflection import pluralize

from roomwise.ontology import Ontology
from roomwise.training.sentiment.examples import Example, certain

FOLDER = Path(__file__).parent
_SIGNS = {"+": "positive", "=": "neutral", "-": "negative"}
_ASPECT = re.compile(r"\[([-+=])(.+?)\]")
_SLOT = re.compile(r"\{(\w+)\}")


def marked(line: str) -> list[Example]:
    """One example for each aspect in a line such as "I love the [+sofa] by the [=window]"."""
    text, found = _ASPECT.sub(r"\2", line), []
    for earlier, match in enumerate(_ASPECT.finditer(line)):
        start = match.start() - len("[+]") * earlier
        found.append(Example(text, start, start + len(match[2]), certain(_SIGNS[match[1]])))
    return found


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]


def written() -> list[Example]:
    return [each for path in sorted(FOLDER.glob("sentences/*.txt")) for line in _lines(path) for each in marked(line)]


def _slots(ontology: Ontology, chance: random.Random) -> dict[str, list[str]]:
    slots: dict[str, list[str]] = tomllib.loads((FOLDER / "words.toml").read_text(encoding="utf-8"))
    slots["colour"] = [colour.label for colour in ontology.colours.values() if colour.basic or colour.decor]
    slots["material"] = [material.label for material in ontology.materials.values()]
    slots["style"] = [style.label for style in ontology.styles.values()]
    slots["number"] = [str(number) for number in range(30, 260, 5)]
    slots["room"] = slots["place"] * 2 + [room.label for room in ontology.room_types.values()]
    kinds = slots["common"] * 10 + [kind.label for kind in ontology.kinds.values()]
    described = [f"{chance.choice(slots[chance.choice(['colour', 'material'])])} {kind}" for kind in kinds[::5]]
    slots["thing"] = kinds + described
    slots["things"] = [pluralize(thing) for thing in slots["thing"]]
    slots["any"] = slots["thing"] + slots["things"] + slots["feature"] * 12 + slots["room"] * 2
    return slots


def composed(ontology: Ontology, whole: Sequence[Example], count: int, seed: int = 0) -> list[Example]:
    """Makes `count` sentences of one or two clauses, each a filled frame or one of the short `whole` sentences."""
    chance = random.Random(seed)
    slots, frames = _slots(ontology, chance), _lines(FOLDER / "frames.txt")
    short = [_as_clause(each) for each in whole if len(each.text) < 70 and each.text.endswith(".")]

    def filled() -> str:
        return _SLOT.sub(lambda slot: chance.choice(slots[slot[1]]), chance.choice(frames))

    def clause() -> str:
        return chance.choice(short) if chance.random() < 0.3 else filled()

    examples = []
    for _ in range(count):
        body = filled() if chance.random() < 0.4 else chance.choice(slots["joint"]).format(a=clause(), b=clause())
        line = chance.choice(slots["opener"]) + body + chance.choice(slots["stop"])
        examples += marked(line[0].upper() + line[1:])
    return examples


def _as_clause(example: Example) -> str:
    text, start, end = example.pair
    sign = list(_SIGNS)[list(example.target).index(1)]
    line = f"{text[:start]}[{sign}{text[start:end]}]{text[end:-1]}"
    return line if re.match(r"I\b", line) else line[0].lower() + line[1:]
