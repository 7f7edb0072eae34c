"""Catalogues, documents and RDF: adding, listing, removing and searching them."""

from flask import Response, request
from pydantic import BaseModel, Field

from roomwise import limits
from roomwise.errors import BadInput, NotFound
from roomwise.server import spec, streaming
from roomwise.server.routes.rooms import TO, Rooms
from roomwise.server.spec import ById, workspace
from roomwise.tools.findings import Finding
from roomwise.tools.search.corpus import Scope
from roomwise.workspace.added import SourceSummary

api = spec.blueprint("sources", "A source is an added file that isn't a room: a catalogue, a document or RDF.")


class AddedFiles(Rooms):
    sources: list[SourceSummary]


class SourcePage(spec.Page):
    sources: list[SourceSummary]


class Search(BaseModel):
    q: str = Field(min_length=1, max_length=limits.QUESTION_CHARS, description="Such as: something to put shoes in.")
    within: Scope | None = None
    limit: int = Field(10, ge=1, le=50)


class SearchResults(BaseModel):
    results: list[Finding]


MODELS = (AddedFiles, SourcePage, SearchResults)

_FILES = spec.files(
    "Catalogues and feedback as tables, documents, RDF, an export, or anything that `POST /rooms` takes.",
    many=True,
    name="A name for a single file.",
    to=TO,
    **spec.HINTS,
    **{"as": "What the files are: room, catalogue, feedback, document or rdf. Unset: told from their contents."},
)


@api.get("/sources", responses={200: SourcePage})
def list_sources(query: spec.Paging) -> Response:
    """List the sources, by name"""
    sources, following = query.of(lambda start, stop: workspace().sources()[start:stop])
    return spec.reply(SourcePage(sources=list(sources), next=following))


@api.post(
    "/sources",
    responses=streaming.created(AddedFiles),
    openapi_extensions={"requestBody": {"required": True, "content": _FILES}},
)
def add_sources() -> Response:
    """Add files of any sort
    All are stored or none. A source with the same file name is replaced. Those that hold rooms come back in `rooms`."""
    roomwise, uploads = workspace(), spec.uploads()
    name, sort, to = (request.form.get(field) or None for field in ("name", "as", "to"))
    if not uploads:
        raise BadInput("Upload the files as multipart/form-data, in the field 'file'.")

    def add(_: streaming.Emit) -> AddedFiles:
        added = roomwise.add(*uploads, name=name, sort=sort, to=to)
        return AddedFiles(rooms=list(added), sources=list(added.sources))

    return streaming.respond(add, 201)


@api.delete("/sources/<id>", responses={204: None})
def remove_source(path: ById) -> Response:
    """Remove a source by id or name, with all that came from it and the chat turns that cite it"""
    named = (source for source in workspace().sources() if path.id.casefold() in (source.id, source.name.casefold()))
    if not (source := next(named, None)):
        raise NotFound(f"There is no source '{path.id[:64]}'.")
    workspace().remove(source.id)
    return Response(status=204)


@api.get("/search", responses={200: streaming.described(SearchResults)})
def search_library(query: Search) -> Response:
    """Search products, documents and rooms' objects by meaning"""
    roomwise, within = workspace(), [query.within] if query.within else []
    return streaming.respond(lambda _: SearchResults(results=roomwise.search(query.q, within, query.limit)))
