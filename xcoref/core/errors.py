"""Exceptions that users can act on. Each message names the cause and the remedy in one line."""


class XcorefError(Exception):
    """Base of every error that xcoref raises on purpose. The command exits with status 1."""


class InputError(XcorefError):
    """A file, flag or setting is wrong. The command exits with status 2."""


class ResourceError(XcorefError):
    """A model, package or service is missing or out of reach. The command exits with status 1."""
