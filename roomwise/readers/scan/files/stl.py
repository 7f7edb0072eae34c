"""STL: bare triangles, as text or binary."""

import re

import numpy as np

from roomwise.readers.models3d import Bundle
from roomwise.readers.scan.surface import Mesh, Surface

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", 9), ("spare", "<u2")])


def read(bundle: Bundle) -> Surface:
    data = bundle.main.data
    if len(data) == 84 + _FACET.itemsize * int.from_bytes(data[80:84], "little"):
        numbers = np.frombuffer(data, _FACET, offset=84)["corners"]
    else:
        facets = data[: data.rindex(b"endsolid")]
        numbers = np.loadtxt(re.findall(rb"(?m)^[ \t]*vertex(.+)", facets) or [b"none"])
    vertices = numbers.reshape(-1, 3).astype(np.float64)
    return Surface.of_meshes([Mesh(vertices, np.arange(len(vertices)).reshape(-1, 3))])
