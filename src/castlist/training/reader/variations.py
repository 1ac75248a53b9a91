"""Changes to a sample that hide an answer, or that make an old novel read like one of today."""

from dataclasses import replace

import numpy as np

from castlist.doc.quotes import QUOTE_KINDS
from castlist.english.pronouns import FORMS, Case
from castlist.english.verbs import present_tense
from castlist.english.words import word_rows, word_set
from castlist.people.reader.script import UNKNOWN, Script, Site, shifted
from castlist.people.reader.tags import speech_verbs
from castlist.people.reader.vocabulary import MARKS, Sign, Vocabulary
from castlist.people.reader.windows import GENDERS
from castlist.training.reader.samples import AUTOMATIC, Sample, copied

_LONGEST_TAG = 7  # rows
_RECENT = 60  # rows; a name is hidden only where its bearer was meant so recently that a pronoun could stand
_PLURAL_VERBS = {"was": "were", "is": "are", "has": "have", "does": "do"}


class Variations:
    """Each method changes the rows of a sample in place, or returns new ones."""

    def __init__(self, vocabulary: Vocabulary, rng: np.random.Generator, forgotten: float = 0.0) -> None:
        """`forgotten` is the share of plain words that become unknown."""
        self._vocabulary, self._rng, self._forgotten = vocabulary, rng, forgotten
        self._is_verb = speech_verbs(vocabulary)
        self._is_function_word = vocabulary.among(word_set("function_words"))
        self._is_pause = np.arange(len(vocabulary)) < len(Sign) + len(MARKS)
        self._is_pause[[Sign.RARE, Sign.NAME]] = False
        self._opens_clause = self._is_pause | self._is_verb | vocabulary.among(word_set("before_subjects"))
        tenses = {word: [form for form in present_tense(word) if form in vocabulary] for word in vocabulary.words}
        self._present = self._mapping({word: forms[0] for word, forms in tenses.items() if forms})
        stems = {word: word[:-1] for word in vocabulary.words if word.endswith("s") and word[:-1] in vocabulary}
        self._plural = self._mapping(stems | _PLURAL_VERBS)

    def vary(self, sample: Sample, *, is_labelled: bool) -> Sample:
        sample, happens = copied(sample), self._rng.random(9)
        if not is_labelled or happens[0] < 0.3:
            sample = replace(sample, rows=self.without_tags(sample.rows, self._rng.uniform(0.1, 0.5)))
        if not is_labelled or happens[1] < 0.15:
            sample = replace(sample, rows=self.with_pronouns(sample, self._rng.uniform(0.1, 0.5)))
        if happens[2] < 0.35:
            self.modernise(sample.rows)
        if happens[3] < 0.07 and is_labelled:
            self.make_nonbinary(sample)
        if happens[4] < 0.06:
            sample = replace(sample, rows=self.as_messages(sample.rows))
        if happens[5] < 0.08:
            sample = replace(sample, rows=self.with_joined_turns(sample.rows))
        if happens[6] < 0.15:
            self.give_speakers(sample.rows)
        sample.people.genders[self._some(len(sample.people.genders), 0.03)] = 0
        is_forgotten = self._some(len(sample.rows), self._forgotten) & (sample.rows["site"] == Site.NONE)
        sample.rows["word"][is_forgotten & ~self._is_pause[sample.rows["word"]]] = Sign.RARE
        return sample

    def without_tags(self, rows: Script, share: float) -> Script:
        """Some turns lose the few words that are not speech, and become one quotation."""
        paragraphs, is_turn = self._short_turns(rows)
        is_bare = is_turn & self._some(paragraphs[-1] + 1, share)[paragraphs]
        rows["weight"][is_bare & (rows["site"] == Site.QUOTATION) & (rows["answer"] != UNKNOWN)] = 1
        return self._bare(rows, paragraphs, is_bare)

    def with_pronouns(self, sample: Sample, share: float) -> Script:
        """Some names become the pronoun that would stand there."""
        rows = sample.rows
        words, genders = rows["word"], np.r_[sample.people.genders, 0, 0][rows["person"]]
        names = np.flatnonzero(rows["site"] == Site.NAME)
        by_person = names[np.argsort(rows["person"][names], kind="stable")]
        is_repeat = np.zeros(len(rows), dtype=bool)
        is_repeat[by_person[1:]] = (np.diff(rows["person"][by_person]) == 0) & (np.diff(by_person) < 3 * _RECENT)
        owns, opens = shifted(words == self._vocabulary["s"], 1), shifted(self._opens_clause[words], -1)
        is_inverted = shifted(self._is_verb[words], -1) & shifted(words == Sign.CLOSE, -2)
        is_object = ~opens & shifted(self._is_function_word[words] & ~self._vocabulary.among(("the", "a"))[words], -1)
        is_subject = opens & (is_inverted | ~shifted(self._is_pause[words] | (words == self._vocabulary["and"]), 1))
        is_hidden = is_repeat & (genders > 0) & (is_subject | is_object | owns) & self._some(len(rows), share)
        cases = np.select([owns, is_subject], [Case.DETERMINER, Case.SUBJECT], Case.OBJECT)
        forms = np.array([self._vocabulary.numbers(FORMS[gender or "they"][:3]) for gender in GENDERS])
        hidden = np.flatnonzero(is_hidden)
        rows["answer"][hidden], rows["weight"][hidden] = rows["person"][hidden], 2 * AUTOMATIC
        words[hidden] = forms[genders[hidden], cases[hidden]]
        rows["capitals"][hidden] = shifted(self._vocabulary.among(".!?")[words] | (words == Sign.PARAGRAPH), -1)[hidden]
        rows["person"][hidden], rows["site"][hidden], rows["title"][hidden] = UNKNOWN, Site.PRONOUN, Sign.NOTHING
        _swap_back(rows, np.flatnonzero(is_hidden & is_inverted & ~owns & self._some(len(rows), 0.8)))
        return rows.compress(~shifted(is_hidden & owns, -1))

    def modernise(self, rows: Script) -> None:
        """ "said Ruth" becomes "Ruth said", a parent may be "Mom", and the narration may be in the present tense."""
        words = rows["word"]
        is_inverted = shifted(self._is_verb[words], -1) & shifted(words == Sign.CLOSE, -2)
        _swap_back(rows, np.flatnonzero(is_inverted & (rows["site"] > 0) & shifted(self._is_pause[words], 1)))
        for synonyms in word_rows("kin_nouns"):
            known = [word for word in synonyms if word in self._vocabulary] or synonyms
            is_kin = self._vocabulary.among(synonyms)[words] & (rows["site"] == Site.NOUN)
            words[is_kin] = self._vocabulary[str(self._rng.choice(known))]
        if self._rng.random() < 0.6:
            words[~rows["is_spoken"]] = self._present[words[~rows["is_spoken"]]]

    def make_nonbinary(self, sample: Sample) -> None:
        """One person's pronouns become "they". The cast may still have guessed a gender from the name."""
        rows, words = sample.rows, sample.rows["word"]
        is_pronoun = (rows["site"] == Site.PRONOUN) & (rows["answer"] >= 0)
        if not is_pronoun.any():
            return
        person = self._rng.choice(rows["answer"][is_pronoun])
        own = is_pronoun & (rows["answer"] == person)
        they = {form: FORMS["they"][case] for gender in GENDERS[1:] for case, form in enumerate(FORMS[gender or ""])}
        is_object = (words == self._vocabulary["her"]) & shifted((self._is_pause | self._is_function_word)[words], 1)
        words[own] = self._mapping(they | {"his": "their"})[words[own]]
        words[own & is_object] = self._vocabulary["them"]
        verbs = shifted(own & (words == self._vocabulary["they"]), -1)
        words[verbs] = self._plural[words[verbs]]
        sample.people.genders[person] = self._rng.choice([0, 0, 1, 2])

    def as_messages(self, rows: Script) -> Script:
        """Some turns in a row become "Ruth: words", or a play's "RUTH. Words"."""
        paragraphs, is_turn = self._short_turns(rows)
        first = self._rng.integers(paragraphs[-1] + 1)
        is_play = self._rng.random() < 0.3
        is_headed = is_turn & (abs(paragraphs - first) < (100 if is_play else self._rng.integers(2, 12)))
        rows["word"][is_headed & shifted(rows["word"] == Sign.PARAGRAPH, -1) & (rows["answer"] >= 0)] = (
            Sign.OPEN_UNMARKED
        )
        rows = self._bare(rows, paragraphs, is_headed)
        opens = np.flatnonzero((rows["word"] == Sign.OPEN_UNMARKED) & shifted(rows["word"] == Sign.PARAGRAPH, -1))
        rows["kind"][opens] = QUOTE_KINDS.index("speech" if is_play else "message")
        headings = np.repeat(rows[opens, None], 2, axis=1)
        headings["weight"], headings["addressees"], headings["kind"] = 0, UNKNOWN, UNKNOWN
        headings["word"] = Sign.NAME, self._vocabulary[str(self._rng.choice([".", ":"])) if is_play else ":"]
        headings["site"], headings["capitals"] = (Site.NAME, Site.NONE), (1 + is_play, 0)
        headings["person"][:, 0] = rows["answer"][opens]
        return np.insert(rows, np.repeat(opens, 2), headings.ravel())

    def with_joined_turns(self, rows: Script) -> Script:
        """Some short turns share a paragraph with the turn before."""
        _, is_turn = self._short_turns(rows)
        joins = (rows["word"] == Sign.PARAGRAPH) & is_turn & shifted(is_turn & (rows["word"] != Sign.RUN_ON), -1)
        return rows.compress(~(joins & self._some(len(rows), 0.3)))

    def give_speakers(self, rows: Script) -> None:
        """As a correction does."""
        is_given = (rows["site"] == Site.QUOTATION) & (rows["weight"] > 0) & self._some(len(rows), 0.08)
        rows["person"][is_given], rows["weight"][is_given] = rows["answer"][is_given], 0

    def _short_turns(self, rows: Script) -> tuple[np.ndarray, np.ndarray]:
        """For each row, its paragraph, and whether that is one known speaker's speech with at most a tag."""
        paragraphs = np.cumsum(np.isin(rows["word"], (Sign.PARAGRAPH, Sign.CHAPTER)))
        is_quotation = rows["site"] == Site.QUOTATION
        opens = is_quotation & shifted(rows["word"] == Sign.PARAGRAPH, -1) & (rows["answer"] != UNKNOWN)
        speakers = np.bincount(paragraphs, opens * rows["answer"])[paragraphs]
        is_other = is_quotation & (rows["answer"] != speakers)
        is_told = ~rows["is_spoken"] & ~self._is_pause[rows["word"]]
        is_turn = (np.bincount(paragraphs, opens) > 0) & (np.bincount(paragraphs, is_other) == 0)
        return paragraphs, (is_turn & (np.bincount(paragraphs, is_told) <= _LONGEST_TAG))[paragraphs]

    def _bare(self, rows: Script, paragraphs: np.ndarray, is_bare: np.ndarray) -> Script:
        words = rows["word"]
        closes = np.flatnonzero(np.isin(words, (Sign.CLOSE, Sign.RUN_ON)))
        lasts = closes[np.diff(paragraphs[closes], append=-1) != 0]
        is_kept = ~is_bare | rows["is_spoken"] | (words == Sign.PARAGRAPH) | shifted(words == Sign.PARAGRAPH, -1)
        is_kept[lasts] = True
        ends = lasts[is_bare[lasts] & (words[lasts - 1] == self._vocabulary[","])] - 1
        words[ends] = self._vocabulary["."]
        return rows.compress(is_kept)

    def _some(self, count: int, share: float) -> np.ndarray:
        return self._rng.random(count) < share

    def _mapping(self, changes: dict[str, str]) -> np.ndarray:
        table = np.arange(len(self._vocabulary))
        known = [word for word in changes if word in self._vocabulary]
        table[self._vocabulary.numbers(known)] = self._vocabulary.numbers(changes[word] for word in known)
        return table


def _swap_back(rows: Script, places: np.ndarray) -> None:
    rows[places - 1], rows[places] = rows[places], rows[places - 1]
