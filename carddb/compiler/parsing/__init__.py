"""Words, the parser, and what it remembers."""
