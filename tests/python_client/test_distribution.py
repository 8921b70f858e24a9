import subprocess
import sys
import zipfile
from pathlib import Path

from graphql import build_schema, parse, validate
from rastro_client import documents

ROOT = Path(__file__).parents[2]


def test_every_operation_fits_the_schema():
    schema = build_schema((ROOT / "docs/schema.graphql").read_text("utf-8"))
    operations = {name: text for name, text in vars(documents).items() if name[0] != "_"}

    assert "ADD" in operations
    assert {
        name: errors for name, text in operations.items() if (errors := validate(schema, parse(text)))
    } == {}


def test_its_wheel_is_typed_and_needs_only_an_http_library(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT / "clients/python", check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as files:
        assert "rastro_client/py.typed" in files.namelist()
        [metadata] = (files.read(name).decode() for name in files.namelist() if name.endswith("METADATA"))
    assert [line for line in metadata.splitlines() if line.startswith("Requires-Dist")] == [
        "Requires-Dist: httpx>=0.27"
    ]

    importing = "import sys; sys.path.insert(0, sys.argv[1]); import rastro_client; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-I", "-c", importing, wheel], check=True, capture_output=True, text=True
    )
    assert {"memory_graph", "graph_api", "pydantic", "graphql", "numpy"}.isdisjoint(loaded.stdout.split())
