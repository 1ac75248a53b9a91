"""The fastest peer: Renard's cast and network on spaCy's names. Run by `speed.py` in its own Python."""

import sys
from pathlib import Path

import spacy
from renard.pipeline import Pipeline
from renard.pipeline.character_unification import GraphRulesCharacterUnifier
from renard.pipeline.graph_extraction import CoOccurrencesGraphExtractor
from renard.pipeline.ner import NEREntity

text = Path(sys.argv[1]).read_text(encoding="utf-8")
# Only the recogniser runs, which is the least that Renard needs of spaCy.
language = spacy.load("en_core_web_sm", enable=["ner"])
language.add_pipe("sentencizer")
tokens, sentences, entities = [], [], []
for paragraph in language.pipe(" ".join(part.split()) for part in text.split("\n\n") if part.strip()):
    for entity in paragraph.ents:
        if entity.label_ == "PERSON":
            words = [token.text for token in entity]
            entities.append(NEREntity(words, len(tokens) + entity.start, len(tokens) + entity.end, "PER"))
    sentences += [[token.text for token in sentence] for sentence in paragraph.sents]
    tokens += [token.text for token in paragraph]

steps = [GraphRulesCharacterUnifier(), CoOccurrencesGraphExtractor(co_occurrences_dist=25)]
state = Pipeline(steps, progress_report=None, warn=False)(text, tokens=tokens, sentences=sentences, entities=entities)
print(len(state.characters), "characters")
