"""Flags that several commands share. One with the name of a setting overrides it."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="the user's data folder")]
Host = Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")]
Port = Annotated[int | None, typer.Option(help="The port to listen on.", show_default="8000")]
Agent = Annotated[str | None, typer.Option(help="An agent's id or name.")]
