"""Changes to a question's text, for the buttons that settle a missing choice."""

from bot.question.items import Question


def with_note(question: Question, end: int, note: str) -> str:
    """The question's text with a note added at a mention's `end`."""
    return f"{question.text[:end]} ({note}){question.text[end:]}"
