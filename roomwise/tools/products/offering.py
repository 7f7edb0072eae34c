"""Names the products that would carry out a piece of advice."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from roomwise import wording
from roomwise.kg import products, sources
from roomwise.kg.derived import colour_family
from roomwise.kg.products import Product
from roomwise.rooms.changes import Change
from roomwise.tools.constraints import is_wanted
from roomwise.tools.findings import Context, Finding, Offer
from roomwise.tools.products import words
from roomwise.tools.products.resizing import Gap
from roomwise.tools.registry import tool
from roomwise.tools.trial import Trial

_MOST = 3
_SIZES_TRIED = 12
_NEUTRALS = {"white", "grey", "black", "beige", "brown"}


@tool("products", quotes=True)
def products_for_advice(
    context: Context,
    changes: Annotated[tuple[Change, ...], Field(description="Those of a piece of advice.", max_length=20)],
    max_price: Annotated[float | None, Field(description="For each, in the catalogue's currency.")] = None,
) -> Iterator[Finding]:
    """Products from the user's catalogues for what a piece of advice adds, each tried on a copy of the room."""
    if not (context.library and context.library.store.entries(products.CATALOGUE) and (gap := _gap(context, changes))):
        return
    stock = products.of_kind(context.library.store, gap.kind.id)
    offers: dict[str, tuple[Product, Offer]] = {}
    for product in _ranked(context, gap, stock, max_price):
        if len(offers) == _MOST or gap.tries == _SIZES_TRIED:
            break
        if (size := gap.size_of(product)) and product.label not in offers and (filled := gap.filled(size)):
            offers[product.label] = product, _offer(context, gap, product, filled)
    if not offers:
        return
    chosen, made = map(list, zip(*offers.values(), strict=True))
    names = wording.listing(dict.fromkeys(product.source for product in chosen))
    lead = f"From {names}, {'these fit' if len(made) > 1 else 'this fits'} there"
    lead = lead if gap.is_placed else f"From {names}, in about that size (not checked on a plan)"
    assumed = words.assumptions(chosen)
    yield Finding(
        question=f"Which {wording.plural(gap.kind.label)} would do?",
        text=f"{lead}{' (sizes as I read them)' * bool(assumed)}: {'; '.join(offer.text for offer in made)}.",
        value=[product.label for product in chosen],
        source=names,
        assumptions=assumed,
        products=made,
        cites=sorted({id for product in chosen if (id := sources.id_in(product.iri))}),
    )


def _gap(context: Context, changes: Sequence[Change]) -> Gap | None:
    """That of the first thing added; the rest come with it."""
    additions = [change for change in changes if change.op == "add" and change.fields.get("size")]
    label = additions[0].fields.get("label") if additions else None
    if not (isinstance(label, str) and (kind := context.scene.ontology.kind_of(label))):
        return None
    trial = Trial(context, {})
    trial.attempt(changes)  # refuses malformed ones
    alike = [change for change in additions if change.fields.get("label") == label]
    gap = Gap(trial, kind, alike, [change for change in changes if change not in alike])
    return gap if all(gap.size) else None


def _ranked(context: Context, gap: Gap, stock: list[Product], max_price: float | None) -> list[Product]:
    """The advised colour first, then neutral or unknown ones; within those the nearest in size, or the cheapest."""
    ontology, rules = context.scene.ontology, context.constraints
    advised = set(colour_family(ontology, gap.additions[0].fields.get("color")))
    ranks: list[tuple[tuple[Any, ...], Product]] = []
    for product in stock:
        size, price, shade = gap.size_of(product), product.price, product.color or product.colour_family
        if not size or (misfit := gap.misfit(size)) is None:
            continue
        if max_price is not None and (price is None or price > max_price):
            continue
        kind = ontology.kind_called(product.category_name or "") or gap.kind
        own = set(colour_family(ontology, shade))
        clashes = advised and own and not own & (advised | _NEUTRALS)
        if clashes or kind.is_a(*rules.unwanted) or (shade and not is_wanted(shade, context)):
            continue
        thrift = (price is None, price or 0) if rules.budget is not None else ()
        ranks.append(((not own & advised, kind != gap.kind, *thrift, round(misfit, 1), price is None, price), product))
    return [product for _, product in sorted(ranks, key=lambda pair: pair[0])]


def _offer(context: Context, gap: Gap, product: Product, additions: list[Change]) -> Offer:
    facts = {"label": product.label, "kind": gap.kind.id, "color": product.color, "material": product.material}
    facts["basis"] = {"size": product.size_basis} if product.size_basis else None  # type: ignore[assignment]
    fields = (
        {name: value for name, value in (change.fields | facts).items() if value is not None} for change in additions
    )
    changes = [change.model_copy(update={"fields": own}) for change, own in zip(additions, fields, strict=True)]
    return Offer(text=words.described(product, context.units), product=product, changes=changes)
