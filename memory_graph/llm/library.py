"""Loads LiteLLM."""

import os
from functools import cache
from typing import Any


@cache
def load_litellm() -> Any:
    """Returns LiteLLM, set up to fetch nothing. It is imported on first use, as it takes seconds and 245 MB."""
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    os.environ["LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS"] = "True"
    os.environ["LITELLM_MODE"] = "PRODUCTION"
    import litellm

    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    litellm.turn_off_message_logging = True
    vars(litellm)["telemetry"] = False
    return litellm
