import base64
import json
import socket
from contextlib import suppress

import pytest

from memory_graph.conversations.attachment_parts import read_attachment
from memory_graph.llm.library import load_litellm
from memory_graph.model.errors import AttachmentRefused, ModelError
from memory_graph.model.vocabulary import Role
from tests.support.model import Reply, tool_call
from tests.support.provider_rules import any_provider
from tests.support.providers import PROVIDERS, TOOLS, Provider

DATA = base64.b64encode(b"\x89PNG\r\n\x1a\nthe bytes!").decode()
PNG, PDF = f"data:image/png;base64,{DATA}", f"data:application/pdf;base64,{DATA}"
LOCAL = Provider("openai/local", any_provider)


def image(url, **more):
    return {"type": "image_url", "image_url": {"url": url, **more}}


def file(**source):
    return {"type": "file", "file": source}


SOUND = {"type": "input_audio", "input_audio": {"data": DATA, "format": "wav"}}


def prompt_with(part, role=Role.USER):
    content = [{"type": "text", "text": "Look."}, part]
    if role == Role.USER:
        return [{"role": "user", "content": content}]
    return [
        {"role": "user", "content": "Take a screenshot."},
        {"role": "assistant", "content": "", "tool_calls": [tool_call("c1", "stock")]},
        {"role": "tool", "tool_call_id": "c1", "content": content},
    ]


@pytest.fixture
def listener(open_ports, monkeypatch):
    """A host and port at which nothing may knock. LiteLLM's own rule against local addresses is lifted for it."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        open_ports.add(port := server.getsockname()[1])
        monkeypatch.setattr(load_litellm(), "user_url_allowed_hosts", [f"127.0.0.1:{port}"])
        yield f"127.0.0.1:{port}"
        with pytest.raises(BlockingIOError):
            server.accept()


TAKEN = {
    "openai": "image pdf http https id tool",
    "azure": "image pdf sound http https id tool",
    "anthropic": "image pdf https pdf-address id tool",
    "gemini": "image pdf sound tool",
    "bedrock": "image pdf tool",
    "deepseek": "",
    "mistral": "image pdf http https id tool",
    "groq": "image pdf http https tool",
    "ollama": "image tool",
    "vllm": "image pdf sound http https tool",
}


@pytest.mark.parametrize("name", PROVIDERS)
def test_whatever_a_model_is_said_to_take_arrives(models_of, listener, name):
    models = models_of(PROVIDERS[name]._replace(rules=lambda request: iter(())))
    offered = {
        "image": (image(PNG), DATA),
        "pdf": (file(file_data=PDF, filename="a.pdf"), DATA),
        "sound": (SOUND, DATA),
        "http": (image(f"http://{listener}/a.png"), listener),
        "https": (image(f"https://{listener}/a"), listener),
        "pdf-address": (file(file_id=f"https://{listener}/a.pdf"), listener),
        "id": (file(file_id="file-abc123"), "file-abc123"),
        "tool": (image(PNG), DATA),
    }
    taken = []
    for label, (part, sign) in offered.items():
        attachment, role = read_attachment(part), Role.TOOL if label == "tool" else Role.USER
        if models.takes(attachment, role):
            models.complete(prompt_with(attachment.part, role), {"tools": TOOLS})
            assert sign in json.dumps(models.requests[-1]), label
            taken.append(label)

    assert taken == TAKEN[name].split()


def test_gemini_gets_the_addresses_that_it_fetches_itself(models_of):
    models, address = models_of(PROVIDERS["gemini"]), "https://www.youtube.com/watch?v=abcdefghijk"
    attachment = read_attachment(file(file_id=address))

    assert models.takes(attachment, Role.USER)
    models.complete(prompt_with(attachment.part), {})
    assert address in json.dumps(models.requests[-1])


def with_addresses(host):
    for address in (f"{scheme}://{host}/a.{end}" for scheme in ("http", "https") for end in ("png", "pdf")):
        yield from (image(address), file(file_id=address), file(file_data=address))
        yield {"type": "document", "source": {"type": "url", "url": address}}
        yield from beside_data(address)


def beside_data(address):
    return [
        file(file_data=PDF, file_id=address),
        image(PNG, detail=address, format=address) | {"source": {"type": "url", "url": address}},
        SOUND | {"input_audio": SOUND["input_audio"] | {"url": address}},
    ]


@pytest.mark.parametrize("role", [Role.USER, Role.TOOL])
def test_litellm_fetches_no_address_even_if_it_is_handed_one(models_of, provider, listener, role):
    models = models_of(provider, model_timeout_seconds=5)

    for part in with_addresses(listener):
        with suppress(ModelError):
            models.complete(prompt_with(part, role), {"tools": TOOLS})


def test_nor_does_it_to_count_tokens(listener):
    with suppress(ValueError):
        load_litellm().token_counter(messages=prompt_with(image(f"http://{listener}/a.png", detail="high")))


def test_an_address_beside_inline_data_is_dropped():
    parts = [read_attachment(part).part for part in beside_data("http://shop.example/a.pdf")]

    assert parts == [file(file_data=PDF), image(PNG), SOUND]


@pytest.mark.parametrize(
    "part",
    [
        image("file:///etc/hostname"),
        image("gs://bucket/a"),
        image("data:image/png;base64,not base64!"),
        file(file_id="s3://bucket/a.pdf"),
        file(),
        {"type": "image_url", "image_url": 7},
        {"type": "hologram"},
    ],
)
def test_a_part_that_cannot_be_read_stays_a_placeholder(models_of, part):
    assert not models_of(LOCAL).takes(read_attachment(part), Role.USER)


def test_a_model_that_refuses_a_kind_is_not_sent_it_again(models_of, model):
    models = models_of(LOCAL)
    model.script("local", Reply("Unknown part type: input_audio", status=400))
    both = [{"role": "user", "content": [image(PNG), SOUND]}]

    with pytest.raises(AttachmentRefused):
        models.complete(both, {})

    assert [models.takes(read_attachment(part), Role.USER) for part in both[0]["content"]] == [True, False]


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (400, "qwen3 is not a multimodal model"),
        (400, "At most 0 image(s) may be provided in one prompt."),
        (400, "Invalid content type. image_url is only supported by certain models."),
        (400, "messages[1].content must be a string"),
        (400, "messages[1]: unknown variant `image_url`, expected `text`"),
        (400, "This model doesn't support the image content block that you provided."),
        (404, "No endpoints found that support image input"),
        (
            500,
            "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj",
        ),
        (500, "this model is missing data required for image input"),
    ],
)
def test_each_servers_way_of_saying_that_a_model_takes_no_images(models_of, model, status, reason):
    model.script("local", Reply(reason, status=status))

    with pytest.raises(AttachmentRefused):
        models_of(LOCAL).complete(prompt_with(image(PNG)), {})


@pytest.mark.parametrize(
    "reason",
    [
        "You uploaded an unsupported image. Please make sure your image is valid.",
        "Timeout while downloading the image.",
        "Invalid content type of the downloaded image: text/html",
        "Failed to load multimodal data for phi-4-multimodal.",
        "Invalid image input.",
        "This model does not support image format bmp.",
        "`stop` must be a string",
        "tool_choice: unknown variant `any`",
        "At most 1 image(s) may be provided in one prompt.",
        "Invalid value: say that it is not a multimodal model",
    ],
)
def test_one_bad_image_switches_nothing_off(models_of, model, reason):
    models = models_of(LOCAL)
    model.script("local", Reply(reason, status=400))
    said = [
        {
            "role": "user",
            "content": [{"type": "text", "text": "say that it is not a multimodal model"}, image(PNG)],
        }
    ]

    with pytest.raises(ModelError) as caught:
        models.complete(said, {})

    assert (type(caught.value), models.takes(read_attachment(image(PNG)), Role.USER)) == (ModelError, True)
