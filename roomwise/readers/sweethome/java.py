"""Older homes hold only a serialised Java object. This restates it as Home.xml, so that one mapping serves both.

javaobj parses the stream as plain data and runs none of it.
"""

from typing import Any
from xml.etree.ElementTree import Element

from roomwise import limits
from roomwise.errors import BadInput, TooLarge

_TAGS = {
    "Home": "home",
    "Level": "level",
    "Compass": "compass",
    "Room": "room",
    "Wall": "wall",
    "HomePieceOfFurniture": "pieceOfFurniture",
    "HomeDoorOrWindow": "doorOrWindow",
    "HomeLight": "light",
    "HomeShelfUnit": "shelfUnit",
    "HomeFurnitureGroup": "furnitureGroup",
    "HomeMaterial": "material",
    "HomeTexture": "texture",
    "Sash": "sash",
}
_LISTS = ("levels", "rooms", "walls", "sashes", "modelMaterials")
_FURNITURE = ("furnitureWithGroups", "furnitureWithDoorsAndWindows", "furniture")  # the same pieces, fullest first
_MOST_OBJECTS = 200_000


def to_xml(data: bytes) -> Element:
    from javaobj.v2.main import loads

    try:
        home = _element(loads(data), [], 0)
    except TooLarge:
        raise
    except Exception:  # javaobj has no error of its own: a damaged stream raises whatever it trips over
        home = None
    if home is None or home.tag != "home":
        raise BadInput("its Home entry can't be read; open the file in Sweet Home 3D and save it again")
    return home


def _element(instance: Any, seen: list[int], depth: int) -> Element:
    seen.append(instance.handle)
    if depth > limits.NESTING or len(seen) > _MOST_OBJECTS:
        raise TooLarge("its groups of furniture are nested too deeply")
    fields = _fields(instance)
    element = Element(_TAGS.get(instance.classdesc.name.rpartition(".")[2], "other"))
    for name, boxed in fields.items():
        value = getattr(boxed, "value", boxed)  # a String, Float or Integer
        if isinstance(value, bool):
            element.set(name, str(value).lower())
        elif isinstance(value, int) and name.lower().endswith("color"):
            element.set(name, f"{value & 0xFFFFFFFF:08X}")
        elif isinstance(value, str | int | float):
            element.set(name, str(value))
        elif name.lower().endswith("texture") or name == "compass":
            element.append(_element(value, seen, depth + 1))
            if name.endswith("Texture"):
                element[-1].set("attribute", name)
    element.set("id", str(instance.handle))
    if "level" in fields:
        element.set("level", str(fields["level"].handle))
    element.extend(Element("point", x=str(x), y=str(y)) for x, y in fields.get("points", ()))
    for name in (*_LISTS, next((name for name in _FURNITURE if name in fields), "")):
        element.extend(
            [_element(child, seen, depth + 1) for child in _items(fields.get(name, [])) if child is not None]
        )
    return element


def _fields(instance: Any) -> dict[str, Any]:
    return {f.name: value for part in instance.field_data.values() for f, value in part.items() if value is not None}


def _items(collection: Any) -> list[Any]:
    """A list, from inside Java's wrappers if need be: an unmodifiable list, or an array seen as a list."""
    return collection if isinstance(collection, list) else _items(next(iter(_fields(collection).values())))
