"""Guards are tried only on a listener and files that the test makes."""

import csv
import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from roomwise import Roomwise, limits
from roomwise.errors import BadInput

ENDLESS = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"


@pytest.fixture
def roomwise(bedroom):
    with Roomwise() as roomwise:
        roomwise.add(bedroom)
        yield roomwise


def copies(tmp_path):
    return list((tmp_path / "store").glob("query-*"))


def test_every_form_sees_the_records_and_the_ontology(roomwise, tmp_path):
    found = roomwise.query("SELECT ?w ?none { ?o a k:bed ; a/rdfs:subClassOf+ k:furniture ; rw:width ?w }")
    assert (found.columns, found.rows, found.truncated) == (["w", "none"], [[1.6, None]], False)
    assert roomwise.query("ASK { GRAPH ?g { ?r a t:bedroom } }").to_json() == {"head": {}, "boolean": True}
    built = roomwise.query("CONSTRUCT { k:bed rw:n 2 } {}").rows
    assert built == [["urn:roomwise:kind:bed", "urn:roomwise:schema:n", 2]]
    assert "couch" in [row[2] for row in roomwise.query("DESCRIBE k:sofa").rows]
    assert not copies(tmp_path)


def test_a_store_that_is_not_there_is_not_made(tmp_path):
    assert Roomwise().query("ASK { k:sofa a rw:Kind }").rows == [[True]]
    assert not (tmp_path / "store").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("SELECT * { SERVICE <URL> { ?s ?p ?o } }", "SERVICE"),
        ("ASK{serviceSILENT<URL>{}}", "SERVICE"),
        ("PREFIX : <URL> ASK { FILTER(1<2)SERVICE:x#>\n{} }", "SERVICE"),
        ("ASK { FILTER EXISTS { \\u0053ERVICE <URL> {} } }", "SERVICE|valid"),
        ("SELECT * FROM <URL> { ?s ?p ?o }", "FROM"),
        ("SELECT*FROM NAMED<FILE>{ ?s ?p ?service }", "FROM"),
        ("# first\nLOAD <URL>", "only read"),
        ("PREFIX a: <urn:a> DELETE WHERE { ?s ?p ?o }", "only read"),
        ("SELECT ?from { ?from", "isn't valid SPARQL"),
        ("SELECT * { ?s nope:x ?o }", "prefix"),
        ("ASK { FILTER " + "(" * 9000 + "1" + ")" * 9000 + "}", "nested"),
    ],
    ids=range(11),
)
def test_refusals(listener, tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        Roomwise().query(text.replace("URL", listener).replace("FILE", (tmp_path / "a.ttl").as_uri()))


def test_barred_words_are_harmless_elsewhere():
    text = """PREFIX service: <urn:from#> # SERVICE <urn:x> {}
    SELECT ?from ("FROM service" AS ?Service) { BIND(service:from AS ?from) OPTIONAL { ?s prov:wasDerivedFrom ?o } }"""
    assert Roomwise().query(text).rows == [["urn:from#from", "FROM service"]]


def test_a_slow_query_is_stopped_and_holds_nobody_up(roomwise, bedroom, tmp_path):
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(roomwise.query, ENDLESS, seconds=3)
        while not copies(tmp_path) and not slow.done():
            time.sleep(0.01)
        roomwise.add(bedroom)
        assert not slow.done()
        with pytest.raises(BadInput, match="time limit of 3 s"):
            slow.result()
    assert not copies(tmp_path)


def test_memory_is_capped(monkeypatch):
    monkeypatch.setattr(limits, "QUERY_MEMORY_BYTES", 2**27)
    doubling = " ".join(f"BIND(CONCAT(?v{n}, ?v{n}) AS ?v{n + 1})" for n in range(28))
    with pytest.raises(BadInput, match="memory limit"):
        Roomwise().query(f'SELECT (STRLEN(?v28) AS ?n) {{ BIND("a" AS ?v0) {doubling} }}')


def test_a_cut_result_says_so(monkeypatch):
    three = "SELECT * { VALUES ?n { 1 2 3 } }"
    assert [Roomwise().query(three, rows=rows).truncated for rows in (2, 3)] == [True, False]
    monkeypatch.setattr(limits, "QUERY_RESULT_BYTES", 100)
    assert Roomwise().query(three).rows == [[1]]


def test_an_abandoned_copy_is_swept(roomwise, tmp_path):
    (old := tmp_path / "store" / f"query-{'0' * 16}").mkdir()
    os.utime(old, (0, 0))
    roomwise.close()
    roomwise.rooms()
    assert not old.exists()


def test_csv_cells_are_never_formulas():
    text = Roomwise().query('SELECT * { VALUES ?v { "=1+1" " @x" "-a" "a;=b" -2 "a,b" } }').to_csv()
    assert [cell for (cell,) in csv.reader(io.StringIO(text))] == ["v", "'=1+1", "' @x", "'-a", "a;'=b", "-2", "a,b"]
