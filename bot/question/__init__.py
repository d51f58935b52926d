"""Text to items: the syntax of a question."""
