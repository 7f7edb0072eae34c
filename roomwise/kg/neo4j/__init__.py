"""The store for teams: a property graph in Neo4j. docs/neo4j.md shows the mapping."""

from roomwise.kg.neo4j.store import Neo4jStore

__all__ = ["Neo4jStore"]
