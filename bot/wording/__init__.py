"""Answers in words, for a phone, and as JSON."""
