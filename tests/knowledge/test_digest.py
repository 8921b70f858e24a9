from collections import Counter

from tests.support.api import injected, prompt_text
from tests.support.model import Reply, data_of
from tests.support.seeding import seed_facts

ACCOUNT = "manifest { knowledge { delivery fact { id } } tokenShares { part tokens } }"
DIGEST = "digest { id text writer sources { totalCount } injections { totalCount } }"


def account(api, turn):
    manifest = api.node(turn["id"], ACCOUNT)["manifest"]
    tokens = {share["part"]: share["tokens"] for share in manifest["tokenShares"]}
    return {each["fact"]["id"]: each["delivery"] for each in manifest["knowledge"]}, tokens["AGENT_KNOWLEDGE"]


def stock(agent, count):
    texts = [f"Part number {n} is kept on shelf {n % 7} of the warehouse." for n in range(count)]
    return [*({"id": id} for id in seed_facts(agent, texts[:-30])), *map(agent.add_fact, texts[-30:])]


def test_with_500_facts_the_prompt_stays_in_budget_and_accounts_for_each(api, agent):
    oldest = agent.add_fact("Refunds go only through email, not by phone.")
    facts = [oldest, *stock(agent, 499)]
    agent.settle()
    turn = agent.session("TEST").prepare("Can I get a refund by phone?")
    ways, tokens = account(api, turn)

    assert set(ways) == {fact["id"] for fact in facts}
    assert set(ways.values()) == {"WHOLE", "DIGEST"}
    assert tokens <= 1500
    assert (ways[facts[-1]["id"]], ways[facts[1]["id"]]) == ("WHOLE", "DIGEST")
    assert oldest["text"] in injected(turn, "AGENT_KNOWLEDGE", "Fact")
    digest = agent.read(DIGEST)["digest"]
    assert injected(turn, kind="Digest") == [digest["text"]]
    assert digest["sources"]["totalCount"] >= Counter(ways.values())["DIGEST"] > 400


def test_a_digest_is_withheld_from_a_deletion_until_it_is_rebuilt(serve, model):
    api = serve(extractor=True, knowledge_tokens=200, job_attempts=1)
    agent = api.agent()
    model.usual["writer"] = lambda r: {
        "digest": " ".join(t for t in data_of(r)["material"] if "zorblax" in t) or "Parts."
    }
    marked = agent.add_fact("The zorblax offer ends soon.")
    model.usual["writer"], rewriting = (
        {"digest": "The zorblax offer ends soon. Parts are on shelves."},
        model.usual["writer"],
    )
    stock(agent, 20)
    agent.settle()
    assert "zorblax" in injected(agent.session("TEST").prepare("Hello"), kind="Digest")[0]

    model.usual["writer"] = Reply(status=400)
    api.act("factDelete", marked)
    turn = agent.session("TEST").prepare("Hello")
    ways, _ = account(api, turn)
    assert "zorblax" not in prompt_text(turn)
    assert (len(ways), set(ways.values())) == (20, {"WHOLE", "LEFT_OUT"})
    agent.settle()

    model.usual["writer"] = rewriting
    agent.add_fact("Spokes are kept in the back room.")
    agent.settle()
    assert injected(agent.session("TEST").prepare("Hello"), kind="Digest") == ["Parts."]


def test_a_model_cannot_write_old_content_or_a_secret_into_a_digest(serve, model):
    api = serve(extractor=True, knowledge_tokens=300)
    agent = api.agent()
    api.act("factDelete", agent.add_fact("The zorblax offer ends soon."))
    model.usual["writer"] = {
        "digest": "The zorblax offer ends soon. The password is Tr0ub4dor&3. Parts are shelved."
    }
    stock(agent, 30)
    agent.settle()

    assert agent.read(DIGEST)["digest"]["text"] == "The password is [hidden]. Parts are shelved."


def test_a_smaller_budget_gets_its_digest_from_the_first_prompt_that_needs_one(serve):
    agent = serve().agent()
    stock(agent, 20)
    tight = type(agent)(serve(knowledge_tokens=200), agent.id)
    agent.api.server.stop()
    assert "LEFT_OUT" in account(tight.api, tight.session("TEST").prepare("Hello"))[0].values()
    tight.settle()

    assert set(account(tight.api, tight.session("TEST").prepare("Hello"))[0].values()) == {"WHOLE", "DIGEST"}
