"""IFC building models: each space is a room, with the furniture in it and the doors and windows round it."""

from roomwise.ontology import Ontology
from roomwise.readers import isolated, models3d
from roomwise.readers.file import File
from roomwise.readers.ifc.model import Model
from roomwise.rooms.model import Room

_BEGINNING = r"(/\*(?s:.*?)\*/\s*)?ISO-10303-21"


def matches(file: File) -> bool:
    return bool(_models_in(file)) or file.gunzipped_head.begins(_BEGINNING)


def read(file: File, ontology: Ontology) -> list[Room]:
    from roomwise.readers.ifc.building import rooms_in

    return rooms_in(isolated.run(_parse, file, "IFC"), file.stem.removesuffix(".ifc") or "building", ontology)


def _models_in(archive: File) -> list[str]:
    return [name for name in archive.entries if name.lower().endswith(".ifc") and not name.startswith("__MACOSX")]


def _parse(file: File) -> Model:
    from roomwise.readers.ifc import parsing

    return parsing.parse(models3d.only(file, models) if (models := _models_in(file)) else file.gunzipped)
