"""The graph itself: read-only queries, and browsing."""

from typing import Any

from flask import Response, jsonify, request
from pydantic import BaseModel, Field

from roomwise import limits
from roomwise.kg.browsing import Neighbourhood, Node
from roomwise.kg.raw.examples import EXAMPLES
from roomwise.server import admission, spec
from roomwise.server.spec import workspace

api = spec.blueprint("graph", "Read-only queries in SPARQL or Cypher, and browsing from node to node.")

_JSON, _SPARQL, _CSV = "application/json", "application/sparql-results+json", "text/csv"


class Query(spec.Body):
    sparql: str | None = Field(
        None,
        max_length=limits.QUERY_CHARS,
        description="For the embedded store. A room is a `bot:Space`. `GET /graph` has examples.",
        examples=[EXAMPLES[0].sparql],
    )
    cypher: str | None = Field(None, max_length=limits.QUERY_CHARS, description="For Neo4j.", examples=[None])
    rows: int = Field(limits.QUERY_ROWS, ge=1, le=limits.QUERY_ROWS, description="The most rows to give.")
    seconds: float = Field(limits.QUERY_SECONDS, gt=0, le=limits.QUERY_SECONDS, description="The time limit.")


class Example(BaseModel):
    title: str
    query: str


class Graph(BaseModel):
    language: str = Field(description="`sparql` or `cypher`.")
    examples: list[Example]


class Search(BaseModel):
    text: str = Field("", max_length=limits.LABEL_CHARS, description="Part of a name. With none, rooms are listed.")
    limit: int = Field(20, ge=1, le=limits.GRAPH_NODES)


class Nodes(BaseModel):
    nodes: list[Node]


class Around(BaseModel):
    node: str = Field(max_length=limits.QUESTION_CHARS, description="Its IRI, such as `urn:roomwise:kind:sofa`.")
    limit: int = Field(20, ge=1, le=limits.GRAPH_NODES)
    offset: int = Field(0, ge=0, le=limits.QUERY_ROWS)


_RESULT: dict[str, Any] = {
    "description": "SPARQL JSON results, or for Cypher `columns` and `rows`; CSV with `Accept: text/csv`. "
    "If rows were left out, `truncated` and the `Roomwise-Truncated` header are true.",
    "content": {type: {"schema": {"type": "string" if type == _CSV else "object"}} for type in (_JSON, _SPARQL, _CSV)},
}


@api.post("/query", responses={200: _RESULT})
def run_query(body: Query) -> Response:
    """Run a read-only query
    Give `sparql` or `cypher`, whichever `GET /graph` says that the store takes."""
    with admission.slot():
        result = workspace().query(body.sparql, cypher=body.cypher, rows=body.rows, seconds=body.seconds)
    type = request.accept_mimetypes.best_match([_JSON, _CSV, *([_SPARQL] if result.sparql else [])], _JSON)
    response = Response(result.to_csv()) if type == _CSV else jsonify(result.to_json())
    response.mimetype = type
    response.headers["Roomwise-Truncated"] = str(result.truncated).lower()
    return response


@api.get("/graph", responses={200: Graph})
def get_graph() -> Response:
    """Get the store's query language, with examples"""
    language = workspace().language
    examples = [Example(title=example.title, query=getattr(example, language)) for example in EXAMPLES]
    return spec.reply(Graph(language=language, examples=examples))


@api.get("/graph/nodes", responses={200: Nodes})
def find_nodes(query: Search) -> Response:
    """Find nodes by name"""
    return spec.reply(Nodes(nodes=workspace().nodes(query.text, query.limit)))


@api.get("/graph/neighbours", responses={200: Neighbourhood})
def get_neighbours(query: Around) -> Response:
    """Get a node's properties, and a page of its neighbours"""
    return spec.reply(workspace().neighbours(query.node, query.offset, query.offset + query.limit))
