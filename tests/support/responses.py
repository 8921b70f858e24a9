"""Calls to `/v1/responses` whose every answer is checked against OpenAI's types, which its client does not do."""

import json

from openai.types.responses import Response, ResponseStreamEvent
from pydantic import TypeAdapter

STOCK = {"type": "function", "name": "stock", "parameters": {"type": "object", "properties": {}}}

_EVENT = TypeAdapter(ResponseStreamEvent)


def response_of(client, stream=False, **request):
    if stream:
        return events_of(client, **request)[-1].response
    return Response.model_validate_json(
        client.responses.with_raw_response.create(**request).text, strict=True
    )


def events_of(client, **request):
    """Returns a stream's events, having checked that they are numbered and add up to its last."""
    with client.responses.with_streaming_response.create(**request, stream=True) as stream:
        lines = [line.partition(": ")[2] for line in stream.iter_lines() if line]
    events = [_EVENT.validate_json(data, strict=True) for data in lines[1::2]]
    assert [(each.sequence_number, each.type) for each in events] == list(enumerate(lines[::2]))
    if (response := events[-1].response).status != "failed":
        done = {each.output_index: each.item for each in events if each.type == "response.output_item.done"}
        assert done == dict(enumerate(response.output))
        for item in response.output:
            pieces = (
                each.delta for each in events if each.type.endswith(".delta") and each.item_id == item.id
            )
            assert json.dumps("".join(pieces)) in json.dumps(item.to_dict())
    return events


def kinds(events):
    return [each.type.removeprefix("response.") for each in events]
