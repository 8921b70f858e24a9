from datetime import datetime

import strawberry
from strawberry import UNSET
from strawberry.scalars import JSON

from graph_api.context import Context
from graph_api.schema.common import described
from graph_api.schema.usage import UsageInput, reported
from memory_graph.conversations.call_setup import checked_setup
from memory_graph.conversations.incoming import IncomingMessage
from memory_graph.conversations.turns import Continuation, TurnRequest, replacing
from memory_graph.model.conversations import ToolCall
from memory_graph.model.vocabulary import Role

_TOOLS = "Tool definitions in OpenAI's format. The manifest keeps them."


@strawberry.input(description="A tool that the model asked to have run.")
class ToolCallInput:
    id: str = described("The model's id for the call.")
    name: str = described("The tool.")
    arguments: str = described("The arguments, as JSON text.", default="{}")


@strawberry.input(
    description="An ASSISTANT message with `toolCalls`, or a TOOL message with one call's result."
)
class StepInput:
    role: Role = described("Who said it.")
    text: str = described("What was said. May be empty beside `toolCalls`.", default="")
    name: str | None = described("The speaker's or the tool's name.", default=UNSET)
    tool_calls: list[ToolCallInput] | None = described("The tools that it calls.", default=UNSET)
    tool_call_id: str | None = described("The call that it answers.", default=UNSET)

    def incoming(self, at: datetime | None = None, external_id: str | None = None) -> IncomingMessage:
        calls = tuple(ToolCall(call.id, call.name, call.arguments) for call in self.tool_calls or ())
        return IncomingMessage(
            self.role, self.text, self.name or None, calls, self.tool_call_id or None, external_id, at
        )


@strawberry.input(description="A message of a past conversation.")
class MessageInput(StepInput):
    text: str = described("What was said. May be empty beside `toolCalls`.")
    at: datetime = described("When it was said. With no offset, it is read in the user's time zone.")
    external_id: str | None = described("Your own id for it.", default=UNSET)


@strawberry.input(description="A user's message.")
class TurnInput:
    session_id: strawberry.ID = described("A running session.")
    message: str = described("What the user said.")
    name: str | None = described("Who said it, where several people speak as one user.", default=UNSET)
    idempotency_key: str | None = described(
        "Sending it again in this session returns the first result, or retries a failed call.", default=UNSET
    )
    tools: JSON | None = described(_TOOLS, default=UNSET)
    replaces: strawberry.ID | None = described(
        "A turn of this session to regenerate or edit. It is replaced, with all that followed it.",
        default=UNSET,
    )

    async def request(self, context: Context) -> TurnRequest:
        setup, key = checked_setup(context.services.settings, self.tools), self.idempotency_key or None
        request = TurnRequest(
            self.session_id, self.message, key, setup, prefetched=context.prefetched, name=self.name or None
        )
        return await replacing(context.services, request, self.replaces) if self.replaces else request


@strawberry.input(description="Tool steps, after which the model is called again.")
class TurnContinueInput:
    turn_id: strawberry.ID = described("A turn with no reply yet.")
    steps: list[StepInput] = described("The steps since the last call. Every call needs its result.")
    tools: JSON | None = described(_TOOLS, default=UNSET)
    usage: UsageInput | None = described("Of your own call, which asked for these tools.", default=UNSET)

    def request(self, context: Context) -> Continuation:
        setup = checked_setup(context.services.settings, self.tools)
        steps = [step.incoming() for step in self.steps]
        return Continuation(self.turn_id, steps, setup, usage=reported(self.usage))


@strawberry.input(description="Something that a reply found. Reporting its locator again updates it.")
class ReferenceInput:
    name: str = described("What people call it.")
    kind: str = described("Such as document, folder, spreadsheet or post.")
    locator: str = described("Its real address or id.")


@strawberry.input(description="The end of a turn that `turnPrepare` began.")
class TurnCompleteInput:
    turn_id: strawberry.ID = described("The turn.")
    reply: str = described("The model's final answer.")
    references: list[ReferenceInput] | None = described(
        "Sent in this session's later prompts.", default=UNSET
    )
    steps: list[StepInput] | None = described("Tool steps that have not been reported yet.", default=UNSET)
    usage: UsageInput | None = described("Of your calls since Rastro last built a prompt.", default=UNSET)


@strawberry.input(description="One finished session.")
class TranscriptImportInput:
    agent_id: strawberry.ID = described("The agent.")
    user_external_id: str = described("Your own id for the user. An unknown one creates the user.")
    external_id: str | None = described(
        "Your own id for the session. It is then imported only once.", default=UNSET
    )
    messages: list[MessageInput] = described("In the order they were said. Each USER message opens a turn.")
