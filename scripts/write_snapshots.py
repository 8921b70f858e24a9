"""Writes the reference files that are generated from the code. Tests fail when they are out of date."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from typer.main import get_command

from graph_api.cli import app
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


def commands_page() -> str:
    opening = "Each takes `--help`, and reads the [settings](settings.md). `make snapshots` writes this page."
    return "\n".join(["# Commands", "", opening, "", *_sections("rastro", get_command(app))])


def _sections(name: str, command: Any) -> Iterator[str]:
    if hasattr(command, "commands"):
        for own_name, each in command.commands.items():
            yield from _sections(f"{name} {own_name}", each)
        return
    yield from (
        f"## {name}",
        "",
        " ".join(command.help.split()),
        "",
        "| Argument | Default | Meaning |",
        "|---|---|---|",
    )
    for each in command.params:
        flags = [each.name.upper()] if each.param_type_name == "argument" else each.opts + each.secondary_opts
        shown = each.show_default if isinstance(each.show_default, str) else each.default or ""
        variable = f" Or set `{each.envvar}`." if each.envvar else ""
        yield f"| `{'`, `'.join(flags)}` | {'required' if each.required else shown} | {each.help}{variable} |"
    yield ""


def snapshots() -> dict[Path, str]:
    pages = {"schema.graphql": f"{schema}\n", "settings.md": settings_page(), "commands.md": commands_page()}
    return {DOCS / name: text for name, text in pages.items()}


if __name__ == "__main__":
    for path, text in snapshots().items():
        path.write_text(text, encoding="utf-8")
