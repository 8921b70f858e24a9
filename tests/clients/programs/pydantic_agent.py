from pydantic_ai import Agent, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta
from shop import INSTRUCTIONS, MESSAGES, MODEL, WAY, Stock, hear, stock

agent = Agent(
    f"openai-chat:{MODEL}" if WAY == "chat" else f"openai:{MODEL}",
    instructions=INSTRUCTIONS,
    tools=[stock],
    output_type=Stock if WAY == "typed" else str,
    model_settings={"openai_user": "ana"},
)


async def listen(_, events):
    async for event in events:
        match event:
            case PartStartEvent(part=TextPart(content=text)):
                hear(text)
            case PartDeltaEvent(delta=TextPartDelta(content_delta=text)):
                hear(text)


history = []
for text in MESSAGES:
    result = agent.run_sync(text, message_history=history, event_stream_handler=listen)
    history = result.all_messages()
    print(result.output if WAY == "typed" else "")
