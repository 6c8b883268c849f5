"""Errors that a user can put right. Each message names the input, the cause and the remedy."""


class OntogapError(Exception):
    """The base of every error that is shown as one message, without a traceback."""


class InputError(OntogapError):
    """A file or an argument cannot be used as it is."""


class ModelError(OntogapError):
    """A model could not be downloaded or loaded."""


class ClusterError(OntogapError):
    """A cluster could not be reached, or workers could not do their part."""


class WriteError(OntogapError):
    """A write was refused or failed, and its target is unchanged."""
