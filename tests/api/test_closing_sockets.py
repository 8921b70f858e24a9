"""Stopping the server asks every connection to shut down, in whatever state it is."""

import pytest
from websockets import ConnectionClosed
from websockets.frames import Close, CloseCode, Frame, Opcode

GOODBYE = Frame(Opcode.CLOSE, Close(CloseCode.GOING_AWAY, "").serialize()).serialize(mask=True)


@pytest.mark.parametrize(
    ("closing", "code"), [(True, CloseCode.GOING_AWAY), (False, CloseCode.SERVICE_RESTART)]
)
def test_a_socket_is_shut_down_even_if_its_client_has_just_closed_it(api, closing, code):
    async def shut_down(_):
        [connection] = (each for each in api.server._uvicorn.server_state.connections if each.scheme == "ws")
        if closing:
            connection.data_received(GOODBYE)
        connection.shutdown()

    with api.socket() as socket:
        api.server.call(shut_down)
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(30)

    assert closed.value.rcvd.code == code
