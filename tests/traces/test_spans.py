import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from openinference.semconv.trace import DocumentAttributes as Document
from openinference.semconv.trace import MessageAttributes as Message
from openinference.semconv.trace import OpenInferenceSpanKindValues as Kind
from openinference.semconv.trace import SpanAttributes as Span
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.model import Reply


@pytest.fixture
def collector(monkeypatch):
    """Takes OTLP over HTTP. A server sends what it still holds when it stops."""
    monkeypatch.setattr("memory_graph.spans._TIMEOUT_SECONDS", 60)  # A late answer must not lose the spans.
    received = SimpleNamespace(spans=[], headers=None)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = ExportTraceServiceRequest.FromString(
                self.rfile.read(int(self.headers["Content-Length"]))
            )
            received.headers = self.headers
            received.spans += [
                s for each in request.resource_spans for scope in each.scope_spans for s in scope.spans
            ]
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        received.url = f"http://127.0.0.1:{server.server_port}/v1/traces"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield received
        server.shutdown()


def attributes(span):
    return {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}


def by_kind(spans):
    return {Kind(attributes(span)[Span.OPENINFERENCE_SPAN_KIND]): span for span in spans}


def test_a_turn_is_a_trace_with_its_manifest_as_a_retriever_span(serve, collector):
    api = serve(chat=True, otlp_endpoint=collector.url, otlp_headers="Authorization=Basic abc==")
    user = api.agent().user()
    fact, session = user.add_fact("Lives in Quito."), user.session()
    session.chat("Where do I live?")
    api.server.stop()

    spans = by_kind(collector.spans)
    turn, memory, call = spans[Kind.CHAIN], spans[Kind.RETRIEVER], spans[Kind.LLM]
    assert (len(collector.spans), collector.headers["Authorization"]) == (3, "Basic abc==")
    assert {(each.trace_id, each.parent_span_id) for each in (memory, call)} == {
        (turn.trace_id, turn.span_id)
    }
    assert all(
        turn.start_time_unix_nano <= s.start_time_unix_nano <= s.end_time_unix_nano for s in spans.values()
    )
    expected = {
        Kind.CHAIN: {
            Span.INPUT_VALUE: "Where do I live?",
            Span.OUTPUT_VALUE: "Noted.",
            Span.SESSION_ID: session.id,
            Span.USER_ID: "ana",
        },
        Kind.RETRIEVER: {
            f"{Span.RETRIEVAL_DOCUMENTS}.0.{Document.DOCUMENT_ID}": fact["id"],
            f"{Span.RETRIEVAL_DOCUMENTS}.0.{Document.DOCUMENT_CONTENT}": "Lives in Quito.",
        },
        Kind.LLM: {
            Span.LLM_MODEL_NAME: "openai/chat",
            Span.LLM_TOKEN_COUNT_TOTAL: 42,
            f"{Span.LLM_INPUT_MESSAGES}.0.{Message.MESSAGE_ROLE}": "system",
            f"{Span.LLM_OUTPUT_MESSAGES}.0.{Message.MESSAGE_CONTENT}": "Noted.",
        },
    }
    for kind, wanted in expected.items():
        assert wanted.items() <= attributes(spans[kind]).items()


def test_a_turn_that_two_servers_share_is_one_trace(serve, collector):
    first, second = serve(otlp_endpoint=collector.url), serve(otlp_endpoint=collector.url)
    turn = first.agent().user().ask("Hello")
    second.do("turnComplete", "turn { id }", input={"turnId": turn["id"], "reply": "Hi"})
    first.server.stop()
    second.server.stop()

    spans = by_kind(collector.spans)
    assert spans[Kind.RETRIEVER].parent_span_id == spans[Kind.CHAIN].span_id


def test_a_failed_call_is_an_error_span_and_secrets_are_hidden(serve, collector, model):
    api = serve(chat=True, otlp_endpoint=collector.url)
    model.script("chat", Reply(status=500))
    api.refusal("chat", input=api.agent().user().session().input("My password is Tr0ub4dor&3x"))
    api.server.stop()

    status = by_kind(collector.spans)[Kind.LLM].status
    assert status.code == status.STATUS_CODE_ERROR
    assert "My password is" in str(collector.spans)
    assert "Tr0ub4dor" not in str(collector.spans)


def test_nothing_is_sent_unless_rastros_own_setting_says_so(serve, collector, monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", collector.url)
    api = serve(chat=True)
    api.agent().user().session().chat("Hello")
    api.server.stop()

    assert collector.spans == []
