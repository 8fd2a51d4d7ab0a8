"""Users' files to a ``Topic``, with an account of every input. One module reads each format."""

from xcoref.reading.formats import is_article_file
from xcoref.reading.mentions import read_mentions
from xcoref.reading.topic import read_topic

__all__ = ["is_article_file", "read_mentions", "read_topic"]
