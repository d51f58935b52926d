"""The order in which waiting triggers go on the stack (603.3b)."""

from collections.abc import Hashable, Sequence
from itertools import permutations

from engine.game import Game, Stacked
from engine.phrases import whose
from engine.vocabulary.abilities import Ability, Unread
from engine.vocabulary.amounts import ThatMuch
from engine.vocabulary.instructions import Choose, May, Offboard, Unplayable
from engine.vocabulary.node import kinds_in
from engine.vocabulary.selectors import Host, Linked, Partner, That, This
from engine.vocabulary.terms import Instruction
from engine.words import Player

MAX_FULLY_ORDERED = 4  # different triggers of one player; with more, a sample of orders is tried


def apnap(game: Game, triggers: Sequence[Stacked]) -> list[list[Stacked]]:
    """Each player's triggers, in the order that they go on the stack, the second pass after the first."""
    players: Sequence[Player] = game.board.players
    if len({one.origin.controller for one in triggers}) > 1:
        active = game.view.active_player()
        players = (active, *game.board.opponents(active))
    groups = (
        [one for one in triggers if one.origin.controller == player and one.second_pass == second]
        for second in (False, True)
        for player in players
    )
    return [group for group in groups if group]


def _likeness(one: Stacked) -> Hashable:
    """Triggers that are alike in all that their effect looks at can be swapped freely."""
    kinds = kinds_in((one.instructions, one.intervening), Ability)
    return (
        one.instructions,
        one.intervening,
        one.origin.source if kinds & {This, Host, Linked, Partner} else None,
        (one.origin.slots, one.origin.amounts) if That in kinds or ThatMuch in kinds else one.targets,
    )


def _is_movable(one: Stacked) -> bool:
    """One that does nothing, or that stops the account, is simply left to resolve last."""
    kinds = {kind for kind in kinds_in(one.instructions, Ability) if issubclass(kind, Instruction)}
    return not one.needs_target and bool(kinds - {Offboard, May, Choose}) and not kinds & {Unread, Unplayable}


def resolution_order(game: Game, group: list[Stacked], state: Hashable) -> list[Stacked]:
    """One player's triggers, first to resolve first. Each order that could differ is a branch."""
    movable = [one for one in group if _is_movable(one)]
    rest = [one for one in group if not _is_movable(one)]
    alike: dict[Hashable, list[Stacked]] = {}
    for one in movable:
        alike.setdefault(_likeness(one), []).append(one)
    if len(alike) < 2:
        return movable + rest
    player = group[0].origin.controller
    if len(movable) <= MAX_FULLY_ORDERED:
        distinct = {
            tuple(map(_likeness, order)): list(order) for order in reversed(list(permutations(movable)))
        }
        orders = sorted(distinct.values(), key=lambda order: [movable.index(one) for one in order])
    else:
        orders = [[one for run in runs for one in run] for runs in _sample(list(alike.values()))]
        game.choices.assume(
            f"Of the orders of {whose(player)} {len(movable)} triggers, {len(orders)} were tried: "
            "each kind first, last, and on both sides of each other kind."
        )
    labels = [_label(order) for order in orders]
    return orders[game.choices.choose((state, player, tuple(labels)), labels, is_order=True)] + rest


def _sample(runs: list[list[Stacked]]) -> list[list[list[Stacked]]]:
    if len(runs) < MAX_FULLY_ORDERED:
        return [list(order) for order in permutations(runs)]
    rotations = [runs[at:] + runs[:at] for at in range(len(runs))]
    return [*rotations, runs[::-1]]


def _label(order: list[Stacked]) -> str:
    def name(one: Stacked) -> str:
        if all(other.item != one.item or other.origin.text == one.origin.text for other in order):
            return one.item
        words = one.origin.text.split()
        return f"{one.item} (“{' '.join(words) if len(words) < 5 else '…' + ' '.join(words[-4:])}”)"

    names = [name(one) for one in order]
    names = (
        [one for at, one in enumerate(names) if at == 0 or one != names[at - 1]]
        if len(set(names)) > 1
        else names
    )
    return f"{names[0]} resolves before {names[1]}" if len(names) == 2 else f"the order is {', '.join(names)}"
