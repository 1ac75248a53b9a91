"""Who says each of PDNC's quotations, and to whom."""

from collections.abc import Iterator

from evaluation.calibration import Answer, judge
from evaluation.corpus import Corpus
from evaluation.measures import mean
from evaluation.pdnc import PdncBook
from evaluation.scorecard import Scorecard


def score(corpus: Corpus) -> Scorecard:
    speakers, misses = [], []
    for book in corpus.pdnc:
        for quote in book.quotes:
            if quote.speaker not in book.people:
                continue
            row = book.result.row_at("quotes", quote.offset)
            answer = judge(row.get("speaker"), book.matching.entry(quote.speaker), row.get("confidence"))
            speakers.append(answer)
            if not answer.is_right:
                misses.append(f"{book.name}: {quote.key}: {answer.entry}, not {quote.speaker}")
    addressees = [answer for book in corpus.pdnc for answer in _addressees(book)]
    figures = {
        "speaker_accuracy": mean(answer.is_right for answer in speakers),
        "speaker_n": len(speakers),
        "quote_precision": mean(is_real for book in corpus.pdnc for is_real in book.found_quotes_labelled()),
        "addressee_precision": mean(answer.is_right for answer in addressees if answer.entry is not None),
        "addressee_share": mean(answer.entry is not None for answer in addressees),
        "addressee_n": len(addressees),
    }
    card = Scorecard(figures, misses)
    card.calibrate("speakers", speakers)
    return card


def _addressees(book: PdncBook) -> Iterator[Answer]:
    for quote in book.quotes:
        if any(person in book.people for person in quote.addressees):
            found = book.result.row_at("quotes", quote.offset).get("addressee")
            yield Answer(found, found is not None and found in map(book.matching.entry, quote.addressees))
