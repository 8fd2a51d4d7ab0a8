"""The default method's reading of a story, in which each article is read in the light of the others.

It extends the plain analysis beside it. The published methods keep the plain one, and so their chains.
"""
