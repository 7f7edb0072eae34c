"""A design from its files to its detectors, and to and from what the store keeps."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from roomwise.errors import BadInput
from roomwise.kg.signs import Artwork, Face, Seed, SignDesign
from roomwise.media import encoding
from roomwise.models.vision.signs.detector import Detector
from roomwise.readers import tables
from roomwise.readers.file import File
from roomwise.readers.pictures import open_picture
from roomwise.signage.contrast import contrast
from roomwise.signage.sizes import read_sizes
from roomwise.training.signs.design import Design, is_bare, read_design
from roomwise.training.signs.learning import learn
from roomwise.training.signs.photos import read_photos


class Effort(NamedTuple):
    seeds: Sequence[int]
    pictures: int | None  # to learn from, for each meaning; None leaves it to `learn`
    signs: int  # on a simulated walk
    repeats: int  # of each meaning on it, at least
    rate: float  # its frames a second


FULL = Effort((0, 1, 2), None, 48, 4, 5)  # with 24 signs, too few erred to tell a confusable pair from luck
QUICK = Effort((0, 1, 2), 30, 9, 1, 2.5)


@dataclass(frozen=True)
class Candidate:
    name: str
    design: Design
    faces: Sequence[Face]
    detectors: Sequence[Detector] = ()  # one for each seed, once it is learnt

    @staticmethod
    def read(name: str, files: Sequence[File], sizes: Mapping[str, str] = {}) -> "Candidate":
        """From its artwork, and any table of sizes."""
        design = read_design([file for file in files if not tables.matches(file)])
        known = read_sizes([file for file in files if tables.matches(file)], design.labels, sizes)
        faces = [
            Face(meaning=label, contrast=None if is_bare(art) else contrast(Image.fromarray(art)), **known[label])
            for label, art in sorted(design.artwork.items())
        ]
        return Candidate(name, design, faces)

    @staticmethod
    def of(name: str, kept: SignDesign) -> "Candidate":
        try:
            drawings = {face.meaning: File(b64decode(face.png), name) for face in kept.faces}
            detectors = [Detector.from_bytes(b64decode(seed.weights)) for seed in kept.seeds]
            artwork = {
                key: np.asarray(open_picture(png, transparent=True).convert("RGBA")) for key, png in drawings.items()
            }
        except (BadInput, ValueError) as error:
            raise BadInput(f"{name}: {error if isinstance(error, BadInput) else 'it is damaged'}") from None
        return Candidate(name, Design(artwork), [Face(**face.model_dump()) for face in kept.faces], detectors)

    def learnt(self, effort: Effort, photos: Sequence[File] = ()) -> "Candidate":
        if self.detectors:
            return self
        labels = self.design.labels
        pictures = effort.pictures and effort.pictures * len(labels)
        scenes = read_photos(photos, labels)
        # Seeds that shared their composites would agree too well, and luck would pass for a better design.
        return replace(self, detectors=[learn(self.design, [seed], scenes, pictures)[0] for seed in effort.seeds])

    def kept(self) -> SignDesign:
        drawings = (encoding.png(Image.fromarray(self.design.artwork[face.meaning])) for face in self.faces)
        faces = [
            Artwork(**dict(face), png=b64encode(png).decode()) for face, png in zip(self.faces, drawings, strict=True)
        ]
        return SignDesign(
            faces=faces, seeds=[Seed(weights=b64encode(one.to_bytes()).decode()) for one in self.detectors]
        )
