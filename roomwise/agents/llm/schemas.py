"""The registry's tools as JSON schemas that any server takes: no references, no recursion, few tokens."""

from typing import Any

from roomwise.ontology import Ontology
from roomwise.tools.registry import Tool

Schema = dict[str, Any]

_KEPT = ("type", "enum", "description", "required")
_DEPTH = 2  # "the lamp on the table": one thing within another
_NAME_OR_OBJECT: Schema = {"anyOf": [{"type": "string"}, {"type": "object"}]}
OURS = ("weight",)  # arguments that are the planner's to set: they would let a model tilt the verdict


def parameters(tool: Tool, ontology: Ontology, brief: bool = False) -> Schema:
    """`brief` leaves out the fields of a `Which` and the criteria's ids, for a prompt that must stay small."""
    whole = tool.arguments.model_json_schema()

    def flat(node: Schema, within: tuple[str, ...]) -> Schema:
        said = {key: node[key] for key in _KEPT if key in node}
        if "$ref" in node:
            name = node["$ref"].rpartition("/")[2]
            if name == "Which" and brief:
                return _NAME_OR_OBJECT | said
            if within.count(name) >= _DEPTH:
                return {"type": "string"} | said
            inner = flat(whole["$defs"][name], (*within, name))
            return ({"anyOf": [{"type": "string"}, inner]} if name == "Which" else inner) | said
        if options := [flat(option, within) for option in node.get("anyOf", ()) if option.get("type") != "null"]:
            return (options[0] if len(options) == 1 else {"anyOf": options}) | said
        if "const" in node:
            said["enum"] = [node["const"]]
        if node.get("type") == "array":
            items = [flat(item, within) for item in node.get("prefixItems") or [node.get("items", {})]]
            said["items"] = items[0] if items.count(items[0]) == len(items) else {"anyOf": items}
        if keys := flat(node["propertyNames"], within).get("enum") if "propertyNames" in node else None:
            said["description"] = f"{said.get('description', '')} Keys: {', '.join(keys)}.".lstrip()
        if "properties" in node:
            said["properties"] = {name: flat(field, within) for name, field in node["properties"].items()}
        return said

    schema = flat(whole, ())
    fields = schema["properties"] = {name: field for name, field in schema["properties"].items() if name not in OURS}
    ids = {"quality": ontology.qualities} | ({} if brief else {"criterion": ontology.criteria})
    for name in ids.keys() & (schema.get("required", ()) if brief else fields.keys()):  # briefly, each list once
        fields[name] = fields[name] | {"enum": list(ids[name])}
    return schema


def function(name: str, description: str, parameters: Schema) -> Schema:
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}
