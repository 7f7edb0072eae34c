"""The `stated` tool: what the user's own documents say of something, with the sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from roomwise import limits, wording
from roomwise.kg import statements
from roomwise.kg.statements import SYMMETRIC, Entity, Statement
from roomwise.ontology.lexicon import stem
from roomwise.tools.findings import Context, Finding
from roomwise.tools.registry import Unanswerable, tool

Relation = Literal["partOf", "madeOf", "typicalOf", "goesWith", "usedIn"]
Role = Literal["subject", "object"]


@tool("documents", quotes=True)
def stated(
    context: Context,
    name: Annotated[str, Field(min_length=1, max_length=limits.LABEL_CHARS, description="walnut, Japandi, a sofa…")],
    relation: Relation | None = None,
    role: Annotated[Role | None, Field(description="Its end of the relation. Unset: either.")] = None,
    most: Annotated[int, Field(ge=1, le=50, description="Sentences.")] = 4,
) -> Iterator[Finding]:
    """Quotes what the user's documents say a thing is part of, made of, typical of, goes with or is used in."""
    asked = Entity.named(name, context.scene.ontology)
    documents = statements.documents(context.library) if context.library else []
    found: list[tuple[int, Statement, Entity]] = []
    for statement in (s for document in documents for s in document.statements if relation in (None, s.relation)):
        ends = {"subject": (statement.subject, statement.object), "object": (statement.object, statement.subject)}
        for its_role, (end, other) in ends.items():
            if (role in (None, its_role) or statement.relation in SYMMETRIC) and (fit := _fit(name, asked, end)):
                found.append((fit, statement, other))
    if not found:
        raise Unanswerable(f"Your documents state nothing of that sort about {name}.", missing=f"notes on {name}")
    quotes: dict[str, list[tuple[Statement, Entity]]] = defaultdict(list)
    for _, statement, other in sorted(found, key=lambda one: (-one[0], -one[1].confidence)):
        quotes[statement.sentence].append((statement, other))
    for sentence, said in list(quotes.items())[:most]:
        first = said[0][0]
        yield Finding(
            text=f"“{sentence}” ({first.source}, {first.place})",
            value=list(dict.fromkeys(other.label for _, other in said)),
            source=f"{first.source}, {first.place}",
            cites=[first.source_id],
            assumptions=[f"a model read it as: {wording.listing(dict.fromkeys(str(s) for s, _ in said))}"],
        )


def _fit(name: str, asked: Entity, end: Entity) -> int:
    """2 for the same term, 1 for a name that holds the words ("walnut table"), and 3 for both."""
    wanted, given = (" ".join(map(stem, re.findall(r"\w+", text))) for text in (name, end.label))
    return 2 * (asked.iri == end.iri) + (f" {wanted} " in f" {given} ")
