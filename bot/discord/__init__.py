"""The Discord bot: a thin view of the answers."""
