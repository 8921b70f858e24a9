from typing import Annotated
from urllib.parse import parse_qsl, urlencode

import typer

from graph_api.cli.options import DataDir
from graph_api.cli.signals import end_at_once
from memory_graph.model.errors import StartupError


def mcp(
    key: Annotated[
        str, typer.Option(envvar="RASTRO_KEY", help="A RUNTIME key, or a BUILDER's to correct and trace too.")
    ],
    user: Annotated[str | None, typer.Option(help="Your own id for the one user to serve.")] = None,
    agent: Annotated[str | None, typer.Option(help="With an ADMIN key, the agent's id or name.")] = None,
    url: Annotated[
        str | None, typer.Option(envvar="RASTRO_URL", help="The server.", show_default="the data folder's")
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Serve memory as MCP tools over standard input and output, through a running server."""
    import asyncio

    from graph_api.mcp.relay import Relay
    from memory_graph.data_folder import DataFolder, default_data_dir
    from memory_graph.settings import read_settings

    if url is None:
        folder = DataFolder(read_settings(data_dir=data_dir).data_dir or default_data_dir())
        if (server := folder.running()) is None:
            raise StartupError(f"No server is running on {folder.path}. Start `rastro serve`, or give --url.")
        url = server.url
    if not url.startswith(("http://", "https://")):
        raise StartupError("--url must look like http://127.0.0.1:8000.")
    end_at_once()  # It has nothing to clear up, and an orderly end would wait for its next line of input.
    asyncio.run(Relay(mcp_address(url, agent, user), key.strip()).run())


def mcp_address(url: str, agent: str | None, user: str | None) -> str:
    """Returns the address of /mcp from the server's or an endpoint's. The flags override what its query names."""
    address, _, query = url.partition("?")
    server = address.rstrip("/").removesuffix("/mcp").removesuffix("/graphql")
    flags = {name: value for name, value in (("agent", agent), ("user", user)) if value}
    return f"{server}/mcp?{urlencode(dict(parse_qsl(query)) | flags)}"
