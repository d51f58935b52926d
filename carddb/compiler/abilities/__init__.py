"""Whole abilities and faces."""
