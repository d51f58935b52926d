"""Triggered abilities (603): what triggers, in which order, and how it ends."""
