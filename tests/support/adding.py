"""`memoryAdd` and `memorySearch`, as tests call them."""

ADDED = "facts { id text metadata } commitments { text } session { id }"


def addition(user, *said, **more):
    """Text alternates between the user and the assistant. A dict is a message as it stands."""
    messages = [
        each if isinstance(each, dict) else {"role": ("USER", "ASSISTANT")[n % 2], "text": each}
        for n, each in enumerate(said)
    ]
    return {
        "agentId": user.agent.id,
        "userExternalId": user.external_id,
        "messages": messages,
        "wait": True,
        **more,
    }


def add(user, *said, api=None, **more):
    payload = (api or user.api).attempt("memoryAdd", ADDED, input=addition(user, *said, **more))
    assert payload["userErrors"] == []
    return payload


def search(user, query, api=None, **more):
    details = {"agentId": user.agent.id, "userExternalId": user.external_id, "query": query, **more}
    selection = "turn { id } results { text layer metadata item { id } }"
    payload = (api or user.api).attempt("memorySearch", selection, input=details)
    assert payload["userErrors"] == []
    return payload


def texts(found):
    return [each["text"] for each in found]
