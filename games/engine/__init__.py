"""The rules of Guandan as pure functions over immutable values: no Django, no clock, no randomness."""
