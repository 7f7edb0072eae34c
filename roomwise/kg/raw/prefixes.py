"""The prefixes that every SPARQL query may use without declaring them."""

from roomwise.ontology.triples import RDF, RDFS, RW, SKOS

PREFIXES = {
    "rw": RW,
    "k": "urn:roomwise:kind:",
    "t": "urn:roomwise:room-type:",
    "m": "urn:roomwise:material:",
    "c": "urn:roomwise:colour:",
    "s": "urn:roomwise:style:",
    "q": "urn:roomwise:quality:",
    "r": "urn:roomwise:criterion:",
    "bot": "https://w3id.org/bot#",
    "rdf": RDF,
    "rdfs": RDFS,
    "skos": SKOS,
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "dct": "http://purl.org/dc/terms/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
