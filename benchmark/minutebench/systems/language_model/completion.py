"""The parts of a chat API's reply that are read."""

from typing import Annotated, Any

import msgspec

from minutebench.systems.output import Count


class Usage(msgspec.Struct):
    prompt_tokens: Count = 0
    completion_tokens: Count = 0
    prompt_tokens_details: dict[str, Any] | None = None
    completion_tokens_details: dict[str, Any] | None = None

    @property
    def cached_tokens(self) -> int:
        return int((self.prompt_tokens_details or {}).get("cached_tokens") or 0)


class _Message(msgspec.Struct):
    content: str | list[dict[str, Any]] | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class Completion(msgspec.Struct):
    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: Usage | None = None

    @property
    def text(self) -> str:
        content = self.choices[0].message.content or ""
        if isinstance(content, str):
            return content
        return "".join(str(part.get("text")) for part in content if part.get("type") == "text")

    @property
    def cut_off(self) -> bool:
        return self.choices[0].finish_reason == "length"

    @property
    def thought_too_long(self) -> bool:
        """Whether the token limit ended a reply that spent some of its tokens on reasoning."""
        message = self.choices[0].message
        details = (self.usage and self.usage.completion_tokens_details) or {}
        signs = message.reasoning, message.reasoning_content, details.get("reasoning_tokens")
        return self.cut_off and (any(signs) or self.text.lstrip().startswith("<think>"))
