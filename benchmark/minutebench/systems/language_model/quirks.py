"""Where chat servers differ from what a plain request expects."""

from typing import Any

import msgspec

from minutebench.metrics.json_format import response_schema
from minutebench.systems.language_model.completion import Usage
from minutebench.systems.language_model.prompts import Prompt, estimate_tokens


def budget_after_silent_cut(usage: Usage | None, prompt: Prompt) -> int | None:
    """Ollama cuts a prompt to its context, a power of two, which only the count of tokens shows."""
    counted = usage.prompt_tokens if usage else 0
    estimate = estimate_tokens(prompt.messages)
    if not any(abs(counted - 2**power) <= 4 for power in range(10, 22)) or estimate < 1.2 * counted:
        return None
    # The estimate runs high in some scripts, so only the length in characters allows a big step.
    characters = sum(len(message["content"]) for message in prompt.messages)
    return int(0.9 * counted if characters > 6 * counted else 0.75 * estimate)


def response_format(queries: int) -> dict[str, Any]:
    """OpenAI refuses an array at the top, so the schema goes inside an object."""
    array = response_schema(queries)
    array["items"]["additionalProperties"] = False
    schema = {
        "type": "object",
        "properties": {"summaries": array},
        "required": ["summaries"],
        "additionalProperties": False,
    }
    return {
        "type": "json_schema",
        "json_schema": {"name": "summaries", "strict": True, "schema": schema},
    }


def unwrapped(text: str) -> str | None:
    try:
        return bytes(msgspec.json.decode(text, type=dict[str, msgspec.Raw])["summaries"]).decode()
    except (ValueError, KeyError, RecursionError):
        return None
