"""The bot in a simulated Discord, which checks permissions, limits and the rules of interactions."""

import pytest

from bot import service
from tests.bot.discord.simulated import Place, made_up_answer, new_bot


@pytest.fixture
def simcord_bot(starter, tmp_path):
    return new_bot(starter, tmp_path)


@pytest.fixture
def place(simcord_env):
    return Place(simcord_env)


@pytest.fixture
def answering(monkeypatch):
    """Gives every question an answer of a chosen shape. `shape` takes the question's text."""

    def use(shape):
        monkeypatch.setattr(
            service, "ask", lambda _, command, text: made_up_answer(command, text, **shape(text))
        )

    return use
