"""Opens a picture as people see it: upright, in sRGB, and with none of its metadata."""

import io
import logging
import warnings

import numpy as np
import pillow_heif
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from roomwise import limits
from roomwise.errors import BadInput, TooLarge
from roomwise.readers.file import File

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP")

pillow_heif.register_heif_opener()  # it applies HEIC's own rotation and resets the EXIF tag
warnings.filterwarnings("ignore", module="PIL")  # of damaged metadata, and of sizes that limits.PICTURE_PIXELS allows
logging.getLogger("PIL").setLevel(logging.CRITICAL)  # it logs some faults as well as raising them


def open_picture(file: File, longest: int | None = None, transparent: bool = False) -> Image.Image:
    """In RGB, and no longer than `longest`. `info["size"]` is its upright size before that.

    With `transparent`, a picture that has clear parts keeps them, in RGBA.
    """
    try:
        picture = Image.open(io.BytesIO(file.data), formats=_FORMATS)
        if picture.width * picture.height > limits.PICTURE_PIXELS:
            raise Image.DecompressionBombError
        sides, profile = picture.size, picture.info.get("icc_profile")
        if longest:
            picture.draft(None, (longest, longest))  # a JPEG is decoded small, in a fraction of the time
        wide = picture.width >= picture.height
        upright = ImageOps.exif_transpose(picture)
        size = sides if wide == (upright.width >= upright.height) else sides[::-1]
        transparent = transparent and upright.has_transparency_data
        opaque = upright.convert("RGBA") if transparent else _opaque(upright)
        if longest:
            opaque.thumbnail((longest, longest))
    except Image.DecompressionBombError:
        raise TooLarge(f"the picture has more than {limits.PICTURE_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise BadInput("not a picture that can be opened; give a JPEG, PNG, WebP or HEIC") from None
    except Exception:  # Pillow's decoders and its EXIF parser raise whatever they trip over
        raise BadInput("the picture is damaged or cut short") from None
    shown = _in_srgb(opaque, profile)
    if transparent:
        shown.putalpha(opaque.getchannel("A"))
    shown.info = {"size": size}
    return shown


def _opaque(picture: Image.Image) -> Image.Image:
    """On white, at 8 bits a channel."""
    if picture.mode.startswith("I"):
        return Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("RGB")
    return picture if picture.mode in ("RGB", "CMYK", "L") else picture.convert("RGB")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        try:
            converted = ImageCms.profileToProfile(
                picture, ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
        except (ImageCms.PyCMSError, OSError):
            converted = None  # viewers, too, show a picture whose profile is broken
        picture = converted or picture
    return picture.convert("RGB")


def as_jpeg(file: File, longest: int) -> bytes:
    """Encoded afresh from the pixels alone, so that no location or other metadata comes along."""
    encoded = io.BytesIO()
    open_picture(file, longest).save(encoded, "JPEG", quality=82, optimize=True)
    return encoded.getvalue()
