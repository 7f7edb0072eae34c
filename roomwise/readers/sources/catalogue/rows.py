"""A table's rows as products."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from roomwise import limits, progress
from roomwise.ontology import Ontology
from roomwise.ontology.terms import Kind
from roomwise.readers import figures
from roomwise.readers.figures import unit_in
from roomwise.readers.sources.catalogue import kinds, sizes
from roomwise.readers.sources.catalogue.columns import Column, sort_out
from roomwise.readers.tables import Row, Table
from roomwise.units import METRES, NAMES, LengthUnit

_TEXTS = ("id", "label", "description", "category", "color", "material", "style", "url")
_NOTHING = re.compile(r"[-–—?.]*|n/?a|#n/a|null|nan", re.IGNORECASE)
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)


@dataclass
class Listing:
    line: int
    place: str
    kind: Kind | None
    facts: dict[str, Any]  # under the schema's names
    others: dict[str, Any]  # under the columns' own
    lengths: sizes.Lengths = field(default_factory=dict)


class Sheet:
    """Reads one table. `notes` are its guesses, and `faults` what it left out, by line."""

    def __init__(self, table: Table, ontology: Ontology) -> None:
        self.table = table
        self.notes: list[str] = []
        self.faults = [(line, f"{cause}; left out") for line, cause in table.failed]
        self._ontology = ontology
        self._known, others = sort_out(table)
        self._sizes = sizes.Sizes(self._known)
        self._others = {column: self._values(column) for column in others}
        heading = self._known["price"].heading if "price" in self._known else ""
        self._currency = figures.currency(heading) or figures.currency(table.title)

    def listings(self) -> list[Listing]:
        rows = progress.track(self.table.rows, "Reading products")
        listings = [listing for row in rows if (listing := self._listing(row))]
        unit, assumed = self._unit(listings)
        for listing in listings:
            self._measure(listing, unit, assumed)
        return listings

    def _values(self, column: Column) -> dict[str, Any]:
        """Each cell's value: numbers, where most of the column is, and none of it is a code such as 007."""
        cells = {cell for cell in self.table.column(column.index) if not _NOTHING.fullmatch(cell)}
        mark = column.mark or next((c.mark for f, c in self._known.items() if f not in _TEXTS and c.mark), None)
        numbers = {cell: n for cell in cells if len(cell) < 25 and (n := figures.number(cell, mark)) is not None}
        if not mark and (unclear := min(filter(figures.is_ambiguous, numbers), default=None)):
            self.notes.append(f"'{column.heading}' is kept as text, as {unclear} can be read in two ways.")
            numbers = {}
        if 2 * len(numbers) <= len(cells) or any(re.fullmatch(r"0\d+", cell) for cell in cells):
            numbers = {}
        whole = all(n.is_integer() for n in numbers.values())
        return {cell: cell for cell in cells} | {cell: int(n) if whole else n for cell, n in numbers.items()}

    def _listing(self, row: Row) -> Listing | None:
        said = {name: " ".join(row.cells[column.index].split()) for name, column in self._known.items()}
        said = {name: cell for name, cell in said.items() if not _NOTHING.fullmatch(cell)}
        label = said.get("label") or said.get("description")
        if not label or _TOTAL.fullmatch(label):
            self.faults.append((row.line, f"{'it is a total' if label else 'it has no name'}; left out"))
            return None
        facts: dict[str, Any] = {name: said[name] for name in _TEXTS if name in said}
        facts["label"] = label[: limits.LABEL_CHARS]
        kind = kinds.kind_of(self._ontology, facts["label"], said.get("description"), said.get("category"))
        others = {c.key: values[cell] for c, values in self._others.items() if (cell := row.cells[c.index]) in values}
        listing = Listing(row.line, self.table.place(row.line), kind, facts, others)
        if "price" in said:
            if (price := figures.price(said["price"], self._known["price"].mark)) is None:
                self._unread(listing, "price", said["price"])
            else:
                named = said.get("currency", "")
                currency = figures.currency(named) or named.upper() or figures.currency(said["price"])
                vague = currency in (None, "$", "¥", "kr")
                facts |= {"price": price, "currency": self._currency or currency if vague else currency}
        if not (unit := unit_in(said["unit"]) if "unit" in said else None) and "unit" in said:
            others[self._known["unit"].key] = said["unit"]
        for name in (name for name in sizes.FIELDS if name in said):
            if lengths := self._sizes.read(name, said[name], unit):
                listing.lengths |= lengths
            elif name == "size" and not re.search(r"\d\W*\w*\W*[x×]", said[name]):  # "Queen"
                others[self._known[name].key] = said[name]
            else:
                self._unread(listing, name, said[name])
        return listing

    def _unread(self, listing: Listing, name: str, cell: str) -> None:
        listing.others[self._known[name].key] = cell
        self.faults.append((listing.line, f"'{cell[:40]}' can't be read as one {name}; kept as text"))

    def _unit(self, listings: Sequence[Listing]) -> tuple[LengthUnit | None, bool]:
        """That of the bare numbers, and whether it is a guess."""
        if all(length.in_metres for listing in listings for length in listing.lengths.values()):
            return None, False
        if titled := re.search(r"(?i)\b(?:sizes?|dimensions?|measure\w*|units?)\b\W*(?:\w+\W*){1,3}", self.table.title):
            self._sizes.stated |= {*filter(None, [unit_in(titled[0])])}
        if len(self._sizes.stated) == 1:
            return next(iter(self._sizes.stated)), False
        unit = sizes.infer_unit((one.kind, sizes.squared(one.lengths, one.kind)) for one in listings)
        outcome = f"I assumed {NAMES[unit]}, from typical sizes" if unit else "they are kept as plain numbers"
        self.notes.append(f"Sizes have no unit: {outcome}. To be sure, put it in the headings, like 'width (cm)'.")
        return unit, True

    def _measure(self, listing: Listing, unit: LengthUnit | None, assumed: bool) -> None:
        if not unit:
            listing.others |= {axis: one.value for axis, one in listing.lengths.items() if not one.in_metres}
        size, guessed = {}, False
        for axis, (value, in_metres) in sizes.squared(listing.lengths, listing.kind).items():
            if not value or not (in_metres or unit):  # exports write 0 for unknown
                continue
            metres = value * METRES[unit] if unit and not in_metres else value
            if sizes.is_plausible(metres):
                size[axis], guessed = metres, guessed or (assumed and not in_metres)
            else:
                self.faults.append((listing.line, f"a {axis} of {metres:g} m is impossible; kept without it"))
        more = sizes.in_words(
            kinds.captions(listing.facts["label"], listing.facts.get("description")), size, listing.kind
        )
        listing.facts |= {axis: round(metres, 5) for axis, metres in (size | more).items()}
        if guessed or more:
            listing.facts["size_basis"] = "assumed"
