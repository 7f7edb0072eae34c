"""The whole store as one file."""

from flask import Response
from pydantic import BaseModel

from roomwise.kg.export import FORMATS, Format
from roomwise.server import admission, spec

api = spec.blueprint("export", "A backup, or a way to move between stores.")


class Syntax(BaseModel):
    format: Format = "trig"


@api.get("/export", responses={200: {"content": {s.media_type: {"schema": {}} for s in FORMATS.values()}}})
def export_store(query: Syntax) -> Response:
    """Download every room, chat and added file as RDF
    Uploading the file restores it, unless the `Roomwise-Warning` header says that it is too large."""
    syntax = FORMATS[query.format]
    with admission.slot():
        data = spec.workspace().export(query.format)
    saving = {"Content-Disposition": f"attachment; filename=roomwise.{syntax.file_extension}"}
    warning = {"Roomwise-Warning": data.warning} if data.warning else {}
    return Response(bytes(data), mimetype=syntax.media_type, headers=saving | warning)
