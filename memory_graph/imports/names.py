"""What helpdesks, spreadsheets and chat logs call their fields and their speakers."""

import re
from collections.abc import Mapping, Sequence

from memory_graph.imports.reading import Choices, Json, as_name, as_speaker, shown
from memory_graph.model.errors import FileError, Question
from memory_graph.model.vocabulary import Role

FIELDS = {
    "text": "text content message body messagetext messagebody commentbody comment plainbody utterance value msg "
    "texto mensaje contenido comentario",
    "role": "role rol authortype authorrole sendertype senderrole speakerrole usertype actortype direction speaker "
    "sender from author who remitente emisor hablante autor quien de type tipo",
    "conversation": "conversationid conversation sessionid session ticketid ticket ticketnumber threadid thread "
    "chatid chat caseid casenumber case conversacion idconversacion iddeconversacion sesion idsesion caso",
    "user": "userid user customerid customer enduserid requesterid contactid visitorid clientid customeremail "
    "requesteremail useremail requester email usuario idusuario cliente idcliente iddecliente correo",
    "time": "timestamp createdat createtime sentat datetime at created sent ts createddate fechahora fechayhora "
    "date fecha time hora",
    "clock": "time hora",
    "name": "name authorname sendername speakername nombre speaker sender author from remitente autor",
    "id": "messageid commentid idmensaje tweetid",
    "inbound": "inbound isinbound incoming entrante",
    "author": "authorid senderid",
    "parent": "inresponsetotweetid inresponseto inreplytoid inreplyto replytoid parentid",
    "kind": "parttype messagetype commenttype type tipo",
    "public": "public ispublic commentpublic publiccomment publico",
    "private": "private isprivate internal isinternal privado interno",
}
"""Each field's names, the likeliest first. `clock` is a time of day beside a date.

`kind`, `public` and `private` tell an internal note from a reply, since both have an agent for their speaker.

A support table has no `role`. Its `inbound` is true if a customer is the `author`, and `parent` is the id it answers.
"""

_SPEAKERS = {
    "user": "user human customer client enduser visitor requester contact guest lead inbound incoming in "
    "usuario usuaria cliente clienta visitante entrante",
    "assistant": "assistant agent bot chatbot ai gpt model support supportagent operator admin staff teammate "
    "outbound outgoing out asistente agente soporte operador operadora asesor asesora saliente",
    "tool": "tool function observation functionresponse toolresponse herramienta",
    "skip": "skip system developer note internalnote privatenote noteandreopen noteandunsnooze "
    "sistema nota notainterna",
}
ROLE_CHOICES = tuple(_SPEAKERS)
_ROLES = {name: role for role, names in _SPEAKERS.items() for name in names.split()}
_TRUTHS = {
    **dict.fromkeys("true t yes y 1 verdadero si".split(), True),
    **dict.fromkeys("false f no n 0 falso".split(), False),
}
_MODEL_STEP = re.compile(r"thinking|reasoning|\w*_(?:thinking|call|call_output)|\w*tool_(?:use|result)")


def fields_among(headers: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The place of each field that is there. No header stands for two."""
    names = [as_name(header.partition("(")[0]) for header in headers]
    whole = [as_name(header) or None for header in headers]
    places = {
        field: whole.index(as_name(header)) for field, header in chosen.items() if as_name(header) in whole
    }
    for field, known in FIELDS.items():
        free = (
            i
            for name in known.split()
            for i, own in enumerate(names)
            if own == name and i not in places.values()
        )
        if field not in chosen and (place := next(free, None)) is not None:
            places[field] = place
    return places


def truth_of(value: object) -> bool | None:
    return _TRUTHS.get(as_name(str(value)))


def is_internal(fields: Json) -> bool:
    """Whether the message is marked as one that the customer never saw, whoever its speaker is."""
    return (
        ("public" in fields and truth_of(fields["public"]) is False)
        or ("private" in fields and truth_of(fields["private"]) is True)
        or ("kind" in fields and _ROLES.get(as_name(str(fields["kind"]))) == "skip")
    )


def is_model_step(kind: object) -> bool:
    """Whether a speaker, or the type of a part, stands for a model's reasoning or its use of a tool."""
    return isinstance(kind, str) and bool(_MODEL_STEP.fullmatch(kind))


def known_role(speaker: object, choices: Choices) -> str | None:
    """One of `ROLE_CHOICES`, if a flag or the speaker's name says which."""
    said = str(speaker or "")
    name = as_name(said)
    return choices.roles.get(as_speaker(said)) or choices.roles.get(name) or _ROLES.get(name)


def role_of(speaker: object, choices: Choices, line: int) -> Role | None:
    """The speaker's role, or None for one who is no party to the conversation."""
    if role := known_role(speaker, choices):
        return None if role == "skip" else Role(role.upper())
    if not str(speaker or "").strip():
        raise FileError(
            line,
            'This message has no speaker. Fill one in, or give --role "=user", "=assistant" or "=skip".',
            Question("role"),
        )
    flag = shown(f"{str(speaker).strip()}=user")
    raise FileError(
        line,
        f"The speaker {shown(speaker)} may be the user or the agent. Give --role {flag}, or the same with "
        "`assistant` or `skip`; or name another column with --column role=HEADER.",
        Question("role", str(speaker).strip()),
    )
