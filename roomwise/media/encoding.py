"""Pictures, charts and videos as the bytes of a file."""

import io
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

import av
from PIL import Image

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def png(drawing: "Image.Image | Figure") -> bytes:
    file = io.BytesIO()
    if isinstance(drawing, Image.Image):
        drawing.save(file, "PNG", compress_level=1)  # a photo hardly shrinks at the slower levels
    else:
        drawing.savefig(file, format="png", metadata={"Software": None})
    return file.getvalue()


def mp4(pictures: Iterable[Image.Image], rate: float) -> bytes:
    """H.264, which browsers play. Every frame takes the size of the first."""
    file = io.BytesIO()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("h264", Fraction(rate).limit_denominator(1001), options={"preset": "veryfast"})
        for number, picture in enumerate(pictures):
            if not number:
                # H.264 wants them even.
                stream.codec_context.width, stream.codec_context.height = (side + side % 2 for side in picture.size)
            container.mux(stream.encode(av.VideoFrame.from_image(picture)))
        container.mux(stream.encode())
    return file.getvalue()
