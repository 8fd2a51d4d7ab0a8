"""Users' files to a ``Topic``, with an account of every input. One module reads each format."""

from xcoref.reading.mentions import read_mentions
from xcoref.reading.topic import left_out, read_topic

__all__ = ["left_out", "read_mentions", "read_topic"]
