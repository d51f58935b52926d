"""The charitable reading: from the items of a question to the engine's steps, with the obvious filled in."""
