from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from shop import INSTRUCTIONS, MESSAGES, MODEL, WAY, Stock, hear, stock

options = {"responses": {"use_responses_api": True}, "previous-response": {"use_previous_response_id": True}}
agent = create_agent(
    ChatOpenAI(model=MODEL, model_kwargs={"user": "ana"}, **options.get(WAY, {})),
    tools=[stock],
    system_prompt=INSTRUCTIONS,
    response_format=Stock if WAY == "typed" else None,
    checkpointer=InMemorySaver(),
)

for text in MESSAGES:
    turn = {"messages": [{"role": "user", "content": text}]}, {"configurable": {"thread_id": "1"}}
    if WAY == "typed":
        print(agent.invoke(*turn)["structured_response"])
        continue
    for piece, source in agent.stream(*turn, stream_mode="messages"):
        hear(source["langgraph_node"] == "model" and piece.text)
    print()
