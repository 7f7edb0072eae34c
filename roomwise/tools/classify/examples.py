"""Turns nodes into a classifier's examples, without what would give the label away."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import get_args

from roomwise import limits
from roomwise.kg.labels.model import Family, Node, Value, digest
from roomwise.kg.labels.nodes import words
from roomwise.models.classifier import Example

Labelled = tuple[Node, Sequence[Value]]

_MAKERS = {"manufacturer", "maker", "brand", "vendor", "supplier", "producer"}
_MIRRORS = 0.9  # a link that leads this share of nodes to their own value is the property again, or its inverse
_SCARCE = 0.1  # a fact that the unlabelled have this much less often was filled in along with the label


def example(node: Node, hidden: Collection[str] = ()) -> Example:
    texts = [clue.text for clue in node.clues if not any(key in hidden for key in clue.path)]
    prose = "".join(text for text in texts if text.startswith("\n"))
    return Example(node.title + prose, [text for text in texts if not text.startswith("\n")])


@dataclass(frozen=True)
class Lesson:
    examples: list[Example]
    labels: list[str]
    groups: list[str] | None  # makers, if the nodes to label come from others
    values: dict[str, Value]  # by label
    hidden: frozenset[str]

    @property
    def version(self) -> str:
        """Training is seeded, so what it learns from settles the model."""
        return digest((sorted(zip(self.examples, self.labels, strict=True)), sorted(self.hidden)))


def sorted_out(stated: Sequence[Labelled]) -> tuple[list[Labelled], list[Node]]:
    """The labelled and the unlabelled of one family: a shop's categories are not those of a room's objects."""
    have, lack = (Counter(node.family for node, values in stated if bool(values) == has) for has in (True, False))
    family = max(
        get_args(Family),
        key=lambda f: (min(have[f], limits.FEWEST_EXAMPLES) * (f != "objects"), have[f] > 0, lack[f] > 0),
    )
    own = [(node, values) for node, values in stated if node.family == family]
    return [pair for pair in own if pair[1]], [node for node, values in own if not values]


def lesson(labelled: Sequence[Labelled], lacking: Sequence[Node]) -> Lesson:
    """A node with several values is an example of each. Values that differ only in case are one."""
    holders = [node for node, _ in labelled]
    maker = _new_maker(holders, lacking)
    hidden = frozenset({*_mirrors(labelled), *_scarce(holders, lacking), *filter(None, [maker])})
    spellings: dict[str, Value] = {}
    for value, _ in Counter(value for _, values in labelled for value in values).most_common():
        spellings.setdefault(_key(value), value)
    rows = sorted(
        (example(node, hidden), spellings[_key(v)].text, _fact(node, maker)) for node, vs in labelled for v in vs
    )
    return Lesson(
        [row[0] for row in rows],
        [row[1] for row in rows],
        [row[2] or row[0].text for row in rows] if maker else None,
        {value.text: value for value in spellings.values()},
        hidden,
    )


def _key(value: Value) -> str:
    return value.text.casefold() if value.form else value.text


def _mirrors(labelled: Sequence[Labelled]) -> list[str]:
    counts = Counter(
        key
        for node, values in labelled
        for key in {c.path[0] for c in node.clues if c.iri and not c.path[1:] and Value(c.iri, "") in values}
    )
    return [key for key, count in counts.items() if count >= _MIRRORS * len(labelled)]


def _scarce(holders: Sequence[Node], lacking: Sequence[Node]) -> list[str]:
    """Such as a sub-category that only the labelled rows have."""
    have, others = (Counter(k for n in some for k in {c.path[0] for c in n.clues}) for some in (holders, lacking))
    is_graph = bool(holders) and holders[0].family == "graph"
    # A graph's sparse nodes lack most links, so there only what none of them has is suspect.
    least = 0 if is_graph else _SCARCE * len(lacking) / max(len(holders), 1)
    return [key for key, count in have.items() if lacking and others[key] <= least * count]


def _new_maker(holders: Sequence[Node], lacking: Sequence[Node]) -> str | None:
    """The predicate that names makers, if most of the nodes to label are by makers with no labelled node."""
    keys = {clue.path[0] for node in holders for clue in node.clues}
    for key in sorted(key for key in keys if _MAKERS.intersection(words(key).split())):
        seen = {_fact(node, key) for node in holders}
        if len(seen) > 4 and 2 * sum(_fact(node, key) not in seen for node in lacking) > len(lacking):
            return key
    return None


def _fact(node: Node, key: str | None) -> str:
    return next((clue.text for clue in node.clues if clue.path == (key,)), "")
