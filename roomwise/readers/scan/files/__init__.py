"""Turns a point cloud or a mesh into a Surface. Only the file's own bytes are read, never a path or URL in it."""

import struct
from importlib import import_module

import numpy as np

from roomwise import extras
from roomwise.errors import BadInput
from roomwise.readers import models3d
from roomwise.readers.file import File
from roomwise.readers.scan.surface import Surface


def load(file: File) -> Surface:
    """The file may be a zip archive of the model with its materials and textures."""
    bundle = models3d.Bundle.of(file)
    if not (format := models3d.format_of(bundle.main)):
        raise BadInput("not a PLY, PCD, OBJ, STL, glTF or USD file")
    try:
        with extras.needed("formats"), np.errstate(all="ignore"):
            surface: Surface = import_module(f"{__name__}.{format}").read(bundle)
    except (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError, struct.error):
        raise BadInput(f"the {format.upper()} file is damaged or cut short") from None
    return surface
