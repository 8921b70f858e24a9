import pytest

LIST_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
SHOP = "https://shop.example"


@pytest.mark.parametrize(
    ("named", "allowed"), [(None, []), (f"https://a.example, {SHOP}/,", [SHOP]), ("*", None)]
)
def test_a_browser_may_call_only_from_a_named_site(serve, named, allowed):
    api = serve(cors_origins=named)
    runtime = api.with_key("RUNTIME", api.agent())
    origins = [SHOP, f"{SHOP}:8443", f"{SHOP}.other.example", "http://shop.example", "null", "", api.url]

    def status(method="POST", **headers):
        headers["Accept"] = "application/json, text/event-stream"
        return runtime.http.request(method, "/mcp", json=LIST_TOOLS, headers=headers).status_code

    assert status() == 200
    for origin in origins:
        if allowed is None or origin in allowed:
            assert status(Origin=origin) == 200
        else:
            assert {status(method, Origin=origin) for method in ("POST", "GET", "DELETE")} == {403}
