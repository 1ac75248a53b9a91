"""What a task finds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from evaluation.calibration import Answer, Band, reliability, sure_figures


@dataclass
class Scorecard:
    figures: dict[str, float] = field(default_factory=dict)
    misses: list[str] = field(default_factory=list)
    bands: dict[str, list[Band]] = field(default_factory=dict)  # by measure

    def calibrate(self, measure: str, answers: Sequence[Answer]) -> None:
        """Add the figures on confidence, if the results have any. There is one answer for each labelled place."""
        if bands := reliability(answers):
            self.bands[measure] = bands
            self.figures |= sure_figures(measure, answers)

    def rounded(self) -> dict[str, float]:
        """The figures as they are reported."""
        return {name: round(value, 3) for name, value in self.figures.items()}

    def reliability_tables(self) -> Iterator[str]:
        """The lines of one table for each measure that has confidences."""
        for measure, bands in self.bands.items():
            yield f"{measure:<12}{'number':>8}{'mean':>8}{'right':>8}"
            for band in bands:
                span = f"{band.low:.2f}-{band.high:.2f}"
                yield f"{span:<12}{band.number:>8}{band.mean_confidence:>8.3f}{band.share_right:>8.3f}"
