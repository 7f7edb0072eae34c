"""Finds the property that a user names: a catalogue's heading, one of our own, or any predicate."""

import re
from collections import Counter
from urllib.parse import unquote

from pyoxigraph import Literal

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.kg import rooms
from roomwise.kg.labels import nodes, records
from roomwise.kg.labels.ledger import GRAPH, Ledger
from roomwise.kg.labels.model import CATEGORY, TYPE
from roomwise.kg.products import CATALOGUE, COLUMN
from roomwise.kg.raw.prefixes import PREFIXES
from roomwise.kg.terms import plain
from roomwise.ontology.triples import RDF, RW, local_name
from roomwise.readers.sources.catalogue.columns import field_of

_ALIASES = {"roomtype": TYPE, "kind": CATEGORY}
_LISTED = 30


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", unquote(name)).casefold()


def matching(name: str, predicates: Counter[str]) -> list[str]:
    """The likeliest first."""
    prefix, _, local = name.partition(":")
    if exact := [iri for iri in (name.strip("<>"), PREFIXES.get(prefix, "?") + local) if iri in predicates]:
        return exact
    wanted = {_bare(name)} | ({_bare(local)} if re.fullmatch(r"[\w-]*:[\w-]+", name) else set())
    named = [iri for iri, _ in predicates.most_common() if _bare(local_name(iri)) in wanted]
    meant = [_ALIASES.get(_bare(name)), RW + (field_of(name) or "")]
    found = dict.fromkeys([*named, *(iri for iri in meant if iri and iri in predicates)])
    # "Type" may be a column, a catalogue's category, a room's type or a class.
    return sorted(found, key=lambda iri: (iri == RDF + "type", iri == TYPE, iri not in named))


def resolve(name: str, ledger: Ledger) -> str:
    predicates, numbers = available(ledger)
    found = matching(name, predicates + numbers)
    if not found:
        listed = ", ".join(names(predicates)[:_LISTED])
        choice = f"Choose from: {listed}." if listed else "Add a catalogue, rooms or RDF first."
        raise BadInput(f"Nothing stored has the property '{name[: limits.LABEL_CHARS]}'. {choice}")
    if len(rivals := [iri for iri in found if not iri.startswith((RW, COLUMN, RDF))]) > 1:
        raise BadInput(f"'{name}' could be {' or '.join(rivals[:5])}. Give the whole IRI.")
    if numbers[found[0]] > predicates[found[0]]:
        raise BadInput(f"'{name}' is a measurement, and only a label from a fixed set can be learnt.")
    return found[0]


def names(predicates: Counter[str]) -> list[str]:
    return list(dict.fromkeys(unquote(local_name(iri)) for iri, _ in predicates.most_common()))


def available(ledger: Ledger) -> tuple[Counter[str], Counter[str]]:
    """How often each predicate has a label for its value, and how often a measurement."""
    predicates: Counter[str] = Counter()
    numbers: Counter[str] = Counter()
    for entry in (*ledger.entries(CATALOGUE), *ledger.entries(GRAPH)):
        for triple in ledger.triples(entry):
            if entry.kind == GRAPH or triple.predicate.value not in (*nodes.UNTOLD, nodes.DESCRIPTION):
                is_number = isinstance(triple.object, Literal) and isinstance(plain(triple.object), float)
                (numbers if is_number else predicates)[triple.predicate.value] += 1
    predicates.update(nodes.OF_ROOMS if ledger.entries(rooms.KIND) else ())
    predicates.update(records.Shelf.of(entry).predicate for entry in ledger.entries(records.KIND))
    return predicates, numbers
