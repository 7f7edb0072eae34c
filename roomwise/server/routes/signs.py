"""Finding signs, learning a design of them, and comparing two."""

from typing import Any

from flask import Response, request
from pydantic import BaseModel, Field

from roomwise.errors import BadInput
from roomwise.kg.signs import SignResult
from roomwise.server import spec, streaming
from roomwise.server.spec import workspace
from roomwise.tools.signage import words
from roomwise.workspace import Id, Upload
from roomwise.workspace.signs import LearntDesign, Sign, TrackedSign

api = spec.blueprint("signs", "Wayfinding signs: find them, learn a design, and compare two.")


class SeenSigns(BaseModel):
    file: str
    signs: list[TrackedSign | Sign]
    kept: str | None = Field(description="The source that it is stored as.")
    annotated: str = Field(description="A data: URL of a PNG or, for a video, of an MP4.")


class SignDesigns(BaseModel):
    designs: list[str]


class ComparedSigns(SignResult):
    name: str = Field(description="The source that it is stored as.")
    table: list[list[str]] = Field(description="The overall indices in words, under a header.")
    notes: list[str]
    plots: dict[str, str] = Field(description="data: URLs of PNGs, by their captions.")
    videos: list[str] = Field(description="For each design, a data: URL of an annotated MP4.")
    report: str = Field(description="An HTML file that needs nothing else.")


MODELS = (SeenSigns, LearntDesign, ComparedSigns)

_QUICK = "`true` gives a rough result in a fraction of the time."
_ARTWORK = "An SVG or PNG for each meaning, named after it, and any sizes.csv."
_WALKS = "A walkthrough of each design, in order. With none, the walk is simulated."
_SIZES = {
    "letter_height": "Of every sign, with its unit, such as 50 mm.",
    "mounting_height": "From the floor to the letters' baseline.",
    "viewing_distance": "How near a reader can get.",
}


def _form(required: list[str], content: dict[str, Any], **uploads: str) -> dict[str, Any]:
    schema = content["multipart/form-data"]["schema"]
    schema["required"] = required
    schema["properties"] |= {
        name: schema["properties"]["file"] | {"description": text} for name, text in uploads.items()
    }
    return {"requestBody": {"required": True, "content": content}}


@api.post(
    "/signs/find",
    responses={200: streaming.described(SeenSigns)},
    openapi_extensions=_form(
        ["file"],
        spec.files(
            spec.PICTURE,
            many=False,
            design="A learnt design's name. Unset: the shipped detector.",
            keep="`true` stores how a video's signs did.",
        ),
    ),
)
def find_signs() -> Response:
    """Find the signs in one picture or video"""
    roomwise, design, keep, upload = workspace(), request.form.get("design"), _is_on("keep"), spec.picture()

    def find(_: streaming.Emit) -> SeenSigns:
        found = roomwise.find_signs(upload, design, keep=keep)
        annotated = spec.data_url("video/mp4" if found.is_video else "image/png", found.annotated())
        return SeenSigns(file=found.file, signs=found.signs, kept=found.kept, annotated=annotated)

    return streaming.respond(find)


@api.get("/signs/designs", responses={200: SignDesigns})
def list_sign_designs() -> Response:
    """List the learnt designs, the latest first
    Each is a source, and is removed as one."""
    return spec.reply(SignDesigns(designs=workspace().sign_designs()))


@api.post(
    "/signs/designs",
    responses=streaming.created(LearntDesign),
    openapi_extensions=_form(
        ["file", "name"],
        spec.files(_ARTWORK, many=True, name="It replaces a design of this name.", quick=_QUICK, **_SIZES),
        photo="Photos of the real signs, and their boxes.",
    ),
)
def learn_signs() -> Response:
    """Learn a design from its artwork"""
    roomwise, artwork, name, quick = workspace(), spec.uploads(), request.form.get("name"), _is_on("quick")
    photos = [Upload(file.filename or "", file.read()) for file in request.files.getlist("photo")]
    sizes = {size: text for size in _SIZES if (text := request.form.get(size))}
    return streaming.respond(lambda _: roomwise.learn_signs(artwork, name, photos, sizes=sizes, quick=quick), 201)


@api.post(
    "/signs/compare",
    responses={200: streaming.described(ComparedSigns)},
    openapi_extensions=_form(["a", "b"], spec.files(_WALKS, a="A learnt design's name.", b="Another.", quick=_QUICK)),
)
def compare_signs() -> Response:
    """Compare two learnt designs, and store the result"""
    roomwise, videos, quick = workspace(), spec.uploads(), _is_on("quick")
    if not ((first := request.form.get("a")) and (second := request.form.get("b"))):
        raise BadInput("Name two learnt designs as multipart/form-data, in the fields 'a' and 'b'.")

    def compare(_: streaming.Emit) -> ComparedSigns:
        compared = roomwise.compare_signs(Id(first), Id(second), videos, quick=quick)
        return ComparedSigns(
            **dict(compared.result),
            name=compared.name,
            table=words.overall(compared.result),
            notes=[*map(words.confused, compared.result.trials), words.STAND_IN],
            plots={caption: spec.data_url("image/png", png) for caption, png in compared.plots().items()},
            videos=[spec.data_url("video/mp4", video) for video in compared.videos()],
            report=compared.report(),
        )

    return streaming.respond(compare)


def _is_on(field: str) -> bool:
    if (text := request.form.get(field, "").lower()) not in ("", "true", "false"):
        raise BadInput(f"'{field}' is true or false.")
    return text == "true"
