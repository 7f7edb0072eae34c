"""What the routes share: their workspace, and the pieces of the OpenAPI document that recur."""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import inflection
from flask import Request, Response, abort, current_app, request, url_for
from flask_openapi3.blueprint import APIBlueprint
from flask_openapi3.models import Tag
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from roomwise import limits
from roomwise.errors import BadInput
from roomwise.readers.file import File
from roomwise.readers.hints import Hints
from roomwise.server import problems
from roomwise.workspace import Roomwise, Upload

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

PREFIX = "/api/v1"

_REFUSALS = {
    400: "The request is malformed, or its Host isn't this server's.",
    401: "The server has a token, and the request lacks it.",
    403: "A write from another site.",
    404: "There is nothing with that id.",
    409: "The name is taken, or others kept writing at the same moment.",
    413: "The input is past a size limit.",
    422: "The input can't be used.",
    429: "Too much long work is under way. Retry after the seconds in the `Retry-After` header.",
    500: "A fault in Roomwise. The details are only in the server's log.",
    503: "The store, a model or an optional library isn't available.",
}


def _exemplify(schema: dict[str, Any]) -> None:
    """flask-openapi3 drops the fields' `examples`, but keeps an `example` of the whole body."""
    given = {name: field["examples"][0] for name, field in schema["properties"].items() if "examples" in field}
    if example := {name: value for name, value in given.items() if value is not None}:
        schema["example"] = example


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, json_schema_extra=_exemplify)


class ById(BaseModel):
    id: str


class Paging(BaseModel):
    limit: int = Field(100, ge=1, le=limits.PAGE_ROWS)
    offset: int = Field(0, ge=0, le=10**9)

    def of(self, fetch: Callable[[int, int], Sequence[T]]) -> tuple[Sequence[T], str | None]:
        """One page of `fetch(start, stop)`, and the next one's path."""
        stop = self.offset + self.limit
        rows = fetch(self.offset, stop + 1)
        following: dict[str, Any] = self.model_dump() | {"offset": stop}
        return rows[: self.limit], url_for(request.endpoint or "", **following) if len(rows) > self.limit else None


class Page(BaseModel):
    next: str | None = Field(description="The path of the next page, or null on the last.")


class JsonRequest(Request):
    def get_json(self, *_: Any, **__: Any) -> Any:
        """Read as a file is, so that a mistake is named and not taken for an empty body."""
        if not self.is_json or not isinstance(body := File(self.get_data(), "the body").json, dict):
            raise BadInput("The body must be a JSON object, sent as Content-Type: application/json.")
        try:
            json.dumps(body, ensure_ascii=False).encode()
        except (UnicodeError, RecursionError):
            raise BadInput("The body holds half of a surrogate pair, or is nested too deeply.") from None
        return body


def workspace() -> Roomwise:
    found: Roomwise = current_app.extensions["roomwise"]
    return found


def parsed(model: type[M], data: Any) -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        abort(problems.invalid(error))


PICTURE = "One JPEG, PNG, WebP or HEIC picture, or one MP4, MOV or WebM video."
HINTS = {name: field.description or "" for name, field in Hints.model_fields.items()}  # form fields beside a scan


def uploads() -> list[Upload]:
    hints = Hints.of({name: request.form.get(name) for name in HINTS})
    return [Upload(file.filename or "", file.read(), hints) for file in request.files.getlist("file")]


def picture() -> Upload:
    if len(given := uploads()) != 1:
        raise BadInput("Upload one picture or video as multipart/form-data, in the field 'file'.")
    return given[0]


def reply(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, mimetype="application/json")


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def ref(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": f"#/components/schemas/{model.__name__}"}


def problem(description: str) -> dict[str, Any]:
    return {"description": description, "content": {problems.MEDIA_TYPE: {"schema": ref(problems.Problem)}}}


def files(about: str, /, *, many: bool = True, **fields: str) -> dict[str, Any]:
    """A multipart body: `file`, which `about` describes, and some described text fields."""
    properties = {name: {"type": "string", "description": text} for name, text in fields.items()}
    one = {"type": "string", "format": "binary"}
    file = ({"type": "array", "minItems": 1, "items": one} if many else one) | {"description": about}
    schema = {"type": "object", "required": ["file"], "properties": {"file": file, **properties}}
    return {"multipart/form-data": {"schema": schema}}


def blueprint(name: str, description: str) -> APIBlueprint:
    return APIBlueprint(
        name,
        __name__,
        url_prefix=PREFIX,
        abp_tags=[Tag(name=name.capitalize(), description=description)],
        abp_security=[{}, {"token": []}],
        abp_responses={status: problem(text) for status, text in _REFUSALS.items()},
        operation_id_callback=lambda name, **_: inflection.camelize(name, False),
    )
