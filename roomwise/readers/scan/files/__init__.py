"""Turns a point cloud or a mesh into a Surface. Only the file's own bytes are read, never a path or URL in it."""

import struct
from importlib import import_module

import numpy as np

from roomwise import extras
from roomwise.errors import BadInput
from roomwise.readers import isolated, models3d
from roomwise.readers.file import File
from roomwise.readers.scan.surface import Surface

_DAMAGE = (ArithmeticError, AttributeError, LookupError, RuntimeError, SyntaxError, TypeError, ValueError, struct.error)


def load(file: File) -> Surface:
    """The file may be a zip archive of the model with its materials and textures."""
    main = models3d.Bundle.of(file).main
    if not (format := models3d.format_of(main)):
        raise BadInput("not a PLY, PCD, OBJ, STL, glTF or USD file")
    native = format == "usd" or (format == "gltf" and b"KHR_draco_mesh_compression" in main.data)
    return isolated.run(_read, file, format.upper()) if native else _read(file)


def _read(file: File) -> Surface:
    bundle = models3d.Bundle.of(file)
    format = str(models3d.format_of(bundle.main))
    try:
        with extras.needed("formats"), np.errstate(all="ignore"):
            surface: Surface = import_module(f"{__name__}.{format}").read(bundle)
    except _DAMAGE:
        raise BadInput(f"the {format.upper()} file is damaged or cut short") from None
    return surface
