"""The embedded database's password. The data folder always keeps the one that opens the store."""

from neo4j.exceptions import AuthError

from memory_graph.data_folder import DataFolder, write_privately
from memory_graph.model.errors import StartupError
from memory_graph.store.database import Login, blocking_driver
from memory_graph.store.embedded.installation import Installation

USER = "neo4j"
SECRET = "neo4j_password"
SHORTEST = 8

CHANGE_PASSWORD = "ALTER CURRENT USER SET PASSWORD FROM $old TO $new"


def choose_password(folder: DataFolder, given: str | None) -> str:
    if given is None:
        return folder.secret(SECRET)
    if len(given) < SHORTEST or not given.isprintable():
        raise StartupError(
            f"RASTRO_NEO4J_PASSWORD must have at least {SHORTEST} characters, all printable. "
            "Choose another, or unset it to use the one kept in the data folder."
        )
    return given


def set_initial_password(installation: Installation, folder: DataFolder, password: str) -> None:
    """Sets the password before the first start, so that Neo4j's default one never works."""
    folder.keep_secret(SECRET, password)
    # Arguments read from a file stay out of the process list.
    arguments = installation.home / "initial-password"
    try:
        write_privately(arguments, f"-- {_quoted(password)}\n")
        installation.admin("dbms", "set-initial-password", f"@{arguments.name}")
    finally:
        arguments.unlink(missing_ok=True)


def _quoted(argument: str) -> str:
    """Quotes an argument for the admin tool's argument file, where a leading @ would name another file."""
    escaped = argument.replace("\\", "\\\\").replace('"', '\\"')
    return f'"@{escaped}"' if argument.startswith("@") else f'"{escaped}"'


def adopt_password(uri: str, folder: DataFolder, password: str) -> None:
    """Make `password` the running store's, and the folder's."""
    kept = folder.secret(SECRET)
    if not _opens(uri, password):
        if kept == password or not _opens(uri, kept):
            raise StartupError(
                f"The database in {folder.neo4j_home} refuses its password, which must have been changed "
                "outside Rastro. Set RASTRO_NEO4J_PASSWORD to the current one."
            )
        with blocking_driver(Login(uri, USER, kept)) as driver:
            driver.execute_query(CHANGE_PASSWORD, old=kept, new=password, database_="system")
    if kept != password:
        folder.keep_secret(SECRET, password)


def _opens(uri: str, password: str) -> bool:
    with blocking_driver(Login(uri, USER, password)) as driver:
        try:
            driver.verify_connectivity()
        except AuthError:
            return False
    return True
