"""Continuous effects, and the static abilities that make them."""
