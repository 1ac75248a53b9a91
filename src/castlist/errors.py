"""The one exception that castlist raises for faults that a user can mend."""


class CastlistError(Exception):
    """Its message is one line that names the cause and the next step."""
