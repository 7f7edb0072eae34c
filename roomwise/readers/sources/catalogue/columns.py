"""Works out what each column of a catalogue holds, from its heading."""

import re
from dataclasses import dataclass

import inflection

from roomwise.errors import BadInput
from roomwise.readers import figures
from roomwise.readers.tables import Table

# For each field, its headings from the surest to the least sure.
_HEADINGS = {
    "id": "id sku articlenumber articleno artno artnr artikelnummer number no code partnumber ref reference",
    "label": "name title bezeichnung nom nombre nome naam product item article model",
    "description": "description shortdescription desc longdescription details summary beschreibung descripcion",
    "category": "category type kind class group categories kategorie categorie categoria",
    "price": "price saleprice unitprice retailprice listprice sellingprice rrp msrp cost preis prix precio prezzo",
    "currency": "currency currencycode",
    "width": "width w wide breite largeur ancho",
    "depth": "depth d deep tiefe profondeur profundidad",
    "height": "height h high hohe hauteur altura",
    "length": "length l lange longueur largo",
    "diameter": "diameter dia durchmesser",
    "size": "dimensions dimension dims measurements size masse wxdxh wxhxd hxwxd hxdxw lxwxh lxdxh wxlxh wxd lxw wxl",
    "unit": "sizeunit dimensionunit dimensionsunit lengthunit unit units",
    "color": "colour color colours colors colourname colorname farbe couleur",
    "material": "material materials mainmaterial materiau madeof",
    "style": "style styles stil look aesthetic",
    "url": "url link webpage page website",
}
_FILLERS = {"product", "item", "overall", "total", "assembled", "in", "incl", "inc", "vat", "tax"}
_AXES = {"w": "width", "d": "depth", "h": "height", "l": "length"}
_ORDER = re.compile(r"\b[wdhl][a-z]*(?:\s*[x×*/]\s*[wdhl][a-z]*){1,2}\b")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    mark: str | None  # for decimals

    @property
    def key(self) -> str:
        """The heading in camelCase."""
        first, *rest = _words(self.heading) or [f"column{self.index + 1}"]
        return first + "".join(word.title() for word in rest)

    @property
    def order(self) -> list[str] | None:
        """The axes of "Size (H x W x D)"."""
        found = _ORDER.search(self.heading.lower().replace("_", " "))
        return [_AXES[part.strip()[0]] for part in re.split(r"[x×*/]", found[0])] if found else None


def field_of(heading: str) -> str | None:
    """The known field that a column with this heading would fill."""
    bare = _bare(Column(0, heading, None))
    return next((field for field, headings in _HEADINGS.items() if bare in headings.split()), None)


def sort_out(table: Table) -> tuple[dict[str, Column], list[Column]]:
    """The known fields' columns, and the others."""
    marks = [figures.decimal_mark(c for c in table.column(i) if len(c) < 25) for i in range(len(table.header))]
    columns = [Column(i, heading, marks[i]) for i, heading in enumerate(table.header) if any(table.column(i))]
    bare = {column: _bare(column) for column in columns}
    known: dict[str, Column] = {}
    for field, headings in _HEADINGS.items():
        if found := next((c for h in headings.split() for c in columns if bare[c] == h), None):
            known[field] = found
    if "label" not in known:
        worded = [c for c in columns if c not in known.values() and _is_worded(table.column(c.index))]
        named = [column for column in worded if _words(column.heading)[-1:] in (["name"], ["title"])]
        varied = [c for c in worded if 2 * len({*table.column(c.index)}) > len(table.rows)]  # not "yes" and "no"
        choices = [*named, known.get("description"), *varied, known.get("category"), *worded, known.get("id")]
        if not (label := next(filter(None, choices), None)):
            raise BadInput("no column names the rows; give one the heading 'name'")
        known["label"] = label
    return known, [column for column in columns if column not in known.values()]


def _is_worded(cells: list[str]) -> bool:
    return 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > len(cells)


def _words(heading: str) -> list[str]:
    return [word for word in figures.words(heading) if word.isalnum()]


def _bare(column: Column) -> str:
    """A heading without its unit, its currency and its asides."""
    heading = re.sub(r"[(\[].*", "", column.heading) or column.heading
    words = [word for word in _words(heading) if word not in figures.CURRENCIES and not figures.unit(word)]
    if column.order and words[:1] in (["size"], ["dimensions"]):
        return "size"
    return inflection.transliterate("".join([word for word in words if word not in _FILLERS] or words[:1]))
