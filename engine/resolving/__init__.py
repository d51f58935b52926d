"""Resolving spells and abilities (608). Importing this gives every instruction its meaning."""

from engine.resolving import counters, effects, flow, objects, players, tokens

__all__ = ["counters", "effects", "flow", "objects", "players", "tokens"]
