"""The one exception that castlist raises for faults that a user can mend, and the log's level for notices."""

NOTICE = 25  # between INFO, which is progress, and WARNING


class CastlistError(Exception):
    """Its message is one line that names the cause and the next step."""
