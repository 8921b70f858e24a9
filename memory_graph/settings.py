"""Every setting, read from `RASTRO_*` environment variables or a `.env` file."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from memory_graph.model.checks import TextLimit
from memory_graph.model.errors import StartupError

RULES = "rules"
Port = Annotated[int, Field(ge=0, le=65535)]
Period = Annotated[float, Field(gt=0, le=100_000)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RASTRO_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        use_attribute_docstrings=True,
    )

    data_dir: Path | None = None
    """The data folder. Unset: the platform's user data folder."""
    host: str = "127.0.0.1"
    """The address that the server listens on."""
    port: Port = 8000
    """The port that the server listens on. 0 takes a free one."""
    workers: Annotated[int, Field(ge=1, le=64)] = 1
    """How many processes serve that port. Each has its own models, cache and limits on rate."""
    warm_up: bool = True
    """Rehearses a turn before the server says that it is ready. Off, it starts sooner and its first turn is slow."""
    admin_key: SecretStr | None = None
    """The first ADMIN key, which cannot be revoked. Unset: generated once and kept in the data folder."""
    trace_key: SecretStr | None = None
    """Seals traces. Unset: generated and kept likewise. Every process on one database needs the same."""
    end_user_token_hours: Period = 24
    """How long an END_USER token lasts, unless it is given an expiry."""
    cors_origins: str | None = None
    """The sites whose pages may call the API, with commas between: `https://shop.example`. Unset: none."""
    user_header: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")] | None = None
    """A header that names the end user in `/v1`, such as `X-Forwarded-User`. It outranks the request's `user`."""
    log_level: Literal["info", "warning", "error"] | None = None
    """`info` logs every request. Unset: `info`, or `warning` on a terminal."""
    otlp_endpoint: Annotated[str, Field(pattern="^https?://")] | None = None
    """Sends each turn's spans, texts included, to this OTLP/HTTP address: `http://localhost:6006/v1/traces`."""
    otlp_headers: SecretStr | None = None
    """Headers for that address, as `name=value` with commas between."""

    neo4j_uri: str | None = None
    """An external Neo4j, 5.26 or later. Unset: Rastro runs its own."""
    neo4j_user: str = "neo4j"
    """The user of the external Neo4j."""
    neo4j_password: SecretStr | None = None
    """The password of the external Neo4j, or of the embedded one. Unset: the embedded one gets its own."""
    bolt_port: Port | None = None
    """The embedded Neo4j's port. Unset: 7687, or a free one."""
    min_free_disk_megabytes: NonNegativeInt = 512
    """With less than this free on the database's disk, writes are refused. 0 never refuses."""
    neo4j_disk: Path | None = None
    """A folder on the disk that holds the external Neo4j's data. Unset: only the embedded one's disk is watched."""
    redis_url: SecretStr | None = None
    """Jobs go through this Redis to `rastro worker`. Unset: the server runs them itself."""

    model: str | None = None
    """The LiteLLM model behind `chat`, such as `openai/gpt-4o-mini`. An agent may name its own."""
    model_api_base: str | None = None
    """The address of the model's API, if it is not the provider's usual one."""
    model_api_key: SecretStr | None = None
    """The key of the model's API. Unset: the provider's usual variable."""
    model_timeout_seconds: PositiveFloat = 120
    """How long one model call may take, or a streamed one may be silent."""
    extraction_model: str | None = None
    """The model for background work, or `rules`. Unset: the chat model, or `rules` if there is none."""
    extraction_api_base: str | None = None
    """That model's address. With neither this nor its key, it has the chat model's, if they share a provider."""
    extraction_api_key: SecretStr | None = None
    """That model's key."""
    embedding_model: str = "multilingual"
    """`multilingual`, `english`, or any LiteLLM embedding model."""
    embedding_api_base: str | None = None
    """That model's address. With neither this nor its key, it has the chat model's, if they share a provider."""
    embedding_api_key: SecretStr | None = None
    """That model's key."""

    prompt_token_budget: PositiveInt = 16_000
    """Memory shrinks so that a prompt fits in this many tokens, but always has half. It bounds nothing else."""
    knowledge_tokens: NonNegativeInt = 1500
    """The most tokens of agent knowledge in a prompt."""
    core_tokens: NonNegativeInt = 900
    """The most tokens of Block 0, which is sent whatever the message is about."""
    essential_tokens: NonNegativeInt = 400
    """The most of those for essential facts, which come first, and are the last to give way."""
    core_fact_tokens: NonNegativeInt = 400
    """The most of those for other core facts. Each is stored as an edge in every turn; the rest are recalled."""
    summary_tokens: NonNegativeInt = 600
    """The most tokens of earlier sessions' summaries."""
    compaction_tokens: NonNegativeInt = 800
    """The most tokens of the running session's compaction."""
    reference_tokens: NonNegativeInt = 600
    """The most tokens of this session's references."""
    transcript_tokens: NonNegativeInt = 3000
    """The most tokens of earlier turns that are replayed."""
    recall_tokens: NonNegativeInt = 1000
    """The most tokens of facts and excerpts recalled for a message."""

    tool_wait_seconds: PositiveFloat = 10
    """A turn that has waited this long for a tool's result is extracted from, as the result may never come."""
    add_wait_seconds: PositiveFloat = 55
    """How long `memoryAdd` waits for extraction when asked to. Proxies often give up on a request at 60."""
    session_idle_minutes: Period = 30
    """A session with no turn for this long is ended."""
    stale_after_days: Period = 90
    """A fact that has not been said for this long becomes STALE."""
    harvest_after_days: Period = 183
    """A stale row that has not been said for this long goes into the portrait."""
    harvest_every_days: Period = 7
    """How often each agent's rows are aged and harvested."""

    max_message_chars: PositiveInt = 32_000
    """The longest message, reply or instructions. Through `/v1` a longer one is sent, and this much remembered."""
    max_tool_chars: PositiveInt = 8_000_000
    """The longest tool result, call or list of tools, and the longest message or instructions through `/v1`."""
    max_fact_chars: PositiveInt = 500
    """The longest fact or commitment. A trajectory may be twice as long."""
    max_import_messages: PositiveInt = 10_000
    """The most messages in one imported session or `/v1` request. Above 1,000, it bounds a mutation's lists too."""
    max_attribution_calls: PositiveInt = 60
    """The most model calls that one `turnAttribute` may make."""
    max_body_bytes: PositiveInt = 16_000_000
    """The largest request, but for a file to import."""
    max_upload_bytes: PositiveInt = 10_000_000_000
    """The largest file that the console, or its route, may send to be imported."""
    max_end_user_body_bytes: PositiveInt = 250_000
    """The largest request with an END_USER token."""
    max_socket_message_bytes: PositiveInt = 1_000_000
    """The largest message over a WebSocket."""
    max_query_chars: PositiveInt = 100_000
    """The longest GraphQL document. Its variables do not count."""
    max_query_tokens: PositiveInt = 5000
    """The most names, values and punctuation marks in a GraphQL document."""
    max_query_depth: PositiveInt = 20
    """The deepest nesting of fields."""
    max_query_aliases: PositiveInt = 200
    """The most aliases in a query. A field that one selection repeats counts as one too."""
    max_query_cost: PositiveInt = 2_000_000
    """The most objects that a query could return, with page sizes multiplied through its nesting."""
    max_end_user_query_cost: PositiveInt = 50_000
    """The same, with an END_USER token."""
    max_subscriptions: PositiveInt = 100
    """The most operations that one key has open over WebSockets, on each server."""
    requests_per_minute: PositiveInt = 60_000
    """The most requests with one key, on each server."""
    end_user_requests_per_minute: PositiveInt = 120
    """The most requests with all of one user's END_USER tokens, on each server."""

    cache_megabytes: PositiveFloat = 512
    """The memory that one process spends on working sets."""
    user_cache_megabytes: PositiveFloat = 128
    """The most of it for one user. Past it, their oldest messages are not recalled as excerpts."""

    job_input_tokens: PositiveInt = 6000
    """The most text that a background call gives the model at once. More is worked through in pieces."""
    import_input_tokens: PositiveInt | None = None
    """The same for an imported session. By default 24,000, or RASTRO_JOB_INPUT_TOKENS if that is set."""
    import_batch_turns: PositiveInt = 20
    """The most turns of an imported session that one call extracts from."""
    job_output_tokens: PositiveInt = 4000
    """The most that the model may write in a background call, its reasoning included."""
    job_reasoning_tokens: NonNegativeInt = 28_000
    """So much more may be written by a model whose reasoning has once used that up."""
    job_threads: PositiveInt = 4
    """How many jobs for live turns a process runs at once. Imports have their own, half as many."""
    job_attempts: PositiveInt = 5
    """How often a job is tried before it is shown as failed."""
    job_retry_seconds: PositiveFloat = 2
    """The wait before a job's second attempt. Each later wait is three times as long."""
    job_lease_seconds: PositiveFloat = 20
    """How long after its process dies a job, or a turn's call to the model, can be taken over."""
    job_lag_seconds: PositiveFloat = 120
    """`/health` says degraded once a live job has waited this long, or any other job thirty times as long."""
    job_history_days: Period = 30
    """How long a job that succeeded is listed, before it is folded into the agent's totals."""
    sweep_seconds: PositiveFloat = 2
    """How often overdue jobs, idle sessions and due harvests are looked for."""
    search_index_seconds: PositiveFloat = 5
    """How often new messages and memories are indexed for search. A search first indexes up to 2,000 itself."""

    event_history_days: Period = 30
    """How long an event stays in its agent's feed. One that an enabled webhook has yet to deliver stays longer."""
    webhook_timeout_seconds: PositiveFloat = 15
    """How long a webhook's address has to answer."""
    webhook_private_addresses: bool = False
    """Lets webhooks call loopback, private and link-local addresses."""

    @property
    def allowed_origins(self) -> list[str]:
        named = (origin.strip().rstrip("/") for origin in (self.cors_origins or "").split(","))
        return [origin for origin in named if origin]

    @property
    def message_limit(self) -> TextLimit:
        return TextLimit(self.max_message_chars, "RASTRO_MAX_MESSAGE_CHARS")

    @property
    def import_tokens(self) -> int:
        by_default = self.job_input_tokens if "job_input_tokens" in self.model_fields_set else 24_000
        return self.import_input_tokens or by_default

    @property
    def tool_limit(self) -> TextLimit:
        return TextLimit(self.max_tool_chars, "RASTRO_MAX_TOOL_CHARS")

    @property
    def fact_limit(self) -> TextLimit:
        return TextLimit(self.max_fact_chars, "RASTRO_MAX_FACT_CHARS")


def read_settings(**given: object) -> Settings:
    """The settings, with command-line flags that were given taking precedence."""
    try:
        return Settings(**{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        faults = (f"RASTRO_{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors())
        raise StartupError("A setting is not valid. " + " ".join(faults)) from None
    except UnicodeDecodeError:
        raise StartupError("The .env file is not UTF-8. Save it as UTF-8 and start again.") from None
