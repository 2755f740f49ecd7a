"""The arithmetic of a competition: who meets whom, what a result is worth, who ranks where.

Everything here is a pure function of immutable, picklable values. Nothing imports Django.
"""
