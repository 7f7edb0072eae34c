"""Guards are tried only on a listener and a server that the tests start."""

import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput
from roomwise.kg.raw import clauses

HARMLESS = [
    "RETURN 'CALL db.labels()' AS text // LOAD CSV",
    'RETURN "it\\"s \\u00e9 USE x" /* CALL x() */ AS `LOAD CSV`;',
    "MATCH (call:Load {use: 1})-[:USE]->(n) WHERE n.call IN [1] RETURN call, n.load AS load ORDER BY load DESC",
    "WITH 1 AS use RETURN use",
    "RETURN duration.between(date('2020-01-01'), date('2020-01-03')), point({x: 1, y: 2}), 0.0 / 0.0",
]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("CALL db.labels()", "CALL"),
        ("WITH 1 AS as CALL/**/`db`.labels() YIELD label RETURN label", "CALL"),
        ("WITH 1 AS n \\u0043ALL db.labels() YIELD label RETURN label", "CALL"),
        ("WITH 'a\\u0027 AS a load csv FROM $x AS row RETURN row //'", "LOAD"),
        ("WITH 1 AS n //\\u000a LOAD CSV FROM $x AS row RETURN row", "LOAD"),
        ("RETURN '\\u005cu0027'", "inside an escape"),
        ("RETURN apoc . /**/ `text`.join([], '')", "apoc.text.join"),
        ("RETURN `apoc.version`()", "apoc.version"),
        ("RETURN 1 UNION USE system RETURN 1", "USE"),
        ("SHOW USERS", "only read"),
        ("CREATE (n)", "only read"),
        ("RETURN 1; RETURN 2", "one query"),
        ("RETURN 'open", "unclosed"),
        ("// nothing", "must start"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        clauses.checked(text)


def test_neo4j_runs_harmless_queries_and_gives_plain_values(neo4j, bedroom):
    with Roomwise(neo4j.address) as roomwise:
        roomwise.add(bedroom)
        found = [roomwise.query(cypher=text).rows for text in HARMLESS]
        assert found == [[["CALL db.labels()"]], [['it"s é USE x']], [], [[1]], [["P2D", [1, 2], "nan"]]]
        [[(room, link, bed)]] = roomwise.query(cypher="MATCH p = (:Room)-->(:Bed) RETURN p").rows
        assert ("Room" in room["labels"], link["type"], bed["properties"]["width"]) == (True, "CONTAINS", 1.6)
        cut = roomwise.query(cypher="UNWIND range(1, 1000000000) AS n RETURN n", rows=2)
        assert cut.to_json() == {"columns": ["n"], "rows": [[1], [2]], "truncated": True}


def test_neo4j_refuses_by_its_own_plan_too(neo4j, bedroom, listener, monkeypatch):
    monkeypatch.setattr(clauses, "checked", str)
    with Roomwise(neo4j.address) as roomwise:
        roomwise.add(bedroom)
        for text in ("MATCH (n) DETACH DELETE n", f"LOAD CSV FROM '{listener}' AS r RETURN r", "CALL db.labels()"):
            with pytest.raises(BadInput, match="only read"):
                roomwise.query(cypher=text)
        assert len(roomwise.rooms()) == 1


def test_neo4j_stops_a_slow_query_and_explains_a_wrong_one(neo4j):
    with Roomwise(neo4j.address) as roomwise:
        with pytest.raises(BadInput, match="time limit"):
            roomwise.query(cypher="UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN sum(b)", seconds=1)
        for text, cause in (("MATCH (n RETURN n", "Invalid input.*line 1"), ("RETURN 1 / 0", "by zero")):
            with pytest.raises(BadInput, match=cause):
                roomwise.query(cypher=text)
