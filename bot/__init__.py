"""People: questions, their charitable reading, replies, the terminal and Discord."""
