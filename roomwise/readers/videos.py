"""Opens a video, and gives its frames upright, with their times."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import av
from PIL import Image

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File

# Only containers that hold their own frames: a playlist would have FFmpeg open other files.
_CONTAINERS = {"format_whitelist": "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg"}


class Frame(NamedTuple):
    seconds: float  # from the first frame
    picture: Image.Image


@dataclass(frozen=True)
class Frames:
    """Decoded as they are iterated. The length is the header's, for showing progress."""

    file: File
    seconds: float
    rate: float  # of the frames that are given, a second
    longest: int | None

    def __len__(self) -> int:
        return max(1, round(self.seconds * self.rate))

    def __iter__(self) -> Iterator[Frame]:
        first, given = None, -1
        with _decoding(self.file) as (container, stream):
            stream.codec_context.thread_type = "AUTO"
            for number, frame in enumerate(container.decode(stream)):
                time = frame.time if frame.time is not None else number / _rate(stream)
                first = time if first is None else first
                _within_limits(time - first, frame.width * frame.height)
                if (slot := int((time - first + 0.5 / _rate(stream)) * self.rate)) > given:
                    given = slot
                    yield Frame(time - first, self._upright(frame))
        if first is None:
            raise BadInput("the video has no frames")

    def _upright(self, frame: av.VideoFrame) -> Image.Image:
        scale = min(1.0, (self.longest or max(frame.width, frame.height)) / max(frame.width, frame.height))
        width, height = (max(1, round(side * scale)) for side in (frame.width, frame.height))
        pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
        return Image.fromarray(pixels).rotate(frame.rotation, expand=True)


def open_video(file: File, rate: float | None = None, longest: int | None = None, most: float = math.inf) -> Frames:
    """At most `rate` frames a second and about `most` in all, each no longer than `longest`."""
    with _decoding(file) as (container, stream):
        own = stream.duration * stream.time_base if stream.duration and stream.time_base else None
        seconds = float(own or (container.duration or 0) / av.time_base)
        _within_limits(seconds, stream.codec_context.width * stream.codec_context.height)
        return Frames(file, seconds, min(rate or math.inf, _rate(stream), most / max(seconds, 1)), longest)


def _rate(stream: av.VideoStream) -> float:
    return float(stream.average_rate or stream.guessed_rate or 25)


def _within_limits(seconds: float, pixels: int) -> None:
    if seconds > limits.VIDEO_SECONDS:
        raise TooLarge(f"the video is longer than {limits.VIDEO_SECONDS // 60} minutes")
    if pixels > limits.VIDEO_PIXELS:
        raise TooLarge("the video's frames are larger than 8K")


@contextmanager
def _decoding(file: File) -> Iterator[tuple[av.container.InputContainer, av.VideoStream]]:
    try:
        with av.open(io.BytesIO(file.data), "r", container_options=_CONTAINERS) as container:
            if not container.streams.video or not container.streams.video[0].codec_context:
                raise BadInput("there is no video in it")
            yield container, container.streams.video[0]
    except (av.FFmpegError, ValueError):  # the latter for a rotation that is no number
        raise BadInput("the video is damaged, cut short or in an unknown format; give an MP4, MOV or WebM") from None
