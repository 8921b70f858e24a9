"""Loads LiteLLM, and reads its table of models."""

import os
from collections.abc import Mapping
from functools import cache
from typing import Any, NoReturn


@cache
def load_litellm() -> Any:
    """Returns LiteLLM, set up to fetch nothing. It is imported on first use, as it takes seconds and 245 MB."""
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    import litellm
    from litellm.litellm_core_utils import url_utils

    def refuse(url: str) -> NoReturn:
        raise url_utils.SSRFError("Rastro fetches no address that a caller gave.")

    # Every download passes this check. LiteLLM's own switch misses those for Bedrock and for counting tokens.
    url_utils.validate_url = refuse
    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    litellm.turn_off_message_logging = True
    vars(litellm)["telemetry"] = False
    return litellm


def listing_of(model: str) -> Mapping[str, Any] | None:
    """Returns what LiteLLM's table says of the model. `get_model_info` would ask some servers, and block."""
    table = load_litellm().model_cost
    listings = (table.get(name, {}) for name in (model, model.partition("/")[2]))
    return next((listing for listing in listings if "max_input_tokens" in listing), None)
