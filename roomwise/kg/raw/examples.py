"""Queries to start from, each in both languages."""

from typing import NamedTuple


class Example(NamedTuple):
    title: str
    sparql: str
    cypher: str


EXAMPLES = (
    Example(
        "Rooms by floor area",
        "SELECT ?room ?area WHERE {\n  ?r a bot:Space ; rw:name ?room ; rw:floorArea ?area .\n}\nORDER BY DESC(?area)",
        "MATCH (r:Room) WHERE r.floorArea IS NOT NULL\nRETURN r.name AS room, r.floorArea AS area\nORDER BY area DESC",
    ),
    Example(
        "Seating and its colours",
        "SELECT DISTINCT ?room ?seat ?color WHERE {\n  ?r rw:name ?room ; bot:containsElement ?item .\n"
        "  ?item a/rdfs:subClassOf* k:seating ; rdfs:label ?seat .\n  OPTIONAL { ?item rw:color ?color }\n}\n"
        "ORDER BY ?room ?seat",
        "MATCH (r:Room)-[:CONTAINS]->(item:Seating)\n"
        "RETURN DISTINCT r.name AS room, item.label AS seat, item.color AS color\nORDER BY room, seat",
    ),
    Example(
        "The commonest objects",
        "SELECT ?object (COUNT(*) AS ?count) WHERE {\n  ?r bot:containsElement/rdfs:label ?object .\n}\n"
        "GROUP BY ?object\nORDER BY DESC(?count) ?object\nLIMIT 10",
        "MATCH (:Room)-[:CONTAINS]->(item)\nRETURN item.label AS object, count(*) AS count\n"
        "ORDER BY count DESC, object\nLIMIT 10",
    ),
    Example(
        "Wider than 1.5 m",
        "SELECT ?room ?object ?width WHERE {\n  ?r rw:name ?room ; bot:containsElement ?item .\n"
        "  ?item rdfs:label ?object ; rw:width ?width .\n  FILTER (?width > 1.5)\n}\nORDER BY DESC(?width) ?object",
        "MATCH (r:Room)-[:CONTAINS]->(item) WHERE item.width > 1.5\n"
        "RETURN r.name AS room, item.label AS object, item.width AS width\nORDER BY width DESC, object",
    ),
)
