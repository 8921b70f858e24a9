import gzip

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from graph_api.pages import add_pages

PAGE = "<!doctype html><title>GraphiQL</title>"
CONSOLE = "<!doctype html><title>Rastro</title>"
SCRIPT = "console.log('¿qué tal?')"
ICON = "<svg xmlns='http://www.w3.org/2000/svg'/>"


def serve(bundle):
    app = FastAPI()
    add_pages(app, bundle)

    @app.post("/graphql")
    def api():
        return {"data": None}

    return TestClient(app, follow_redirects=False)


@pytest.fixture
def client(tmp_path):
    bundle = tmp_path / "static"
    (bundle / "assets").mkdir(parents=True)
    (bundle / "graphiql.html").write_text(PAGE)
    (bundle / "index.html").write_text(CONSOLE)
    (bundle / "favicon.svg").write_text(ICON)
    (bundle / "assets/app-1a2b.js").write_bytes(SCRIPT.encode())
    (bundle / "assets/app-1a2b.js.gz").write_bytes(gzip.compress(SCRIPT.encode()))
    (tmp_path / "private.txt").write_text("private")
    return serve(bundle)


def test_graphiql_needs_no_key_and_is_revalidated_on_each_visit(client):
    response = client.get("/graphql")
    assert (response.status_code, response.text) == (200, PAGE)
    assert response.headers["content-type"] == "text/html; charset=utf-8"
    assert response.headers["cache-control"] == "no-cache"


def test_pages_leave_post_to_the_api(client):
    assert client.post("/graphql").json() == {"data": None}


@pytest.mark.parametrize("path", ["/", "/agents", "/agents/agent_1/conversations/user_1/memory?tab=latest"])
def test_the_console_is_served_at_each_of_its_addresses(client, path):
    response = client.get(path)
    assert (response.status_code, response.text) == (200, CONSOLE)


@pytest.mark.parametrize("path", ["/favicon.svg", "/favicon.ico"])
def test_favicon_is_served(client, path):
    response = client.get(path)
    assert (response.text, response.headers["content-type"]) == (ICON, "image/svg+xml")


STRICT = {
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
FOR_MONACO = {
    "worker-src": "'self'",
    "style-src": "'self' 'unsafe-inline'",
    "font-src": "'self' data:",
    "img-src": "'self' data:",
}


@pytest.mark.parametrize(
    "path", ["/", "/agents/agent_1", "/graphql", "/favicon.svg", "/assets/app-1a2b.js", "/assets/gone.js"]
)
def test_every_response_forbids_other_origins_and_inline_scripts(client, path):
    headers = client.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["content-security-policy"].split("; "))
    assert policy == (STRICT | FOR_MONACO if path == "/graphql" else STRICT)
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["referrer-policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br, zstd", "gzip"),
        ("br, GZIP; q=0.5", "gzip"),
        ("gzip;q=0.0", None),
        ("identity", None),
        ("", None),
    ],
)
def test_asset_is_immutable_and_compressed_for_those_who_accept_it(client, accepted, encoding):
    response = client.get("/assets/app-1a2b.js", headers={"Accept-Encoding": accepted})
    assert response.text == SCRIPT
    assert response.headers.get("content-encoding") == encoding
    assert response.headers["content-type"] == "text/javascript; charset=utf-8"
    assert response.headers["cache-control"] == "public, max-age=31536000, immutable"
    assert response.headers["vary"] == "Accept-Encoding"


def test_missing_asset_is_not_cached(client):
    response = client.get("/assets/gone.js")
    assert (response.status_code, response.headers["cache-control"]) == (404, "no-cache")


@pytest.mark.parametrize(
    "name",
    ["%2e%2e/%2e%2e/private.txt", "..%2f..%2fprivate.txt", "..%5c..%5cprivate.txt", "%2e%2e", "%00", "*"],
)
def test_asset_name_cannot_lead_out_of_the_folder(client, name):
    assert client.get(f"/assets/{name}").status_code == 404


def test_missing_bundle_says_how_to_build_it_and_heals_without_a_restart(tmp_path):
    bundle = tmp_path / "static"
    client = serve(bundle)
    response = client.get("/graphql")
    assert response.status_code == 503
    assert "cd console && npm ci && npm run build" in response.text
    assert client.get("/assets/app-1a2b.js").status_code == 404
    assert client.get("/favicon.svg").status_code == 404

    bundle.mkdir()
    (bundle / "graphiql.html").write_text(PAGE)
    assert client.get("/graphql").text == PAGE
