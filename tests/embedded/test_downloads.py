"""The jars come through jgo, from a small Maven repository served on loopback."""

import hashlib
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from memory_graph.model.errors import StartupError
from memory_graph.progress import silent
from memory_graph.store.embedded.jars import Jar, ensure_jars, pinned_jars
from memory_graph.store.embedded.java import Java, ensure_java, first_suitable

KERNEL, NATIVE = b"kernel" * 1000, b"native" * 10
KERNEL_PATH = "/org/example/kernel/1.0/kernel-1.0.jar"
NATIVE_PATH = "/org/example/native/2.0/native-2.0-linux.jar"
JARS = [
    Jar(len(KERNEL), hashlib.sha256(KERNEL).hexdigest(), "org.example", "kernel", "1.0"),
    Jar(len(NATIVE), hashlib.sha256(NATIVE).hexdigest(), "org.example", "native", "2.0", "linux"),
]
WHOLE_LIB = {"org.example-kernel-1.0.jar": KERNEL, "org.example-native-2.0-linux.jar": NATIVE}


class Repository(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), ServeJar)
        self.jars = {KERNEL_PATH: KERNEL, NATIVE_PATH: NATIVE}
        self.cut_short_once = set()
        self.served = []

    def fetch_into(self, cache, progress=silent):
        return ensure_jars(JARS, cache, progress, {"test": f"http://127.0.0.1:{self.server_port}"})


class ServeJar(BaseHTTPRequestHandler):
    def do_GET(self):
        content = self.server.jars.get(self.path)
        if content is None:
            self.send_error(404)
            return
        self.server.served.append(self.path)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.path in self.server.cut_short_once:
            self.server.cut_short_once.remove(self.path)
            content = content[:100]
        self.wfile.write(content)

    def log_message(self, *args):
        pass


@pytest.fixture
def repository():
    with Repository() as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def contents(lib):
    return {file.name: file.read_bytes() for file in lib.iterdir()}


def test_jars_are_downloaded_once_with_progress(repository, tmp_path):
    tasks, steps = [], []

    @contextmanager
    def progress(description, total):
        tasks.append((description, total))
        yield steps.append

    repository.fetch_into(tmp_path, progress)
    lib = repository.fetch_into(tmp_path, progress)

    assert contents(lib) == WHOLE_LIB
    assert sorted(repository.served) == [KERNEL_PATH, NATIVE_PATH]
    assert (tasks, sum(steps)) == ([("Downloading Neo4j", 6060)], 6060)


def test_simultaneous_starts_share_one_download(repository, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda _: contents(repository.fetch_into(tmp_path)), range(4)))

    assert seen == [WHOLE_LIB] * 4
    assert sorted(repository.served) == [KERNEL_PATH, NATIVE_PATH]


def test_dropped_connection_is_tried_again(repository, tmp_path):
    repository.cut_short_once.add(KERNEL_PATH)

    assert contents(repository.fetch_into(tmp_path)) == WHOLE_LIB
    assert repository.served.count(KERNEL_PATH) == 2


def test_interrupted_download_fetches_only_what_is_missing(repository, tmp_path):
    lib = repository.fetch_into(tmp_path)
    (lib / JARS[0].file_name).write_bytes(KERNEL[:100])
    half_a_jar = lib.with_suffix(".partial") / KERNEL_PATH.lstrip("/")
    half_a_jar.parent.mkdir(parents=True)
    half_a_jar.write_bytes(KERNEL[:100])
    repository.served.clear()

    assert contents(repository.fetch_into(tmp_path)) == WHOLE_LIB
    assert repository.served == [KERNEL_PATH]
    assert not lib.with_suffix(".partial").exists()


def test_jar_with_another_hash_is_never_kept(repository, tmp_path):
    repository.jars[KERNEL_PATH] = KERNEL.upper()

    with pytest.raises(StartupError, match=r"kernel-1\.0\.jar: its SHA-256 is not the pinned one"):
        repository.fetch_into(tmp_path)
    assert list(tmp_path.rglob("*kernel*")) == []


def test_failed_download_says_what_to_do(repository, tmp_path):
    del repository.jars[NATIVE_PATH]

    with pytest.raises(StartupError, match=r"(?s)native-2\.0-linux\.jar: .*Check the connection"):
        repository.fetch_into(tmp_path)


def test_unusable_cache_folder_is_explained(repository, tmp_path):
    (tmp_path / "cache").touch()

    with pytest.raises(StartupError, match=r"Cannot save Neo4j in .*: Not a directory\."):
        repository.fetch_into(tmp_path / "cache")


def test_pinned_jars_have_distinct_names_and_whole_hashes():
    jars = pinned_jars()

    assert len({jar.file_name for jar in jars}) == len(jars)
    assert {len(jar.sha256) for jar in jars} == {64}


def test_downloaders_are_not_imported_until_needed():
    program = "import sys, memory_graph.store.embedded; print({'jgo', 'rattler'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def java_saying(home, banner):
    executable = home / "bin" / "java"
    executable.parent.mkdir(parents=True)
    executable.write_text(f"#!/bin/sh\necho '{banner}' >&2\n")
    executable.chmod(0o755)
    return executable


def test_old_and_broken_javas_are_passed_over(tmp_path):
    unsuitable = [
        tmp_path / "missing",
        java_saying(tmp_path / "8", 'java version "1.8.0_402"'),
        java_saying(tmp_path / "17", 'openjdk version "17.0.15" 2025-04-15'),
        java_saying(tmp_path / "stub", "Unable to locate a Java Runtime."),
    ]
    suitable = java_saying(tmp_path / "21", 'Picked up JAVA_TOOL_OPTIONS: -Xss1m\nopenjdk version "21"')

    assert first_suitable(unsuitable) is None
    assert first_suitable([*unsuitable, suitable]) == Java(suitable, 21)


def test_java_home_comes_first(tmp_path, monkeypatch):
    executable = java_saying(tmp_path / "jdk", 'openjdk version "22.0.2"')
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))

    assert ensure_java(tmp_path / "cache", silent) == Java(executable, 22)
