"""The pages that a browser loads. They hold no data, so they need no key."""

from mimetypes import guess_type
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request
from fastapi.responses import FileResponse, PlainTextResponse, Response

BUNDLE = Path(__file__).parent / "static"

CONSOLE_POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "connect-src": "'self'",
    "style-src": "'self'",
    "font-src": "'self'",
    "img-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
    "frame-ancestors": "'none'",
}
# Monaco writes style elements as it runs, and GraphiQL's style sheet embeds its fonts and icons.
GRAPHIQL_POLICY = CONSOLE_POLICY | {
    "worker-src": "'self'",
    "style-src": "'self' 'unsafe-inline'",
    "font-src": "'self' data:",
    "img-src": "'self' data:",
}


def _headers(policy: dict[str, str]) -> dict[str, str]:
    return {
        "Content-Security-Policy": "; ".join(f"{name} {sources}" for name, sources in policy.items()),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }


PAGE_HEADERS = _headers(CONSOLE_POLICY)
# An asset's name holds a hash of its content. A worker runs under the policy that came with its own script.
ASSET_HEADERS = PAGE_HEADERS | {
    "Cache-Control": "public, max-age=31536000, immutable",
    "Vary": "Accept-Encoding",
}
# Some systems register other types for these, and under nosniff a browser would refuse them.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}

MISSING_BUNDLE = """\
The web pages are not built in this installation of Rastro. The API itself works: POST to /graphql.

To build them, install Rastro again, or run this in its source folder and reload the page:

    cd console && npm ci && npm run build
"""


def add_pages(app: FastAPI, bundle: Path = BUNDLE) -> None:
    """Serve the console at /, and GraphiQL at GET /graphql, from what console/ builds into `bundle`."""
    router = APIRouter(include_in_schema=False)
    methods = ["GET", "HEAD"]

    @router.api_route("/", methods=methods)
    @router.api_route("/keys", methods=methods)
    @router.api_route("/agents", methods=methods)
    @router.api_route("/agents/{view:path}", methods=methods)
    def console() -> Response:
        return _page(bundle / "index.html", PAGE_HEADERS)

    @router.api_route("/graphql", methods=methods)
    def graphiql() -> Response:
        return _page(bundle / "graphiql.html", _headers(GRAPHIQL_POLICY))

    @router.api_route("/favicon.ico", methods=methods)
    @router.api_route("/favicon.svg", methods=methods)
    def favicon() -> Response:
        icon = bundle / "favicon.svg"
        if not icon.is_file():
            return _not_found()
        return FileResponse(icon, media_type="image/svg+xml", headers=PAGE_HEADERS)

    @router.api_route("/assets/{name}", methods=methods)
    def asset(name: str, request: Request) -> Response:
        return _asset(bundle / "assets", name, request.headers.get("Accept-Encoding", ""))

    app.include_router(router)


def _page(file: Path, headers: dict[str, str]) -> Response:
    if not file.is_file():
        return PlainTextResponse(MISSING_BUNDLE, status_code=503, headers=headers)
    return FileResponse(file, media_type="text/html", headers=headers)


def _asset(folder: Path, name: str, accept_encoding: str) -> Response:
    # The caller's name is only looked up, never joined to a path, so it cannot lead out of the folder.
    files = {file.name: file for file in folder.glob("*")}
    file = files.get(name)
    if file is None:
        return _not_found()
    media_type = MEDIA_TYPES.get(file.suffix) or guess_type(name)[0] or "application/octet-stream"
    compressed = files.get(f"{name}.gz")
    if compressed and _accepts_gzip(accept_encoding):
        headers = ASSET_HEADERS | {"Content-Encoding": "gzip"}
        return FileResponse(compressed, media_type=media_type, headers=headers)
    return FileResponse(file, media_type=media_type, headers=ASSET_HEADERS)


def _accepts_gzip(accept_encoding: str) -> bool:
    for choice in accept_encoding.lower().replace(" ", "").split(","):
        coding, _, weight = choice.partition(";q=")
        if coding == "gzip":
            return not weight or weight.strip("0.") != ""
    return False


def _not_found() -> Response:
    return PlainTextResponse("Not found", status_code=404, headers=PAGE_HEADERS)
