"""A multi-query reply that is always valid JSON.

The array, its keys and the queries are fed to the model, not asked of it. Each summary is held to
the grammar of a JSON string, and to an equal share of the tokens that are left, so that the last
query is answered and the array closes within the budget.
"""

import json
import re
from typing import Any

import llguidance
import llguidance.hf
import llguidance.numpy
import torch

from minutebench.errors import InputError
from minutebench.systems.language_model.calls import Call
from minutebench.systems.language_model.local.branch import Branch, Decoding
from minutebench.systems.language_model.local.checkpoint import Checkpoint

# The rest of a string that has a letter or digit. Its last token may run on into the punctuation.
_SUMMARY = llguidance.LLMatcher.grammar_from_regex(
    r' ?[\p{L}\p{N}]([^"\\\x00-\x1f]|\\["\\n])*"[\s},\]]*'
)
_BODY = re.compile(r'(?:[^"\\]|\\.)*')
_LEAST_SHARE = 4


class ConstrainedBranch(Branch):
    def __init__(self, call: Call, decoding: Decoding, vocabulary: Any) -> None:
        super().__init__(call, decoding)
        self._vocabulary = vocabulary
        self._matcher = llguidance.LLMatcher(vocabulary, _SUMMARY, log_level=0)
        self._mask = llguidance.numpy.allocate_token_bitmask(1, vocabulary.vocab_size)
        quoted = [json.dumps(query.query, ensure_ascii=False) for query in call.request.queries]
        items = [f'{{"query": {query}, "summary": "' for query in quoted]
        self._scaffold = [f"[{items[0]}", *(f'"}}, {item}' for item in items[1:]), '"}]']
        self._scaffold_tokens = [decoding.checkpoint.plain_tokens(part) for part in self._scaffold]
        if sum(map(len, self._scaffold_tokens)) + _LEAST_SHARE * len(items) > call.max_tokens:
            raise InputError(
                f"{call.max_tokens} tokens cannot hold the queries of {call.request.id}\n"
                "  Raise max_output_tokens."
            )
        self._summaries: list[bytes] = []
        self._open_next()

    def advance(self, logits: torch.Tensor) -> None:
        llguidance.numpy.fill_next_token_bitmask(self._matcher, self._mask)
        llguidance.numpy.apply_token_bitmask_inplace(logits.numpy(), self._mask)
        token = self.choose(logits, self.tokens[self._start :])
        self._matcher.consume_token(token)
        self._summaries[-1] += self._vocabulary.decode_bytes([token])
        if self._matcher.is_accepting():
            # The scaffold closes the string, so only the text before the quote is fed back.
            before = self._vocabulary.decode_str([token]).rpartition('"')[0]
            room = self._share - (len(self.tokens) - self._start)
            self.tokens += self.decoding.checkpoint.plain_tokens(before)[:room]
            self._open_next()
            return
        self.tokens.append(token)
        if len(self.tokens) - self._start >= self._share:
            self.cut_off = True
            self._open_next()

    def text(self) -> str:
        bodies = [_BODY.findall(summary.decode(errors="ignore"))[0] for summary in self._summaries]
        parts = zip(self._scaffold, [*bodies, ""], strict=True)
        return "".join(scaffold + body.strip(" ") for scaffold, body in parts)

    def _open_next(self) -> None:
        self.tokens += self._scaffold_tokens[len(self._summaries)]
        to_come = self._scaffold_tokens[len(self._summaries) + 1 :]
        self.done = not to_come
        if to_come:
            free = self.call.max_tokens - len(self.tokens) - sum(map(len, to_come))
            self._start, self._share = len(self.tokens), free // len(to_come)
            self._summaries.append(b"")
            self._matcher.reset()


def grammar_vocabulary(checkpoint: Checkpoint, size: int) -> Any:
    """Describe the tokenizer to llguidance."""
    tokenizer = checkpoint.tokenizer
    if type(tokenizer.backend_tokenizer.model).__name__ != "Unigram":
        return llguidance.hf.from_tokenizer(tokenizer, n_vocab=size)
    return llguidance.LLTokenizer(llguidance.TokenizerWrapper(_Pieces(checkpoint)), n_vocab=size)


class _Pieces:
    """A SentencePiece vocabulary such as T5's, which llguidance cannot read by itself."""

    bos_token_id = None

    def __init__(self, checkpoint: Checkpoint) -> None:
        tokenizer = checkpoint.tokenizer
        pieces = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
        self.tokens = [piece.replace("▁", " ").encode() for piece in pieces]
        self.eos_token_id = tokenizer.eos_token_id
        self.special_token_ids = tokenizer.all_special_ids
        self._encode = checkpoint.plain_tokens

    def __call__(self, text: str) -> list[int]:
        return self._encode(text)
