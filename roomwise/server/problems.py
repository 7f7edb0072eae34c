"""Every error reply is an RFC 9457 problem document."""

import logging
from http import HTTPStatus

from flask import Response
from pydantic import BaseModel, Field, ValidationError
from werkzeug.exceptions import HTTPException

from roomwise import errors, limits

MEDIA_TYPE = "application/problem+json"

_STATUS = {  # the most particular first
    errors.TooLarge: 413,
    errors.BadInput: 422,
    errors.NotFound: 404,
    errors.Stale: 412,
    errors.Conflict: 409,
    errors.Unavailable: 503,
}
_DETAILS = {
    413: f"The body is too large: the limit is {limits.JSON_BYTES // 2**20} MB of JSON, "
    f"or {limits.FILE_BYTES // 2**20} MB of files.",
    500: "Something went wrong in Roomwise. The server's log has the details.",
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str = Field(description="One sentence that names the cause, fit to show to a person.")


def document(status: int, detail: str | None = None) -> Problem:
    code = HTTPStatus(status)
    detail = detail or _DETAILS.get(status, code.description)
    return Problem(title=code.phrase, status=status, detail=detail.encode(errors="replace").decode())


def of(error: Exception) -> Problem:
    """Only our own errors' messages are shown: another's might hold a path."""
    if isinstance(error, HTTPException):
        return document(error.code or 500, None if error.code in _DETAILS else error.description)
    if status := next((status for kind, status in _STATUS.items() if isinstance(error, kind)), None):
        return document(status, str(error))
    logging.getLogger("roomwise").error("A request failed", exc_info=error)
    return document(500)


def respond(error: Exception) -> Response:
    problem = of(error)
    headers = dict(error.get_headers()) if isinstance(error, HTTPException) else {}
    return Response(problem.model_dump_json(), problem.status, headers, content_type=MEDIA_TYPE)


def invalid(error: ValidationError) -> Response:
    """For a request that doesn't fit its model."""
    return respond(errors.refusal(error))
