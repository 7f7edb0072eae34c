"""Spells a pattern in Cypher. Users' words go in only as parameters."""

from collections.abc import Iterable

from roomwise.kg import names
from roomwise.kg.products import COLUMN
from roomwise.kg.query.pattern import ROOM, ROOMS, Compare, Contents, Count, Group, Not, Pattern, Property, Test, Typed


class Cypher:
    """Good for one pattern."""

    def __init__(self) -> None:
        self.parameters: dict[str, float | str] = {}

    def spell(self, pattern: Pattern) -> str:
        node = pattern.node
        path = f"({node}:Product:{names.NODE})" if node == "product" else f"({ROOM}:Room:{names.NODE})"
        lines = [f"MATCH {path}{_link(pattern.links, node) if pattern.links else ''}"]
        tests = [*map(self._truth, pattern.tests), *[f"{ROOM}.iri STARTS WITH '{ROOMS}'"] * (node != "product")]
        lines += ["WHERE " + "\n  AND ".join(tests)] if tests else []
        if isinstance(pattern.value, Contents):
            lines.append(f"WITH *, COUNT {self._contents(pattern.value)} AS value")
        elif pattern.value:
            lines.append(f"UNWIND [] + {_property(pattern.value)} AS value WITH * WHERE value IS :: INTEGER | FLOAT")
        value = ", value" * bool(pattern.value)
        first = {"lowest": "value, ", "highest": "value DESC, ", None: ""}[pattern.order]
        if pattern.aggregate:
            total = (
                "count(*)" if pattern.aggregate == "count" else f"{pattern.aggregate.replace('average', 'avg')}(value)"
            )
            lines += [f"UNWIND [] + {_property(pattern.group)} AS key"] if pattern.group else []
            group = ", toString(key) AS name" * bool(pattern.group)
            lines.append(f"WITH DISTINCT {node}{group}{value * (pattern.aggregate != 'count')}")
            lines.append(f"RETURN {'name, ' * bool(group)}{total} AS total, count(*) AS size")
            lines += [f"ORDER BY {first.replace('value', 'total')}name LIMIT {pattern.limit}"] if group else []
        else:
            shown = ", ".join(f"{_property(of)} AS {name}" for name, of in pattern.shown.items())
            place = "toLower(place), " * ("place" in pattern.shown)
            lines.append(f"RETURN DISTINCT {node}.iri AS iri, {shown}{value}")
            lines.append(f"ORDER BY {first}{place}toLower(name), iri LIMIT {pattern.limit}")
        return "\n".join(lines)

    def _truth(self, test: Test) -> str:
        match test:
            case Typed():
                return f"{test.node}:{names.label(test.iri)}"
            case Compare():
                return self._comparison(test)
            case Contents():
                return f"EXISTS {self._contents(test)}"
            case Count():
                return f"COUNT {self._contents(test.of)} {test.op.replace('is', '=')} {test.value:g}"
            case Not(test=Typed() | Contents()):
                return f"NOT {self._truth(test.test)}"
            case Not():  # a missing property makes a test null, where SPARQL's is false
                return f"NOT coalesce({self._truth(test.test)}, false)"
            case Group():
                return f"({(' OR ' if test.either else ' AND ').join(map(self._truth, test.tests))})"

    def _comparison(self, test: Compare) -> str:
        own = _property(test.of)
        if test.op == "known" or test.value is None:
            return f"{own} IS NOT NULL"
        self.parameters[name := f"v{len(self.parameters) + 1}"] = test.value
        op = test.op.replace("contains", "CONTAINS").replace("is", "=")
        # A property with one value isn't a list until one is added to it.
        if test.folded:
            return f"any(v IN [] + {own} WHERE toLower(toString(v)) {op} ${name})"
        if isinstance(test.value, str):
            return f"${name} IN [] + {own}"
        return f"any(v IN [] + {own} WHERE v {op} ${name})" if COLUMN in test.of.predicate else f"{own} {op} ${name}"

    def _contents(self, contents: Contents) -> str:
        where = f" WHERE {' AND '.join(map(self._truth, contents.tests))}" if contents.tests else ""
        return f"{{ ({ROOM}){_link(contents.links, contents.node)}{where} }}"


def _link(links: Iterable[str], node: str) -> str:
    return f"-[:{'|'.join(map(names.relationship, links))}]->({node})"


def _property(of: Property) -> str:
    return f"{of.node}.{names.property(of.predicate)}"
