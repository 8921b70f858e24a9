import asyncio

from agents import Agent, ModelSettings, Runner, function_tool, set_default_openai_api
from shop import INSTRUCTIONS, MESSAGES, WAY, Stock, hear, stock

if WAY == "chat":
    set_default_openai_api("chat_completions")
agent = Agent(
    name="Shop",
    instructions=INSTRUCTIONS,
    tools=[function_tool(stock)],
    output_type=Stock if WAY == "typed" else None,
    model_settings=ModelSettings(extra_args={"safety_identifier": "ana"}),
)


async def main():
    history, following = [], {"auto_previous_response_id": True} if WAY == "previous-response" else {}
    for text in MESSAGES:
        run = Runner.run_streamed(agent, [*history, {"role": "user", "content": text}], **following)
        async for event in run.stream_events():
            if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
                hear(WAY != "typed" and event.data.delta)
        print(run.final_output if WAY == "typed" else "")
        if following:
            following = {"previous_response_id": run.last_response_id}
        else:
            history = run.to_input_list()


asyncio.run(main())
