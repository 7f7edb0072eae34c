"""The graph itself: queries in SPARQL or Cypher, and browsing from node to node."""

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.kg.browsing import Browser, Neighbourhood, Node
from roomwise.kg.raw.bounds import Query
from roomwise.kg.raw.result import Result
from roomwise.workspace.base import Base

_OTHER_LANGUAGE = {
    "sparql": "This store is the embedded one, which takes SPARQL. Cypher needs a Neo4j store.",
    "cypher": "This store is Neo4j, which takes Cypher. SPARQL needs the embedded store.",
}


class Querying(Base):
    @property
    def language(self) -> str:
        """The one that the store takes queries in: "sparql" or "cypher"."""
        return self._library.store.language

    def query(
        self,
        sparql: str | None = None,
        *,
        cypher: str | None = None,
        rows: int = limits.QUERY_ROWS,
        seconds: float = limits.QUERY_SECONDS,
    ) -> Result:
        """Runs a query that may only read. `rows` and `seconds` can lower the limits."""
        if (sparql is None) == (cypher is None):
            raise BadInput("Give one query, in either SPARQL or Cypher.")
        if (text := sparql if self.language == "sparql" else cypher) is None:
            raise BadInput(_OTHER_LANGUAGE[self.language])
        return self._library.store.query(Query(text, rows, seconds))

    def nodes(self, text: str = "", most: int = 20) -> list[Node]:
        """The nodes whose names hold this text. With none, some rooms."""
        return Browser(self._library.store).search(text, most)

    def neighbours(self, node: str, start: int = 0, stop: int = 20) -> Neighbourhood:
        return Browser(self._library.store).neighbourhood(node, start, stop)
