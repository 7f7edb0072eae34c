"""Who may call: the Host check, the token, and the rules for other sites."""

from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request
from flask_cors import CORS
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from roomwise import limits
from roomwise.server.admission import is_upload
from roomwise.server.spec import PREFIX
from roomwise.settings import Settings

_OPEN = (f"{PREFIX}/health", f"{PREFIX}/openapi.json")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def install(app: Flask, settings: Settings) -> None:
    token = settings.token.get_secret_value().strip().encode() if settings.token else None
    if settings.origins:
        exposed = ["ETag", "Retry-After", "Roomwise-Truncated", "Roomwise-Warning"]
        CORS(app, resources=f"{PREFIX}/*", origins=list(settings.origins), expose_headers=exposed, always_send=False)

    @app.before_request
    def admit() -> None:
        # With a token any name will do: a page that rebinds its own name to this machine doesn't know the token.
        if token is None and not _is_loopback(request.host):
            abort(400, "This server answers only to localhost. To reach it by another name, set ROOMWISE_TOKEN.")
        if request.method == "OPTIONS":
            return
        if request.method not in ("GET", "HEAD") and _is_cross_site() and request.origin not in settings.origins:
            abort(403, "Other sites may not write here, unless they are named in ROOMWISE_ORIGINS.")
        if token is not None and request.path.startswith(PREFIX) and request.path not in _OPEN and not _bears(token):
            raise Unauthorized("Send the token, as 'Authorization: Bearer …'.", None, WWWAuthenticate("bearer"))
        request.max_content_length = limits.UPLOAD_BYTES if is_upload() else limits.JSON_BYTES

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def _is_loopback(host: str) -> bool:
    """Flask's TRUSTED_HOSTS can't hold an IPv6 address or a range."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def _bears(token: bytes) -> bool:
    """Read by hand: Werkzeug takes a token with "=" inside it for a list of parameters."""
    scheme, _, given = request.headers.get("Authorization", "").encode("latin-1", "replace").partition(b" ")
    return scheme.lower() == b"bearer" and bool(token) and compare_digest(given.strip(), token)


def _is_cross_site() -> bool:
    """A browser says which site asked; an old one gives only its origin. Other clients send neither."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    return request.origin is not None and request.origin.partition("://")[2] != request.host
