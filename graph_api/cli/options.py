"""Flags that several commands share. Each overrides the setting of the same name."""

from pathlib import Path
from typing import Annotated

import typer

DataDir = Annotated[Path | None, typer.Option(help="The data folder.", show_default="the user's data folder")]
Host = Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")]
Port = Annotated[int | None, typer.Option(help="The port to listen on.", show_default="8000")]
AgentId = Annotated[str | None, typer.Option(help="An agent's id.")]
