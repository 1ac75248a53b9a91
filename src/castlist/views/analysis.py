"""An analysis as a program or a notebook uses it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from castlist.doc.analysis import Record
from castlist.views.tables import to_frame

if TYPE_CHECKING:
    import pandas

    from castlist.views.explorer import Explorer


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Record):
    """All that castlist finds in a book. Every offset in it counts characters of `text`."""

    def table(self, name: str) -> "pandas.DataFrame":
        """One of the tables of the results folder, such as "characters" or "relations"."""
        return to_frame(self, name)

    @cached_property
    def explore(self) -> "Explorer":
        """Who is closest to whom, who changes, in what words, and the network of any chapter."""
        from castlist.views.explorer import Explorer  # slow to import, and not needed to print saved results

        return Explorer(self)

    def _repr_html_(self) -> str:
        from castlist.views.notebook import render_summary

        return render_summary(self)

    def __repr__(self) -> str:
        return f"<Analysis of {self.title!r}: {len(self.chapters)} chapters, {len(self.characters)} characters>"
