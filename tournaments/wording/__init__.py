"""The words for what `formats` and the history keep as codes."""
