"""The one error that is the user's to fix."""


class BadInputError(ValueError):
    """Input that cannot be used. The message is shown to the user as it is, so it names the cause."""
