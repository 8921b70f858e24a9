"""Records the tokens and the cost of each call to a language model."""

from memory_graph.llm.prices import cost_of
from memory_graph.model.calls import Completion
from memory_graph.model.ids import kind_of, new_id
from memory_graph.model.jobs import Owned
from memory_graph.model.usage import TokenCounts, Usage
from memory_graph.model.vocabulary import UsagePurpose
from memory_graph.services import Services
from memory_graph.text.tokens import count_tokens


def tokens_of(completion: Completion, estimated_prompt_tokens: int) -> TokenCounts:
    """Returns the provider's counts, or an estimate if it gave none."""
    if completion.prompt_tokens:
        return TokenCounts(
            completion.prompt_tokens,
            completion.reply_tokens,
            completion.cached_tokens,
            completion.cache_write_tokens,
        )
    said = completion.text + "".join(call.name + call.arguments for call in completion.tool_calls)
    return TokenCounts(estimated_prompt_tokens, count_tokens(said), estimated=True)


def new_usage(
    services: Services,
    purpose: UsagePurpose,
    whose: Owned,
    subject_id: str,
    model: str | None,
    tokens: TokenCounts,
) -> Usage:
    """Prices a call. It counts for its subject too, if that is a turn."""
    return Usage(
        id=new_id("usage"),
        agent_id=whose.agent_id,
        owner_id=whose.owner_id,
        turn_id=subject_id if kind_of(subject_id) == "turn" else None,
        at=services.now(),
        purpose=purpose,
        model=model,
        cost_usd=cost_of(model, tokens) if model else None,
        **tokens._asdict(),
    )


async def record_usage(services: Services, usage: Usage) -> None:
    """Stores a usage that no other write carries. Storing it again changes nothing."""
    await services.database.run("usage/add_usage", usage=usage.properties())
