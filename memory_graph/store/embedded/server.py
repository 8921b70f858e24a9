"""The embedded server's life, from nothing on disk to answering queries, and back to stopped."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from neo4j.exceptions import DriverError, Neo4jError

from memory_graph.data_folder import DataFolder
from memory_graph.model.errors import StartupError
from memory_graph.progress import Progress
from memory_graph.store.database import Login, blocking_driver
from memory_graph.store.embedded.class_archive import ClassArchive, class_archive
from memory_graph.store.embedded.installation import Installation, install
from memory_graph.store.embedded.new_store import creating_store_if_new
from memory_graph.store.embedded.password import USER, adopt_password, choose_password
from memory_graph.store.embedded.ports import LOOPBACK, choose_port, free_port
from memory_graph.store.embedded.process import Jvm, PortTaken, running_jvm, stop_leftover


@contextmanager
def embedded_neo4j(
    folder: DataFolder, *, password: str | None, bolt_port: int | None, progress: Progress
) -> Iterator[Login]:
    """Run the folder's Neo4j for the length of the block. The caller holds `folder.claim()`."""
    password = choose_password(folder, password)
    with ExitStack() as stack:
        try:
            # A leftover comes first, since it may hold the port.
            stop_leftover(folder.neo4j_home, progress)
            port = choose_port(bolt_port)
            installation = install(folder.neo4j_home, progress)
            serving_on = partial(_serving, installation, folder, password, progress)
            with progress("Starting Neo4j", None):
                try:
                    bolt = stack.enter_context(serving_on(port))
                except PortTaken:
                    if bolt_port is not None:
                        raise
                    bolt = stack.enter_context(serving_on(free_port()))
        except OSError as error:
            raise StartupError(
                f"Cannot start Neo4j in {folder.neo4j_home}: {error}. "
                "Check that you can write to that folder and that its disk has room."
            ) from error
        yield bolt


@contextmanager
def _serving(
    installation: Installation, folder: DataFolder, password: str, progress: Progress, port: int
) -> Iterator[Login]:
    bolt = Login(f"bolt://{LOOPBACK}:{port}", USER, password)
    installation.configure(port)
    archive = class_archive(installation)
    with ExitStack() as stack:
        stack.callback(archive.discard_draft)
        with creating_store_if_new(installation, folder, password):
            jvm = stack.enter_context(running_jvm(installation, archive.jvm_options()))
            jvm.wait_until_started()
            try:
                adopt_password(bolt.uri, folder, password)
                _check_database_is_open(bolt)
            except (DriverError, Neo4jError) as error:
                raise jvm.failure(f"Neo4j started but does not answer: {error}") from error
        if archive.to_be_written:
            stack.callback(_stop_and_keep, jvm, archive, progress)
        yield bolt


def _stop_and_keep(jvm: Jvm, archive: ClassArchive, progress: Progress) -> None:
    with progress("Stopping Neo4j, and preparing quicker starts (once)", None):
        if jvm.stop():
            archive.keep_draft()


def _check_database_is_open(bolt: Login) -> None:
    """Runs one statement, since Neo4j says that it has started even when its database could not be opened."""
    with blocking_driver(bolt) as driver, driver.session(database="neo4j") as session:
        session.run("RETURN 1").consume()
