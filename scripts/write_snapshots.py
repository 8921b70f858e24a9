"""Writes the reference files that are generated from the code. Tests fail when they are out of date."""

from pathlib import Path

from graph_api.root import schema
from memory_graph.settings import Settings

DOCS = Path(__file__).parent.parent / "docs"


def settings_page() -> str:
    rows = [
        f"| `RASTRO_{name.upper()}` | {'' if field.default is None else f'`{field.default}`'} | {field.description} |"
        for name, field in Settings.model_fields.items()
    ]
    return "\n".join(
        [
            "# Settings",
            "",
            "Rastro reads these from the environment, or from a `.env` file in the working directory. An empty",
            "value counts as unset, and a command's flags take precedence. `make snapshots` writes this page.",
            "",
            "| Setting | Default | Meaning |",
            "|---|---|---|",
            *rows,
            "",
        ]
    )


def snapshots() -> dict[Path, str]:
    return {DOCS / "schema.graphql": f"{schema}\n", DOCS / "settings.md": settings_page()}


if __name__ == "__main__":
    for path, text in snapshots().items():
        path.write_text(text, encoding="utf-8")
