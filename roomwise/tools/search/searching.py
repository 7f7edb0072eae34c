"""The `search` tool."""

import math
import textwrap
from collections.abc import Iterator
from typing import Annotated, Any, get_args

from pydantic import Field

from roomwise import limits, wording
from roomwise.kg import products, rooms, sources
from roomwise.kg.products import Product
from roomwise.kg.store import Store
from roomwise.tools.findings import Context, Finding, Offer
from roomwise.tools.products import words
from roomwise.tools.registry import Unanswerable, tool
from roomwise.tools.search import corpus, ranking
from roomwise.tools.search.corpus import Item, Scope

SCOPES: tuple[Scope, ...] = get_args(Scope)

_HOLDERS = {"products": "catalogue", "objects": "room", "passages": "document"}
_QUOTE_CHARS = 400


@tool("search", quotes=True)
def search(
    context: Context,
    query: Annotated[str, Field(min_length=1, max_length=limits.QUESTION_CHARS, description="What to look for.")],
    within: Annotated[tuple[Scope, ...], Field(description="Unset: all three.")] = (),
    most: Annotated[int, Field(ge=1, le=50)] = 5,
    max_price: Annotated[float | None, Field(description="Finds only products that cost no more.")] = None,
) -> Iterator[Finding]:
    """Searches, by meaning and by words, the user's catalogues, documents and the objects in their stored rooms."""
    scopes = [scope for scope in SCOPES if scope in (within or SCOPES)]
    store = context.library.store if context.library else None
    held = {scope: items for scope in scopes if store and (items := corpus.items(store, scope))}
    if not (store and held):
        wanted = wording.a(wording.listing((_HOLDERS[scope] for scope in scopes), "or"))
        raise Unanswerable(f"There is nothing to search yet. Add {wanted} first.", missing=wanted)
    if max_price is not None and "products" in held:
        held = {"products": [i for i in held["products"] if i.facts.get("price", math.inf) <= max_price]}
    ranked = [
        pair for items in held.values() for pair in ranking.rank(query, items, context.encoder, context.scene.ontology)
    ]
    hits = ranking.best(ranked, most)
    details = products.by_iri(store, [item.iri for _, item in hits if item.scope == "products"])
    for score, item in hits:
        yield _finding(context, store, item, details.get(item.iri)).model_copy(update={"relevance": score})
    if not hits:
        yield Finding(
            text=f"Nothing in your {wording.listing((_HOLDERS[scope] + 's' for scope in held), 'or')} matches that.",
            source="the library",
        )


def _finding(context: Context, store: Store, item: Item, product: Product | None) -> Finding:
    entry = store.find(rooms.KIND if item.scope == "objects" else sources.KIND, item.cites)
    facts: dict[str, Any] = item.facts | ({"line": product.line} if product and product.line else {})
    place = next((f", {key} {facts[key]}" for key in ("page", "line") if key in facts), "")
    found = Finding(
        text="", value=facts.get("label"), source=f"{entry.name if entry else '?'}{place}", cites=[item.cites]
    )
    if product:
        found.text, found.assumptions = words.described(product, context.units), words.assumptions([product])
        found.products = [Offer(text=found.text, product=product)]
    elif item.scope == "objects":
        shade = facts.get("color", "#")
        looks = ", ".join(
            filter(None, (facts.get("colour_family") if shade[0] == "#" else shade, facts.get("material")))
        )
        found.text = wording.capital(f"{found.value} ({looks})" if looks else str(found.value))
        found.objects = [facts["id"]] if item.cites == context.scene.room.id and "id" in facts else []
    else:
        found.value = textwrap.shorten(item.gist, _QUOTE_CHARS, placeholder="…")
        found.text = f"“{found.value}”"
    return found
