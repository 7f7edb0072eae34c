"""The prefixes that every SPARQL query may use without declaring them, and that an export declares."""

from roomwise.ontology.triples import BOT, PROV, RDF, RDFS, RW, SKOS, XSD

PREFIXES = {
    "rw": RW,
    "k": "urn:roomwise:kind:",
    "t": "urn:roomwise:room-type:",
    "m": "urn:roomwise:material:",
    "c": "urn:roomwise:colour:",
    "s": "urn:roomwise:style:",
    "q": "urn:roomwise:quality:",
    "r": "urn:roomwise:criterion:",
    "bot": BOT,
    "rdf": RDF,
    "rdfs": RDFS,
    "skos": SKOS,
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": PROV,
    "dct": "http://purl.org/dc/terms/",
    "xsd": XSD,
}
