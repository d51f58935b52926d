"""Whether the subject would have died part of the way through the list, had the game checked."""

from functools import lru_cache

from msgspec.structs import replace

from engine.board import Board
from engine.characteristics import Definition
from engine.game import Game
from engine.layers.evaluate import evaluate
from engine.play import steps as s
from engine.state_based import fatal
from engine.vocabulary import changes as c
from engine.vocabulary.abilities import Static
from engine.vocabulary.amounts import Count, Devotion, Distinct, Party, Symbols
from engine.vocabulary.conditions import Is
from engine.vocabulary.filters import Shares
from engine.vocabulary.instructions import Damage, Fight, PutCounters
from engine.vocabulary.node import kinds_in, walk
from engine.words import ObjectId

_COULD_KILL = (
    c.SetSize,
    c.SwitchSize,
    c.LoseAll,
    c.SetTypes,
    c.AddTypes,
    c.CopyOf,
    Damage,
    Fight,
    PutCounters,
)
_COUNTING = frozenset({Count, Devotion, Distinct, Party, Symbols, Is, Shares, c.GainFrom, c.CopyOf, c.TextOf})
_LARGE_BOARD = 30


def could_kill(game: Game, step: s.Step) -> bool:
    if game.board.find(game.subject) is None:
        return False
    if isinstance(step, s.AddCounters):
        return "-" in step.kind
    return _can_shrink(step.definition) if isinstance(step, s.Place) else True


@lru_cache(maxsize=512)
def _can_shrink(definition: Definition) -> bool:
    return any(
        isinstance(node, _COULD_KILL)
        or (
            isinstance(node, c.ModifySize) and any(isinstance(n, int) and n < 0 for n in walk(node.toughness))
        )
        for node in walk(definition)
    )


def dying(game: Game) -> str | None:
    subject = game.board.find(game.subject)
    if subject is None:
        return None
    smaller = len(game.board.objects) > _LARGE_BOARD and _without_bystanders(game.board, subject.id)
    if smaller and fatal(evaluate(smaller, game.choices), subject.id) is None:
        return None
    action = fatal(game.view, subject.id)
    return f"{action.reason} ({action.rule})" if action else None


def _without_bystanders(board: Board, subject: ObjectId) -> Board | None:
    """The board without objects that have no effect, for a quick first look; None if anything counts them.

    Leaving them out can hide a dependency, so this serves the warning only, never a result.
    """
    kinds = {id: kinds_in(thing.definition) for id, thing in board.objects.items()}
    if any(not found.isdisjoint(_COUNTING) for found in kinds.values() if Static in found):
        return None
    needed = {subject, *(thing.attached_to for thing in board.objects.values())}
    needed.update(id for one in board.effects for id in (one.origin.source, *dict(one.plan)))
    kept = {id: thing for id, thing in board.objects.items() if id in needed or Static in kinds[id]}
    return replace(board, objects=kept)
