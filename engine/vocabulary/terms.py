"""The kinds of term, which refer to one another."""

from typing import Literal

from engine.vocabulary.node import Node


class Selector(Node, frozen=True):
    """Picks out objects and players."""


class Filter(Node, frozen=True):
    """Is true or false of one object or player."""


class Quantity(Node, frozen=True):
    """A number that has to be worked out."""


class Condition(Node, frozen=True):
    """Is true or false of the game."""


class Part(Node, frozen=True):
    """One thing that an ability does."""


class Instruction(Node, frozen=True):
    """One step that a resolving spell or ability takes (608.2c)."""


Amount = int | Quantity

ChoiceKind = Literal[
    "color", "creature type", "land type", "basic land type", "card type", "name", "number", "player",
    "keyword", "word",
]  # fmt: skip
Aspect = Literal[
    "color", "card type", "permanent type", "supertype", "creature type", "land type", "basic land type",
    "subtype", "name", "power", "toughness", "mana value", "counter", "controller",
]  # fmt: skip


class Chosen(Node, frozen=True):
    """Stands for a colour, subtype or name: "the chosen color", "the creature type of your choice".

    It is what a `Choose` of this kind picked for the source, or else what the question's note says.
    """

    kind: ChoiceKind
    index: int = 0  # 1 for "the second chosen type"
