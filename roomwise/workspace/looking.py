"""Where the eye goes in a picture or video, and how the room in it comes across."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from statistics import fmean
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, PrivateAttr

from roomwise import extras, limits, progress, readers
from roomwise.errors import BadInput
from roomwise.models.aesthetics.report import Prediction
from roomwise.readers.file import File
from roomwise.rooms.model import Spot
from roomwise.workspace.sources import Upload, opened
from roomwise.workspace.studying import Studying

if TYPE_CHECKING:
    from PIL.Image import Image

_SEEN_SIDE = 1024  # more than the networks take in
_FRAME_SIDE = 480


class Moment(BaseModel):
    seconds: float
    spots: tuple[Spot, ...]


class Glances(BaseModel):
    file: str
    width: int
    height: int
    moments: list[Moment] = Field(description="A picture is one moment, at 0 seconds.")


@dataclass(frozen=True)
class Gaze:
    """Predicted gaze. A picture is one moment, at 0 seconds."""

    file: str
    is_video: bool
    size: tuple[int, int]  # of the picture, or of a video's heat map
    moments: list[Moment]
    _maps: list[NDArray[np.float32]] = field(repr=False)
    heat_map: Callable[[], bytes] = field(repr=False)  # over the picture as a PNG, or over the video as an MP4

    def summary(self) -> Glances:
        return Glances(file=self.file, width=self.size[0], height=self.size[1], moments=self.moments)

    def density(self) -> NDArray[np.float32]:
        """(height, width), summing to 1; for a video, (moments, height, width)."""
        from PIL import Image

        maps = (Image.fromarray(one).resize(self.size, Image.Resampling.BILINEAR) for one in self._maps)
        sized = np.stack([np.asarray(one) for one in maps])
        sized /= sized.sum(axis=(1, 2), keepdims=True, dtype=np.float64)
        return sized if self.is_video else np.asarray(sized[0])


class Impression(BaseModel):
    dimension: str
    label: str
    score: float = Field(description="From 0 to 1; an ordinary room scores 0.5. For a video, the mean.")
    basis: Literal["measured", "predicted"]
    method: str
    along: list[float] = Field([], description="For a video: the score at each of `seconds`.")


class Ratings(BaseModel):
    file: str
    ratings: list[Impression]
    seconds: list[float] = Field([], description="For a video: the times of the frames that were rated.")
    study: list[Prediction] = Field([], description="From the model of your own study, if you have trained one.")
    _explain: Callable[[], dict[str, bytes]] = PrivateAttr(dict)

    def explain(self) -> dict[str, bytes]:
        """With a study's model, PNGs by name: its Grad-CAM and, for a video, its temporal attention."""
        return self._explain()

    def chart(self) -> bytes:
        """A PNG of how a video's ratings change along the walk."""
        from roomwise.media import charts, encoding

        guessed = [one.label for one in self.ratings if one.basis == "predicted"]
        note = "Seconds along the walk. An ordinary room scores 0.5. Dashed: estimates, not validated against people."
        return encoding.png(charts.along(self.seconds, {one.label: one.along for one in self.ratings}, guessed, note))


class Looking(Studying):
    def gaze(self, source: str | PathLike[str] | Upload, longest: int | None = None) -> Gaze:
        """Predicts where people look in a picture or video. `longest` caps the side of a picture's result."""
        with _looking(source) as file:
            from roomwise.media import encoding, heat
            from roomwise.models.vision.gaze import predict
            from roomwise.readers.impressions.attention import spots
            from roomwise.readers.pictures import open_picture
            from roomwise.readers.videos import open_video

            if file.is_video:
                video = open_video(file, 5, _FRAME_SIDE, limits.GAZE_FRAMES)
                seen = [(f, predict([f.picture], quick=True)[0]) for f in progress.track(video, "Predicting gaze")]
                moments = [Moment(seconds=round(frame.seconds, 2), spots=spots(one)) for frame, one in seen]

                def filmed() -> bytes:
                    return encoding.mp4((heat.over(frame.picture, one) for frame, one in seen), video.rate)

                return Gaze(file.name, True, seen[0][0].picture.size, moments, [one for _, one in seen], filmed)
            picture = open_picture(file, min(longest or _SEEN_SIDE, _SEEN_SIDE))
            (density,) = predict([picture])
            full = picture if picture.size == picture.info["size"] else None
            scale = min(1, (longest or max(picture.info["size"])) / max(picture.info["size"]))
            width, height = (max(1, round(side * scale)) for side in picture.info["size"])

            def drawn() -> bytes:
                return encoding.png(heat.over(full or open_picture(file, longest), density))

            return Gaze(file.name, False, (width, height), [Moment(seconds=0, spots=spots(density))], [density], drawn)

    def rate(self, source: str | PathLike[str] | Upload) -> Ratings:
        """Rates the room in a picture or video on fifteen dimensions. Nothing is stored: `add` keeps a photo's."""
        ontology = self.ontology
        with _looking(source) as file:
            from roomwise.models.vision import siglip
            from roomwise.readers.impressions import rating
            from roomwise.readers.pictures import open_picture
            from roomwise.readers.videos import open_video

            def scored(picture: "Image") -> dict[str, float]:
                return rating.scores(picture, siglip.embed_pictures([picture])[0], ontology)

            video = open_video(file, 2, _FRAME_SIDE, limits.RATED_FRAMES) if file.is_video else None
            frames = progress.track(video, "Rating frames") if video else ()
            walk = {round(frame.seconds, 2): scored(frame.picture) for frame in frames}
            scores = list(walk.values()) or [scored(open_picture(file, _SEEN_SIDE))]
            ratings = [
                Impression(
                    dimension=id,
                    label=dimension.label,
                    score=round(fmean(one[id] for one in scores), 3),
                    basis="measured" if dimension.gauge else "predicted",
                    method=rating.method(dimension),
                    along=[one[id] for one in walk.values()],
                )
                for id, dimension in ontology.dimensions.items()
            ]
            rated = Ratings(file=file.name, ratings=ratings, seconds=list(walk))
            if model := self._study_model():
                from roomwise.media import explanations
                from roomwise.readers.study.folder import each_second

                seen = each_second(file) if file.is_video else [open_picture(file, _FRAME_SIDE)]
                rated.study, rated._explain = model.rate(seen), lambda: explanations.drawn(seen, *model.explain(seen))
            return rated


@contextmanager
def _looking(source: str | PathLike[str] | Upload) -> Iterator[File]:
    upload = opened(source)
    with readers.opening(upload.data, upload.name) as file, extras.needed("vision"):
        if not (file.is_picture or file.is_video):
            raise BadInput("this is no picture or video; give a JPEG, PNG, WebP, HEIC, MP4, MOV or WebM")
        yield file
