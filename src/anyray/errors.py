"""Errors that are the user's to fix. The command line prints them without a traceback."""


class AnyrayError(Exception):
    """Something is wrong with the input or the surroundings, and the message says what."""


class UnusableImage(AnyrayError):
    """A file cannot be used as a chest radiograph. The message names the cause, never the file."""
