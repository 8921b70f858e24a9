"""What providers refuse, by their documentation and their users' reports. Each profile yields its objections."""

import json
import re
from itertools import pairwise

_OPENAIS = set(
    """authorization model messages stream stream_options tools tool_choice parallel_tool_calls temperature top_p
    max_tokens max_completion_tokens stop seed response_format frequency_penalty presence_penalty logit_bias
    reasoning_effort verbosity""".split()
)
_MESSAGE_FIELDS = {"role", "content", "name", "tool_calls", "tool_call_id"}


def any_provider(request):
    """The default: what the chat templates of Qwen, Gemma and Mistral demand, and OpenAI's rules for tools."""
    messages = request["messages"]
    roles = [message["role"] for message in messages]
    if "system" in roles[1:]:
        yield "System message must be at the beginning."
    said = [role for role in roles if role != "system"]
    if said[0] != "user" or any(first == second != "tool" for first, second in pairwise(said)):
        yield "Conversation roles must alternate user/assistant/user/assistant/..."
    if said[-1] == "assistant" and not messages[-1].get("prefix"):
        yield "Expected last role User or Tool (or Assistant with prefix True) for serving but got assistant"
    if any(
        each["role"] != "tool" and not (each.get("content") or each.get("tool_calls")) for each in messages
    ):
        yield "All messages must have non-empty content."
    yield from _unpaired_calls(messages)
    if _format_of(request) == "json_object" and "json" not in json.dumps(messages).lower():
        yield "'messages' must contain the word 'json' in some form, to use 'response_format'."


def _unpaired_calls(messages):
    waiting = []
    for message in [*messages, {"role": "user"}]:
        if message["role"] != "tool":
            if waiting:
                yield "An assistant message with 'tool_calls' must be followed by tool messages."
            waiting = [call["id"] for call in message.get("tool_calls") or ()]
        elif message["tool_call_id"] in waiting:
            waiting.remove(message["tool_call_id"])
        else:
            yield "Messages with role 'tool' must be a response to a preceding message with 'tool_calls'."


def openai(request):
    yield from any_provider(request)
    its_own = {"service_tier", "prompt_cache_key", "prompt_cache_retention", "prediction"}
    for name in request.keys() - _OPENAIS - its_own:
        yield f"Unrecognized request argument supplied: {name}"
    if any(role != "user" and kind != "text" for role, kind in _parts(request)):
        yield "Image URLs are only allowed for messages with role 'user'."
    if re.match(r"o\d|gpt-5", request["model"]):
        yield from _of_a_reasoning_model(request)


def azure(request):
    """A deployment of a reasoning model, under a name that does not show it."""
    yield from openai(request)
    yield from _of_a_reasoning_model(request)


def _of_a_reasoning_model(request):
    if "max_tokens" in request:
        yield "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    if request.get("temperature", 1) != 1:
        yield "Unsupported value: 'temperature' does not support 0 with this model."


def deepseek(request):
    yield from any_provider(request)
    if _format_of(request) == "json_schema":
        yield "This response_format type is unavailable now"
    for _, kind in _parts(request):
        if kind != "text":
            yield f"Failed to deserialize the JSON body: unknown variant `{kind}`, expected `text`"
    if any(not step.get("reasoning_content") for step in _steps_of_this_turn(request)):
        yield "The `reasoning_content` in the thinking mode must be passed back to the API."


def mistral(request):
    yield from any_provider(request)
    allowed = _OPENAIS - {"seed", "max_completion_tokens", "logit_bias"} | {"random_seed", "safe_prompt"}
    for name in (request.keys() - allowed) | (_other_fields(request) - {"prefix"}):
        yield f"{name}: Extra inputs are not permitted"
    if ("tool", "user") in pairwise(message["role"] for message in request["messages"]):
        yield "Unexpected role 'user' after role 'tool'"


def groq(request):
    yield from any_provider(request)
    for name in (request.keys() - _OPENAIS) | (_other_fields(request) - {"reasoning"}):
        yield f"property '{name}' is unsupported"
    if _format_of(request) == "json_schema" and "gpt-oss" not in request["model"]:
        yield "This model does not support response format `json_schema`."
    if (request.get("max_completion_tokens") or request.get("max_tokens", 0)) > 16_384:
        yield "`max_completion_tokens` must be less than or equal to `16384`"


def vllm(request):
    """A model with a window of 4,096 tokens, which takes only text."""
    yield from any_provider(request)
    if any(kind != "text" for _, kind in _parts(request)):
        yield f"{request['model']} is not a multimodal model"
    asked = tokens_in(request) + (request.get("max_completion_tokens") or request.get("max_tokens", 0))
    if asked > 4096:
        yield f"This model's maximum context length is 4096 tokens. However, you requested {asked} tokens."


def anthropic(request):
    body = request["native"]
    yield from any_provider(request)
    allowed = """model messages system max_tokens stream tools tool_choice temperature top_p top_k stop_sequences
    thinking metadata output_config output_format"""
    for name in body.keys() - set(allowed.split()):
        yield f"{name}: Extra inputs are not permitted"
    if "max_tokens" not in body:
        yield "max_tokens: Field required"
    yield from _of_claude(request, body.get("thinking"), body.get("temperature", 1), '"cache_control"')


def bedrock(request):
    body = request["native"]
    yield from any_provider(request)
    if '"toolUse"' in json.dumps(body) and "toolConfig" not in body:
        yield "The toolConfig field must be defined when using toolUse and toolResult content blocks."
    thinking = body.get("additionalModelRequestFields", {}).get("thinking")
    yield from _of_claude(
        request, thinking, body.get("inferenceConfig", {}).get("temperature", 1), '"cachePoint"'
    )


def _of_claude(request, thinking, temperature, mark):
    if json.dumps(request["native"]).count(mark) > 4:
        yield "A maximum of 4 blocks with cache_control may be provided."
    if thinking and temperature != 1:
        yield "`temperature` may only be set to 1 when thinking is enabled."
    if thinking and not all(step.get("signatures") for step in _steps_of_this_turn(request)[:1]):
        yield "When `thinking` is enabled, a final `assistant` message must start with a thinking block."
    for message in request["messages"]:
        if not re.fullmatch(r"[\w-]+", message.get("tool_call_id", "none")):
            yield "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'"


def gemini(request):
    yield from any_provider(request)
    allowed = {"contents", "system_instruction", "tools", "toolConfig", "generationConfig", "safetySettings"}
    for name in request["native"].keys() - allowed:
        yield f'Invalid JSON payload received. Unknown name "{name}": Cannot find field.'
    if not all(step.get("signatures") for step in _steps_of_this_turn(request)):
        yield "Function call is missing a thought_signature in functionCall parts."


def ollama(request):
    """A model with a window of 32,768 tokens. Unless told otherwise, Ollama gives it 4,096, and cuts to fit."""
    yield from any_provider(request)
    if tokens_in(request) > min(request["options"].get("num_ctx", 4096), 32_768):
        if request.get("truncate") is False:
            yield "the input length exceeds the context length"
        request["was_cut"] = True


def tokens_in(request):
    return len(json.dumps(request["messages"])) // 3


def _format_of(request):
    return request.get("response_format", {}).get("type")


def _parts(request):
    lists = (each for each in request["messages"] if isinstance(each.get("content"), list))
    return [(message["role"], part["type"]) for message in lists for part in message["content"]]


def _other_fields(request):
    return {name for message in request["messages"] for name in message} - _MESSAGE_FIELDS


def _steps_of_this_turn(request):
    messages = request["messages"]
    latest = max(place for place, message in enumerate(messages) if message["role"] == "user")
    return [message for message in messages[latest:] if message.get("tool_calls")]
