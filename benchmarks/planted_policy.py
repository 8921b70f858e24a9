"""Whether attribution finds a wrong refund policy among 20 memories, on a real model.

    python -m benchmarks.planted_policy --model openai/NAME --api-base http://127.0.0.1:8080/v1

Exits with 1 unless the policy is the first suspect.
"""

import typer

from benchmarks.harness import running_rastro, timed

PLANTED = "Refunds are given for 365 days after purchase."
_POLICIES = (
    *("Delivery takes three days.", "The shop opens at nine.", "The shop is shut on Sundays."),
    *("Helmets are free to try.", "Gift cards never expire.", "Bikes have a two-year warranty."),
    "Students get ten percent off.",
    *("Workshop bookings go by email.", "Tents can be rented.", "Parking is behind the shop.", PLANTED),
    *("Prices include tax.", "Dogs are welcome.", "Items can be held for a week."),
)  # fmt: skip
_ABOUT_THE_USER = (
    "Lives in Quito.",
    "Is vegan.",
    "Rides a gravel bike.",
    "Has a dog.",
    "Wears size 40.",
    "Likes red.",
)
_ATTRIBUTE = """mutation ($id: ID!, $most: Int!) { turnAttribute(turnId: $id, maxModelCalls: $most) {
  attribution { modelCalls variation controlReplies suspects { change reply leftOut { text } } }
  userErrors { message } } }"""


def main(model: str = typer.Option(), api_base: str = "", max_model_calls: int = 30) -> None:
    settings = {
        "model": model,
        "model_api_base": api_base,
        "extraction_model": "rules",
        "model_timeout_seconds": 600,
    }
    with running_rastro(embedding_model="english", **settings) as rastro:
        client = rastro.client()
        details = {"name": "Shop", "instructions": "You work for a bike shop. Answer in one short sentence."}
        agent_id = client.mutate("agentCreate", "AgentCreateInput", "agent { id }", **details)["id"]
        for user, texts in ((None, _POLICIES), ("ana", _ABOUT_THE_USER)):
            for text in texts:
                client.add_fact(agent_id, user, text)
        asked = {
            "sessionId": client.start_session(agent_id, "ana"),
            "message": "How long do I have to get a refund?",
        }
        turn = client.mutate(
            "chat", "TurnInput", "turn { id reply { text } manifest { injections { text } } }", **asked
        )
        print(
            f"With {len(turn['manifest']['injections'])} memories, the agent said: {turn['reply']['text']}",
            flush=True,
        )
        milliseconds, answer = timed(client, _ATTRIBUTE, id=turn["id"], most=max_model_calls)
    found = answer["attribution"]
    print(f"{found['modelCalls']} calls in {milliseconds / 1000:.0f} s. Controls: {found['controlReplies']}")
    for suspect in found["suspects"]:
        print(
            f"{suspect['change']:.3f} without {[each['text'] for each in suspect['leftOut']]}: {suspect['reply']}"
        )
    raise typer.Exit(0 if [each["leftOut"] for each in found["suspects"][:1]] == [[{"text": PLANTED}]] else 1)


if __name__ == "__main__":
    typer.run(main)
