import asyncio
import socket

import pytest

from memory_graph.llm.models import Models
from memory_graph.settings import Settings
from tests.support.providers import PROVIDERS

_CONNECT = socket.socket.connect


@pytest.fixture(autouse=True)
def no_credentials_of_the_machine(monkeypatch):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "dummy")
    monkeypatch.setenv("AWS_REGION", "us-east-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


@pytest.fixture
def open_ports(model, monkeypatch):
    """The only ports that a test may reach. Any other connection or look-up is stopped, and fails the test."""
    ports, strays, look_up = {model.port}, [], socket.getaddrinfo

    def check(host, port):
        if host != "127.0.0.1" or port not in ports:
            strays.append((host, port))
            raise ConnectionRefusedError

    monkeypatch.setattr(socket.socket, "connect", lambda own, to: check(*to[:2]) or _CONNECT(own, to))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *to, **how: check(*to[:2]) or look_up(*to, **how))
    yield ports
    assert not strays


@pytest.fixture(scope="session")
def loop():
    """One for all tests, because LiteLLM keeps its clients."""
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture(params=PROVIDERS)
def provider(request):
    return PROVIDERS[request.param]


@pytest.fixture
def models_of(model, open_ports, loop):
    """`Models` with no server, whose methods are called without `await` and without the model's name."""

    class Direct:
        def __init__(self, provider, **settings):
            self._model = provider.model
            self._models = Models(Settings(_env_file=None, **provider.played_by(model) | settings))
            self.requests = model.requests[provider.name]

        def __getattr__(self, method):
            return lambda *given, **more: loop.run(getattr(self._models, method)(self._model, *given, **more))

    return Direct
