from openai import OpenAI, pydantic_function_tool
from pydantic import BaseModel
from shop import INSTRUCTIONS, MESSAGES, MODEL, WAY, Stock, hear, stock


class Lookup(BaseModel):
    item: str


client = OpenAI()
common = {"model": MODEL, "safety_identifier": "ana"}
tools = [pydantic_function_tool(Lookup, name="stock")]


def responses(history):
    with client.responses.stream(input=history, tools=tools, **common) as stream:
        for event in stream:
            hear(event.type == "response.output_text.delta" and event.delta)
        output = stream.get_final_response().output
    results = [
        {"type": "function_call_output", "call_id": each.call_id, "output": stock(each.parsed_arguments.item)}
        for each in output
        if each.type == "function_call"
    ]
    history += [*output, *results]
    return results


def chat(history):
    with client.chat.completions.stream(messages=history, tools=tools, **common) as stream:
        for event in stream:
            hear(event.type == "content.delta" and event.delta)
        message = stream.get_final_completion().choices[0].message
    results = [
        {"role": "tool", "tool_call_id": call.id, "content": stock(call.function.parsed_arguments.item)}
        for call in message.tool_calls or ()
    ]
    history += [message, *results]
    return results


def typed(history):
    response = client.responses.parse(input=history, text_format=Stock, **common)
    history += response.output
    print(response.output_parsed, end="")


history = [{"role": "developer", "content": INSTRUCTIONS}]
for text in MESSAGES:
    history.append({"role": "user", "content": text})
    while {"responses": responses, "chat": chat, "typed": typed}[WAY](history):
        pass
    print()
