"""Errors that a user can act on. Each message is one line: where, what, and the remedy."""


class YearlineError(Exception):
    """Base of every error that Yearline raises on purpose."""


class InputError(YearlineError):
    """A file, article, record or setting cannot be used as it is."""


class SetupError(YearlineError):
    """Something that Yearline needs is missing or out of reach: a model, a broker, a lock."""


class NewerFormatError(YearlineError):
    """Stored data was written by a later release. It must be left untouched."""
