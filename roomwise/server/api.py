"""The routes under /api/v1."""

from typing import Any

from flask import Flask, Response, abort, jsonify, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException

from roomwise import limits
from roomwise.errors import BadInput, Conflict, NotFound, RoomwiseError, TooLarge, Unavailable, explain
from roomwise.workspace import Id, Roomwise, Upload

_STATUS = {TooLarge: 413, BadInput: 422, NotFound: 404, Conflict: 409, Unavailable: 503}


class Question(BaseModel):
    question: str
    room: str | None = None
    chat: str | None = None


def _problem(status: int, detail: str) -> Response:
    response = jsonify(type="about:blank", status=status, detail=detail)
    response.status_code, response.content_type = status, "application/problem+json"
    return response


def create_app(workspace: Roomwise) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=limits.FILE_BYTES, TRUSTED_HOSTS=["localhost", "127.0.0.1"])
    app.register_error_handler(HTTPException, lambda error: _problem(error.code, error.description))
    app.register_error_handler(ValidationError, lambda error: _problem(422, explain(error)))
    app.register_error_handler(
        RoomwiseError, lambda error: _problem(next(s for t, s in _STATUS.items() if isinstance(error, t)), str(error))
    )

    @app.before_request
    def refuse_other_sites() -> None:
        if request.method != "GET" and request.origin not in (None, request.host_url.rstrip("/")):
            abort(403, "Other sites may not write here.")

    @app.get("/api/v1/health")
    def health() -> Any:
        return {"status": "ok"}

    @app.get("/api/v1/rooms")
    def list_rooms() -> Any:
        return {"rooms": [room.to_file() for room in workspace.rooms()]}

    @app.post("/api/v1/rooms")
    def add_rooms() -> Any:
        if files := request.files.getlist("file"):
            rooms = workspace.add(*(Upload(file.filename or "", file.read()) for file in files))
        elif not isinstance(body := request.get_json(), dict):
            raise BadInput("The body must be a JSON object.")
        else:
            rooms = workspace.add(workspace.describe(str(body["description"])) if "description" in body else body)
        return {"rooms": [room.to_file() for room in rooms]}, 201

    @app.get("/api/v1/rooms/<id>")
    def get_room(id: str) -> Any:
        return workspace.room(id).to_file()

    @app.put("/api/v1/rooms/<id>")
    def put_room(id: str) -> Any:
        return workspace.save(id, request.get_json()).to_file()

    @app.delete("/api/v1/rooms/<id>")
    def delete_room(id: str) -> Any:
        workspace.remove(workspace.room(id).name)
        return "", 204

    @app.post("/api/v1/ask")
    def ask() -> Any:
        body = Question.model_validate(request.get_json())
        return workspace.ask(
            body.question, *(None if id is None else Id(id) for id in (body.room, body.chat))
        ).model_dump(mode="json")

    return app
