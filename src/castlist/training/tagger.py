"""The large named-entity tagger that teaches the small name model."""

from collections.abc import MutableMapping, Sequence

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from castlist.errors import CastlistError
from castlist.people.detection.name_model import Context
from castlist.training.batches import batches_by_length, pad
from castlist.training.device import fast_precision


class Tagger:
    """Tagging is slow, so answers are kept in `notes`, by checkpoint and passage, for the next run."""

    def __init__(self, checkpoint: str, device: torch.device, notes: MutableMapping[str, float]) -> None:
        self._checkpoint, self._notes = checkpoint, notes
        self._tokenizer = AutoTokenizer.from_pretrained(checkpoint)
        self._model = AutoModelForTokenClassification.from_pretrained(checkpoint).to(device).eval()
        self._device = device
        self._person = [index for index, tag in self._model.config.id2label.items() if "PER" in tag]
        if not self._person:
            raise CastlistError(f"{checkpoint} has no PER tag. Give --tagger a named-entity model.")

    def person_probabilities(self, contexts: Sequence[Context]) -> np.ndarray:
        """For each context, the probability that the last word of its name is tagged as a person."""
        keys = {context: f"{self._checkpoint} {context.marked()}" for context in contexts}
        new = [context for context, key in keys.items() if key not in self._notes]
        self._notes.update(zip((keys[context] for context in new), self._tag(new).tolist(), strict=True))
        return np.array([self._notes[keys[context]] for context in contexts])

    def _tag(self, contexts: Sequence[Context]) -> np.ndarray:
        probabilities = np.zeros(len(contexts))
        if not contexts:
            return probabilities
        encoded = self._tokenizer([c.before + c.name + c.after for c in contexts], truncation=True)
        last_words = [len(c.before) + c.name.rfind(" ") + 1 for c in contexts]
        pieces = [encoded.char_to_token(row, offset) or 0 for row, offset in enumerate(last_words)]
        with torch.no_grad(), fast_precision(self._device):
            for batch in batches_by_length([len(ids) for ids in encoded["input_ids"]], 1024):
                ids, mask = (
                    torch.from_numpy(t).to(self._device) for t in pad([encoded["input_ids"][i] for i in batch])
                )
                logits = self._model(input_ids=ids, attention_mask=mask).logits
                at_name = logits[range(len(batch)), [pieces[index] for index in batch]]
                probabilities[batch] = at_name.float().softmax(-1)[:, self._person].sum(-1).cpu().numpy()
        return probabilities
