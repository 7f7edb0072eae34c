"""Tells the formats of 3D models apart, and finds what a model refers to inside its own archive."""

import posixpath
from dataclasses import dataclass, field
from urllib.parse import unquote

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File

_OBJ = r"((#.*+|(o|g|s|usemtl|v[ntp])\b.*+)\s*+)*+(mtllib |v([ \t]+[-+]?\.?\d\S*){3})"
ENDINGS = (".usdz", ".usdc", ".usda", ".usd", ".glb", ".gltf", ".obj", ".ply", ".pcd", ".stl")  # the richest first


def format_of(file: File) -> str | None:
    """The module in scan/files/ that reads it."""
    if file.begins(rb"ply\s+(comment[^\n]*+\s+)*+format "):
        return "ply"
    if file.begins(r"(#.*\n\s*)*(VERSION .*\n\s*)?FIELDS "):
        return "pcd"
    if file.begins(b"#usda |PXR-USDC"):
        return "usd"
    if file.begins(b"glTF") or (file.begins(r'\{\s*"') and _is_gltf(file)):
        return "gltf"
    if file.begins(_OBJ):
        return "obj"
    triangles = int.from_bytes(file.data[80:84], "little")
    if file.begins(r"solid.*\s+facet normal ") or (triangles and len(file.data) == 84 + 50 * triangles):
        return "stl"
    return None


def _is_gltf(file: File) -> bool:
    return b'"asset"' in file.data and "asset" in file.json and bool({"nodes", "meshes"} & file.json.keys())


def is_model(file: File) -> bool:
    return bool(_models_in(file) or format_of(file))


def _models_in(archive: File) -> list[str]:
    names = [name for name in archive.entries if not posixpath.basename(name).startswith("._")]  # macOS's shadows
    if names and names[0].lower().endswith(ENDINGS[1:4]):
        return names[:1]  # a USDZ begins with its root layer
    return next(filter(None, ([name for name in names if name.lower().endswith(end)] for end in ENDINGS)), [])


def only(archive: File, models: list[str]) -> File:
    if len(models) > 1:
        raise BadInput(f"the archive holds {len(models)} models; unpack it and give them one by one")
    return archive.entry(models[0], limits.FILE_BYTES)


@dataclass
class Bundle:
    """A model, and the archive that it came in, if any."""

    main: File
    archive: File | None = None
    _opened: dict[str, File] = field(default_factory=dict)

    @classmethod
    def of(cls, file: File, nested: bool = False) -> "Bundle":
        if not (models := _models_in(file)):
            return cls(file)
        main = only(file, models)
        return cls.of(main, nested=True) if main.entries and not nested else cls(main, file)

    def beside(self, reference: str, origin: File | None = None) -> File | None:
        """The entry that the model, or another entry, refers to. Exporters get folders and capitals wrong."""
        if not self.archive:
            return None
        folder = posixpath.dirname((origin or self.main).name)
        paths = [posixpath.join(folder, path.replace("\\", "/")) for path in (reference, unquote(reference))]
        exact = [name for path in paths if (name := posixpath.normpath(path)) in self.archive.entries]
        bases = {posixpath.basename(path).casefold() for path in paths}
        alike = (name for name in self.archive.entries if posixpath.basename(name).casefold() in bases)
        if not (name := exact[0] if exact else next(alike, "")):
            return None
        if name not in self._opened:
            self._opened[name] = self.archive.entry(name, limits.FILE_BYTES)
            if sum(len(entry.data) for entry in self._opened.values()) > limits.MODEL_BYTES:
                raise TooLarge(f"the archive unpacks to more than {limits.MODEL_BYTES // 2**20} MB")
        return self._opened[name]
