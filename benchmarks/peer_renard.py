"""Renard's cast and network, on spaCy's names or on BERT's. `speed.py` runs it in the peer's own Python."""

import sys
from pathlib import Path

import spacy
from renard.pipeline import Pipeline
from renard.pipeline.character_unification import GraphRulesCharacterUnifier
from renard.pipeline.graph_extraction import CoOccurrencesGraphExtractor
from renard.pipeline.ner import BertNamedEntityRecognizer, NEREntity

text, with_bert = Path(sys.argv[1]).read_text(encoding="utf-8"), sys.argv[2] == "BERT"
# At most the recogniser runs, which is the least that Renard needs of spaCy.
language = spacy.blank("en") if with_bert else spacy.load("en_core_web_sm", enable=["ner"])
language.add_pipe("sentencizer")
tokens, sentences, entities = [], [], []
for paragraph in language.pipe(" ".join(part.split()) for part in text.split("\n\n") if part.strip()):
    for entity in paragraph.ents:
        if entity.label_ == "PERSON":
            words = [token.text for token in entity]
            entities.append(NEREntity(words, len(tokens) + entity.start, len(tokens) + entity.end, "PER"))
    sentences += [[token.text for token in sentence] for sentence in paragraph.sents]
    tokens += [token.text for token in paragraph]

steps = [BertNamedEntityRecognizer("dslim/bert-base-NER")] if with_bert else []
steps += [GraphRulesCharacterUnifier(), CoOccurrencesGraphExtractor(co_occurrences_dist=25)]
given = {"tokens": tokens, "sentences": sentences} | ({} if with_bert else {"entities": entities})
print(len(Pipeline(steps, progress_report=None, warn=False)(text, **given).characters), "characters")
