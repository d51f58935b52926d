"""The game's basic actions. Each goes through replacement effects and reports what happened."""
