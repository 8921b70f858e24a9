"""The embedded server's life, from nothing on disk to answering queries, and back to stopped."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from threading import Event

from neo4j.exceptions import DriverError, Neo4jError

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import DiskFull, StartupError
from memory_graph.progress import Progress
from memory_graph.store.database import Login, blocking_driver
from memory_graph.store.disk import LAST_BYTES, MEGABYTE, free_bytes
from memory_graph.store.embedded.class_archive import ClassArchive, class_archive
from memory_graph.store.embedded.installation import Installation, install
from memory_graph.store.embedded.new_store import creating_store_if_new
from memory_graph.store.embedded.password import USER, adopt_password, choose_password
from memory_graph.store.embedded.ports import LOOPBACK, choose_port, free_port
from memory_graph.store.embedded.process import Jvm, PortTaken, running_jvm, stop_leftover
from memory_graph.store.embedded.supervisor import Supervisor
from memory_graph.store.embedded.torn_log import noticing_torn_log


@contextmanager
def embedded_neo4j(
    folder: DataFolder,
    *,
    password: str | None,
    bolt_port: int | None,
    progress: Progress,
    supervisor: Supervisor | None = None,
    overrides: Mapping[str, str] = {},
) -> Iterator[Login]:
    """Run the folder's Neo4j for the length of the block. The caller holds `folder.claim()`.

    `overrides` are settings of Neo4j's, which replace those in `neo4j.conf`.
    """
    password = choose_password(folder, password)
    with ExitStack() as stack:
        try:
            # A leftover comes first, since it may hold the port.
            stop_leftover(folder.neo4j_home, progress)
            port = choose_port(bolt_port)
            server = _Server(
                install(folder.neo4j_home, progress), folder, password, port, progress, overrides
            )
            with progress("Starting Neo4j", None):
                try:
                    jvm = stack.enter_context(server.running())
                except PortTaken:
                    if bolt_port is not None:
                        raise
                    server = replace(server, port=free_port())
                    jvm = stack.enter_context(server.running())
        except OSError as error:
            raise StartupError(
                f"Cannot start Neo4j in {folder.neo4j_home}: {error}. "
                "Check that you can write to that folder and that its disk has room."
            ) from error
        if supervisor:
            stack.enter_context(supervisor.watching(jvm, server.login, server.running_again))
        yield server.login


@dataclass(frozen=True)
class _Server:
    installation: Installation
    folder: DataFolder
    password: str = field(repr=False)
    port: int
    progress: Progress
    overrides: Mapping[str, str]

    @property
    def login(self) -> Login:
        return Login(f"bolt://{LOOPBACK}:{self.port}", USER, self.password, self.folder.neo4j_data)

    @contextmanager
    def running(self, abandon: Event | None = None) -> Iterator[Jvm]:
        self._check_room()
        self.installation.configure(self.port, self.overrides)
        archive = class_archive(self.installation)
        with ExitStack() as stack:
            stack.callback(archive.discard_draft)
            with (
                creating_store_if_new(self.installation, self.folder, self.password),
                noticing_torn_log(self.folder),
            ):
                jvm = stack.enter_context(running_jvm(self.installation, archive.jvm_options()))
                jvm.wait_until_started(abandon or Event())
                try:
                    adopt_password(self.login.uri, self.folder, self.password)
                    _check_database_is_open(self.login)
                except (DriverError, Neo4jError) as error:
                    raise jvm.failure(f"Neo4j started but does not answer: {error}") from error
            if archive.to_be_written:
                stack.callback(_stop_and_keep, jvm, archive, self.progress)
            yield jvm

    def running_again(self, abandon: Event) -> AbstractContextManager[Jvm]:
        """A store that has vanished, as with its disk, must not be replaced by an empty one."""
        self.folder.check_has_database()
        return self.running(abandon)

    def _check_room(self) -> None:
        """Every start writes to the log, and one after a crash writes to the store."""
        folder = self.folder.neo4j_data if self.folder.has_database else self.folder.neo4j_home
        if (free := free_bytes(folder)) < LAST_BYTES:
            raise DiskFull(
                f"The disk of {folder} has only {free // MEGABYTE} MB free, and starting Neo4j there could damage "
                "the database. Make room, and start again."
            )


def _stop_and_keep(jvm: Jvm, archive: ClassArchive, progress: Progress) -> None:
    with progress("Stopping Neo4j, and preparing quicker starts (once)", None):
        if jvm.stop():
            archive.keep_draft()


def _check_database_is_open(bolt: Login) -> None:
    """Runs one statement, since Neo4j says that it has started even when its database could not be opened."""
    with blocking_driver(bolt) as driver, driver.session(database="neo4j") as session:
        session.run("RETURN 1").consume()
