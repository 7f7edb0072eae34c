"""Runs one SPARQL query in a process of its own: a job comes on standard input, and JSON goes to standard output.

It is run as a script, and imports nothing of Roomwise, so that it starts quickly.
"""

import json
import os
import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pyoxigraph as ox

ONTOLOGY = ox.NamedNode("urn:roomwise:ontology")

_STRING = "http://www.w3.org/2001/XMLSchema#string"
_BARRED = {
    "service": "SERVICE isn't allowed: a query may not reach the network.",
    "from": "FROM isn't allowed: a query reads the whole store. To read one record, use GRAPH.",
}
_UPDATE = re.compile(
    r"(?:\s|#.*+|PREFIX[^<]*+<[^>]*+>|BASE\s*<[^>]*+>)*+(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)\b",
    re.IGNORECASE,
)


class Refused(Exception):
    pass


def check(text: str, prefixes: dict[str, str]) -> None:
    """Refuses a barred keyword, as Oxigraph's own parser sees it.

    That parser needs no space between words, and gives no tree, so a tokeniser of ours could disagree with it. Each
    barred word is misspelt instead: in a string, name or comment that does no harm, but as a keyword it won't parse.
    """
    if update := _UPDATE.match(text):
        raise Refused(f"{update[1].upper()} isn't allowed: a query may only read. Use SELECT, ASK or CONSTRUCT.")
    probe = text
    for word, refusal in _BARRED.items():  # SERVICE is first, so no probe that is run has it
        probe, found = _misspelt(probe, word)
        if found and (fault := _fault(probe, prefixes)):
            # Is the misspelling to blame? A stray last line lets us ask the parser, with no risk of running the query.
            as_written, misspelt = (_fault(f"{query}\n\0", prefixes) for query in (text, probe))
            raise Refused(fault if as_written == misspelt else refusal)


def _misspelt(text: str, word: str) -> tuple[str, int]:
    """The new spelling is one that the text doesn't have, so that no two names become one."""

    def pattern(letters: str) -> str:
        return "".join(rf"(?:{c}|\\u0*(?:{ord(c):x}|{ord(c.upper()):x}))" for c in letters)

    for letter in "qzxjkwyg":
        if not re.search(pattern(word[:2] + letter + word[3:]), text, re.IGNORECASE):
            return re.subn(f"(?i)({pattern(word[:2])}){pattern(word[2])}(?={pattern(word[3:])})", rf"\1{letter}", text)
    raise Refused(_BARRED[word])


def _fault(text: str, prefixes: dict[str, str]) -> str | None:
    try:
        ox.Store().query(text, prefixes=prefixes)
    except SyntaxError as error:
        return _malformed(error)
    return None


def _malformed(error: SyntaxError) -> str:
    """The parser's list of what it expected is long and often misleads, so it is left out."""
    place, _, expected = " ".join(str(error).split()).partition(": expected ")
    place = re.sub(r"error at (\d+):(\d+)", r"there is a mistake at or before line \1, column \2", place[:200])
    hint = " Is every prefix declared?" if "Prefix not found" in expected else ""
    return f"The query isn't valid SPARQL: {place}.{hint}"


def _term(term: Any) -> dict[str, Any]:
    if isinstance(term, ox.Triple):
        return {"type": "triple", "value": _binding(("subject", "predicate", "object"), term)}
    if not isinstance(term, ox.Literal):
        return {"type": "uri" if isinstance(term, ox.NamedNode) else "bnode", "value": term.value}
    extra = {"xml:lang": term.language} if term.language else {"datatype": term.datatype.value}
    return {"type": "literal", "value": term.value} | ({} if term.datatype.value == _STRING else extra)


def _binding(names: Iterable[str], row: Any) -> dict[str, Any]:
    return {name: _term(term) for name, term in zip(names, row, strict=False) if term is not None}


def _answer(job: dict[str, Any]) -> dict[str, Any]:
    check(job["text"], job["prefixes"])
    db = ox.Store(job["copy"])
    ontology = b"\n".join(Path(path).read_bytes() for path in job["ontology"])
    db.bulk_load(ontology, ox.RdfFormat.TURTLE, to_graph=ONTOLOGY)  # most of a small query's time
    found = db.query(job["text"], prefixes=job["prefixes"], use_default_graph_as_union=True)
    if isinstance(found, ox.QueryBoolean):
        return {"head": {}, "boolean": bool(found)}
    names = ["subject", "predicate", "object"]
    if isinstance(found, ox.QuerySolutions):
        names = [variable.value for variable in found.variables]
    bindings: list[dict[str, Any]] = []
    room, truncated = job["bytes"], False
    for row in found:
        binding = _binding(names, row)
        room -= len(json.dumps(binding))
        if truncated := len(bindings) == job["rows"] or room < 0:
            break
        bindings.append(binding)
    return {"head": {"vars": names}, "results": {"bindings": bindings}, "truncated": truncated}


def _confine(job: dict[str, Any]) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(5)
        signal.alarm(int(job["seconds"]) + 2)  # in case the parent dies first
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            _, most = resource.getrlimit(resource.RLIMIT_DATA)
            resource.setrlimit(resource.RLIMIT_DATA, (job["memory"] if most < 0 else min(job["memory"], most), most))


def main() -> None:
    job = json.load(sys.stdin)
    _confine(job)
    try:
        reply = _answer(job)
    except Refused as error:
        reply = {"refused": str(error)}
    except SyntaxError as error:
        reply = {"refused": _malformed(error)}
    except RuntimeError as error:
        reply = {"refused": f"The query failed: {str(error)[:200]}."}
    print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
