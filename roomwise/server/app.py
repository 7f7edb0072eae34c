"""Puts the Flask app together. Each module of `routes` adds its `api` blueprint."""

import pkgutil
from importlib import import_module
from importlib.metadata import version
from importlib.resources import files

from flask import Response, jsonify, send_from_directory
from flask_openapi3.models import Info, Schema
from flask_openapi3.openapi import OpenAPI

from roomwise.server import admission, guards, log, problems, routes, spec
from roomwise.workspace import Roomwise

_ABOUT = (
    "Answers questions about a room and shows its evidence. Store a room with `POST /rooms`, then send its `id` and "
    "a question to `POST /ask`. Wherever a room's id is asked for, its name will do. Lengths are in metres. "
    "Errors are RFC 9457 problem documents. Photos, scans, layouts and training can take a minute or more, and the "
    "first photo downloads its models, so allow for that or ask for a stream with `Accept: text/event-stream`."
)


def create_app(workspace: Roomwise) -> OpenAPI:
    app = OpenAPI(
        __name__,
        info=Info(title="Roomwise", version=version("roomwise"), description=_ABOUT),
        security_schemes={"token": {"type": "http", "scheme": "bearer", "description": "`ROOMWISE_TOKEN`, if set."}},
        validation_error_model=problems.Problem,
        validation_error_callback=problems.invalid,
        doc_ui=False,
    )
    app.request_class = spec.JsonRequest
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions["roomwise"] = workspace
    app.register_error_handler(Exception, problems.respond)
    app.url_map.merge_slashes = False
    log.install(app)
    guards.install(app, workspace.settings)
    admission.install(app)
    for found in pkgutil.iter_modules(routes.__path__):
        module = import_module(f"{routes.__name__}.{found.name}")
        app.register_api(module.api)
        for model in getattr(module, "MODELS", ()):  # those that a route names only by reference
            schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
            for name, part in (schema.pop("$defs", {}) | {model.__name__: schema}).items():
                app.components_schemas[name] = Schema(**part)

    @app.route(f"{spec.PREFIX}/openapi.json")
    def openapi() -> Response:
        return jsonify(app.api_doc)

    @app.route("/", defaults={"page": "index.html"})
    @app.route("/docs", defaults={"page": "docs.html"})
    def page(page: str) -> Response:
        return app.send_static_file(page)

    @app.route("/docs/<path:name>")
    def swagger(name: str) -> Response:
        return send_from_directory(str(files("flask_openapi3_swagger") / "templates" / "swagger"), name)

    return app
