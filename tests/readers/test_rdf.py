import gzip
import json

import pyoxigraph as ox
import pytest

from roomwise import Roomwise
from roomwise.errors import BadInput
from roomwise.workspace import Upload

SYNONYM = '<urn:roomwise:kind:bed> <http://www.w3.org/2004/02/skos/core#altLabel> "kipper" .'
XML = """<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE rdf:RDF [ {} ]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Bag rdf:about="&x;a"/></rdf:RDF>"""


@pytest.fixture
def roomwise():
    with Roomwise() as roomwise:
        yield roomwise


@pytest.mark.parametrize("suffix", ["ttl", "trig", "nt", "nq", "rdf", "jsonld"])
def test_every_syntax_is_read_packed_or_not(roomwise, suffix):
    data = ox.serialize(
        ox.parse("<urn:a> <urn:b> 1, [] .", ox.RdfFormat.TURTLE), format=ox.RdfFormat.from_extension(suffix)
    )
    added = roomwise.add(Upload(f"a.{suffix}", data), Upload(f"a.{suffix}.gz", gzip.compress(data))).sources
    assert [(source.type, source.summary) for source in added] == [("graph", "a graph of 2 statements")] * 2


def test_a_designers_synonym_applies_in_answers(roomwise, bedroom):
    assert roomwise.add(Upload("words.nt", SYNONYM.encode())).sources[0].type == "knowledge"
    assert roomwise.ask("How wide is the kipper?", bedroom).value == 1.6


def test_xml_may_abbreviate_with_entities(roomwise):
    assert roomwise.add(Upload("a.xml", XML.format('<!ENTITY x "urn:x:">').encode())).sources[0].type == "graph"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonld", json.dumps({"@context": "context.json"}), "nothing is fetched"),
        ("a.json", json.dumps({"@context": {"a": {"@context": [{}, "context.json"]}}}), "nothing is fetched"),
        ("a.jsonld", json.dumps({"@context": {"@import": "context.json"}}), "nothing is fetched"),
        ("a.jsonld", "[" * 99 + "]" * 99, "nested"),
        ("a.rdf", XML.format('<!ENTITY y "urn:"><!ENTITY x "&y;&y;">'), "entities"),
        ("a.rdf", XML.format('<!ENTITY x SYSTEM "other.xml">'), "entities"),
        ("a.ttl", "<urn:a> <urn:b> .", "not valid Turtle"),
        ("a.ttl", "# nothing", "no statements"),
        ("a.ttl", "<urn:a> <urn:b> <<( <urn:a> <urn:b> 1 )>> .", "triple terms"),
        ("a.ttl", "<urn:a> <urn:roomwise:store:kind> 'room' .", "reserved"),
        ("a.ttl", "<urn:mine> a <urn:roomwise:schema:Rule> .", "'mine'"),
    ],
)
def test_bad_rdf_is_refused_whole(roomwise, name, text, cause):
    with pytest.raises(BadInput, match=cause):
        roomwise.add(Upload(name, text.encode()))
    assert roomwise.sources() == []


def test_a_real_research_graph_is_a_plain_source(address, data):
    with Roomwise(address) as roomwise:
        (source,) = roomwise.add(data / "text" / "kg-aifb" / "graph.nt.gz").sources
        assert (source.type, source.summary) == ("graph", "a graph of 29,043 statements")
        assert len(roomwise._library.store.read("graph", source.id).triples) == 29_043
