"""How a text becomes an encoder's tokens, as sentence-transformers records it."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from symss_opt._errors import ResourceError
from symss_opt.features.pooling import includes_prompt

#: For a model that says nothing of its own length. It is MiniLM's.
_MAX_TOKENS = 256
#: A tokenizer with no limit records 1e30.
_UNLIMITED = 10**9


class EncoderInput(NamedTuple):
    """What a model's configuration says about its texts."""

    max_tokens: int = _MAX_TOKENS
    prompt: str = ""
    pools_prompt: bool = True
    lower_case: bool = False

    @classmethod
    def read(cls, folder: Path) -> "EncoderInput":
        """Read a model's folder, in which any of the files may be missing."""
        try:
            model = _config(folder / "config_sentence_transformers.json")
            transformer = _config(folder / "sentence_bert_config.json")
            name = model.get("default_prompt_name")
            prompt = (name and model["prompts"][name]) or ""
            length = transformer.get("max_seq_length") or _model_length(folder)
            if not (isinstance(prompt, str) and isinstance(length, int) and length > 0):
                raise ValueError
            pooled = not prompt or includes_prompt(folder)
            return cls(length, prompt, pooled, bool(transformer.get("do_lower_case")))
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise ResourceError(
                f"Cannot tell the prompt and the length of the encoder in {folder}: one of its "
                "configuration files is damaged."
            ) from error

    @property
    def marks(self) -> list[str]:
        """Name whatever differs from the defaults, for a signature."""
        marks = {
            f"tokens:{self.max_tokens}": self.max_tokens != _MAX_TOKENS,
            f"prompt:{sha256(ascii(self.prompt).encode()).hexdigest()[:8]}": bool(self.prompt),
            "unpooled": not self.pools_prompt,
            "lower": self.lower_case,
        }
        return [mark for mark, applies in marks.items() if applies]

    def n_unpooled(self, tokenizer: Any) -> int:
        """Count the tokens at the start of each window that the pooling leaves out."""
        if self.pools_prompt:
            return 0
        prompt = self._encoding(tokenizer, "")
        return len(prompt.ids) - sum(prompt.special_tokens_mask[-1:])

    def windows(self, tokenizer: Any, text: str) -> list[tuple[int, ...]]:
        """Cut a text into runs of tokens that fit, each with the prompt and the special tokens."""
        encoding = self._encoding(tokenizer, text)
        ids = encoding.ids
        if len(ids) <= self.max_tokens:
            return [tuple(ids)]
        places = enumerate(zip(encoding.sequence_ids, encoding.offsets, strict=True))
        inner = [i for i, (part, (_, end)) in places if part is not None and end > len(self.prompt)]
        start, stop = (inner[0], inner[-1] + 1) if inner else (len(ids), len(ids))
        head, body, tail = ids[:start], ids[start:stop], ids[stop:]
        if (room := self.max_tokens - len(head) - len(tail)) < 1:
            raise ResourceError(
                f"The encoder reads {self.max_tokens} tokens, which leaves no room for a text "
                "after its prompt. Raise its max_seq_length, or shorten the prompt."
            )
        return [(*head, *body[at : at + room], *tail) for at in range(0, len(body), room)]

    def _encoding(self, tokenizer: Any, text: str) -> Any:
        whole = self.prompt + text
        return tokenizer.encode(whole.lower() if self.lower_case else whole)


def _model_length(folder: Path) -> int:
    """Find the length as sentence-transformers does, whose newer versions save it only here."""
    limits = [
        _config(folder / "tokenizer_config.json").get("model_max_length"),
        _config(folder / "config.json").get("max_position_embeddings"),
        # A bare export says how much it can hold, but not how much it was trained on.
        None if (folder / "modules.json").exists() else _MAX_TOKENS,
    ]
    return min((int(n) for n in limits if n and 0 < n < _UNLIMITED), default=_MAX_TOKENS)


def _config(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes()) if path.exists() else {}
