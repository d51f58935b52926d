"""The interaction of continuous effects (613)."""
