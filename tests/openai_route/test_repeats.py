from concurrent.futures import ThreadPoolExecutor

import pytest

KEY = {"Idempotency-Key": "once"}


@pytest.mark.parametrize("user", ["ana", None])
@pytest.mark.parametrize(
    "earlier", [[], ["Hi", "Hello.", "Tents?", "Yes."]], ids=["first message", "unseen history"]
)
def test_copies_of_a_request_at_two_servers_make_one_session_and_one_call(
    serve, client_of, model, stored, user, earlier
):
    servers = [serve(chat=True), serve(chat=True)]
    agent, clients = servers[0].agent(), [client_of(api) for api in servers]
    said = [*earlier, "I live in Quito."]
    messages = [{"role": ("user", "assistant")[i % 2], "content": text} for i, text in enumerate(said)]

    def send(client):
        return client.chat.completions.create(model=agent.id, messages=messages, user=user, extra_headers=KEY)

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(send, clients * 3))

    assert len({reply.rastro["turn_id"] for reply in replies}) == 1
    assert stored() == [[*said, "Noted."]]
    assert len(model.requests["chat"]) == 1


def test_one_key_with_other_words_or_another_user_is_another_conversation(ask, stored):
    ask("Hello", extra_headers=KEY)
    ask("Hola", extra_headers=KEY)
    ask("Hello", user="bo", extra_headers=KEY)

    assert stored() == [["Hello", "Noted."], ["Hola", "Noted."], ["Hello", "Noted."]]
