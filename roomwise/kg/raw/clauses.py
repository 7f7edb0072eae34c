"""Reads Cypher as tokens, to refuse what could reach past the graph before the server sees it."""

import re
from itertools import takewhile

from roomwise.errors import BadInput

READ_ONLY = "A query may only read: it can't write, or run a command."

_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_TOKEN = re.compile(
    r"""(?P<space>\s+|//[^\r\n]*|/\*.*?\*/)
    |(?P<string>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")
    |(?P<name>(?:`[^`\\]*`)+|\$\w+|[^\W\d]\w*)
    |\d+|(?!/\*)[-+*/%^=<>~!&|.,:;$?()\[\]{}]""",
    re.VERBOSE | re.DOTALL,
)
_OPENERS = frozenset(["MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN"])
_BARRED = {
    "CALL": "CALL isn't allowed. For a subquery, use EXISTS, COUNT or COLLECT { … }.",
    "LOAD": "LOAD CSV isn't allowed: a query may not reach files or the network.",
    "USE": "USE isn't allowed: a query reads the store's own database.",
}
# Cypher reserves no words. Between these, one can only be a name.
_BEFORE_NAME = frozenset(".:,([|&")
_AFTER_NAME = re.compile(
    r"[^\w`({]|AS|AND|OR|XOR|IN|IS|STARTS|ENDS|CONTAINS|WHEN|THEN|ELSE|END|ASC|DESC|"
    r"WHERE|ORDER|SKIP|LIMIT|MATCH|OPTIONAL|WITH|UNWIND|RETURN|UNION"
)
_BUILT_IN = re.compile(
    r"(date|time|datetime|localtime|localdatetime)\.(truncate|transaction|statement|realtime|fromepoch(millis)?)"
    r"|duration\.(between|inmonths|indays|inseconds)|point\.(distance|withinbbox)|vector\.similarity\.(cosine|euclidean)",
    re.IGNORECASE,
)


def checked(text: str) -> str:
    """The text to send: its escapes are decoded and its comments blanked, so the server reads what we read."""
    text = _decoded(text)
    pieces: list[str] = []
    words: list[str] = []
    at = 0
    while at < len(text):
        if not (token := _TOKEN.match(text, at)):
            line = text.count("\n", 0, at) + 1
            raise BadInput(f"The query isn't valid Cypher: line {line} has a stray or unclosed {text[at]!r}.")
        at = token.end()
        pieces.append(re.sub(r"[^\n]", " ", token[0]) if token["space"] else token[0])
        if not token["space"]:
            words.append("_" if token["string"] else token[0])
    _check(words[:-1] if words[-1:] == [";"] else words)
    return "".join(pieces)


def _decoded(text: str) -> str:
    """Neo4j decodes escapes before anything else, so one can spell a keyword or end a string."""

    def decode(escape: re.Match[str]) -> str:
        return escape[0] if escape[1] is None else chr(int(escape[1], 16))

    try:
        text = _ESCAPE.sub(decode, text).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise BadInput("The query has an escape for half of a surrogate pair.") from None
    if any(escape[1] for escape in _ESCAPE.finditer(text)):
        raise BadInput("The query has an escape inside an escape. Write a backslash as two.")
    return text


def _check(words: list[str]) -> None:
    if ";" in words:
        raise BadInput("Send one query at a time.")
    upper = [word.upper() for word in words]
    for at, (before, word, after) in enumerate(zip(["", *upper], upper, [*upper[1:], ";"], strict=False)):
        if word in _BARRED and before not in _BEFORE_NAME and not _AFTER_NAME.fullmatch(after):
            raise BadInput(_BARRED[word])
        if after == "(" and "." in (name := _function(words[: at + 1])) and not _BUILT_IN.fullmatch(name):
            raise BadInput(f"{name[:100]}() isn't allowed: only Cypher's built-in functions are.")
    if not upper or upper[0] not in _OPENERS:
        raise BadInput("A query may only read, and must start with MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN.")


def _function(words: list[str]) -> str:
    """The dotted name that these words end with."""
    pairs = zip(words[-2::-2], words[-3::-2], strict=False)
    parts = [words[-1], *(name for _, name in takewhile(lambda pair: pair[0] == ".", pairs))]
    return ".".join(reversed(parts)).replace("`", "") if re.match(r"[^\W\d]|`", words[-1]) else ""
