"""Putting triggers on the stack and resolving it, with state-based actions in between (117.5, 608)."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from engine import state_based
from engine.actions.zones import Moving, move, successor
from engine.board import UNLISTED_HOST, Event, GameObject
from engine.entering.enter import Arrival, enter
from engine.game import Game, Stacked, Stop
from engine.layers.rules import restricted
from engine.meaning import Scope
from engine.phrases import who
from engine.resolving.targets import choose_targets, fits, targets_in, untargetable, with_modes
from engine.triggers.ordering import apnap, resolution_order
from engine.triggers.watching import AURA_FOLLOWS
from engine.unknowns import Needed
from engine.view import View
from engine.vocabulary.events import EventKind
from engine.vocabulary.instructions import May, Unplayable
from engine.vocabulary.node import walk
from engine.words import PERMANENT_TYPES, PLAYERS, Zone

MAX_RESOLUTIONS = 300
MAX_IDLE_ROUNDS = 12  # of a loop in which nobody's life is falling


class Resolved(Struct, frozen=True):
    """One entry in the account: what resolved, and what came of it before the next."""

    what: Stacked | None  # None for the event itself
    happened: tuple[str, ...]


class Loop(Struct, frozen=True):
    items: tuple[str, ...]
    ending: str = ""  # empty if it ran out or ended the game


def fingerprint(view: View) -> Hashable:
    """What a board has come to, leaving out how it got there."""
    board = view.board

    def host(id: object) -> object:
        return (
            board.objects[id].item
            if isinstance(id, int) and id in board.objects
            else isinstance(id, str) and id
        )

    things = (
        (
            thing.item,
            thing.zone,
            replace(now := view.now[id], abilities=(), subtypes=()),
            frozenset(now.subtypes),
            tuple(sorted(ability.text for ability in now.abilities)),
            view.controllers[id],
            frozenset((counter.kind, counter.count) for counter in thing.counters),
            thing.damage,
            thing.states,
            host(thing.attached_to),
        )
        for id, thing in board.objects.items()
        if thing.unlisted is None
    )
    life = tuple(board.life_of(player) for player in PLAYERS)
    return (
        frozenset(things),
        life,
        board.players,
        frozenset(board.sizes.items()),
        frozenset(board.player_counters.items()),
    )


def _state(game: Game) -> Hashable:
    waiting = tuple((one.item, one.origin.text, one.targets) for one in (*game.stack, *game.pending))
    return fingerprint(game.view), waiting


def scope_of(game: Game, one: Stacked) -> Scope:
    scope = Scope.of(game.view, one.origin)
    for old, new in one.follows:
        if new != AURA_FOLLOWS:
            scope.follows[old] = new
        elif (last := game.board.departed.get(old)) and game.board.thing(last.became).zone is Zone.GRAVEYARD:
            scope.follows[old] = last.became
    return scope


def announce(game: Game, one: Stacked) -> Stacked:
    """Chooses its modes and targets (601.2b, 601.2c, 603.3d)."""
    scope = scope_of(game, one)
    instructions = with_modes(game, scope, one.instructions)
    targets = targets_in(instructions)
    named = scope.named(scope.given.targets) if targets else []
    if one.kind == "trigger":  # one note serves all of a card's abilities
        named = [entity for entity in named if any(fits(scope, target.among, entity) for target in targets)]
    complete = choose_targets(game, scope, instructions, named)
    scope.follows = {}
    names = tuple(scope.name(entity) for target in targets for entity in scope.slots[target.slot])
    return replace(
        one, origin=scope.origin(), instructions=instructions, targets=names, needs_target=not complete
    )


def targeting(one: Stacked) -> list[Event]:
    slots, detail = dict(one.origin.slots), "spell" if one.kind == "spell" else "ability"
    entities = dict.fromkeys(
        entity for target in targets_in(one.instructions) for entity in slots[target.slot]
    )
    return [
        Event(EventKind.TARGET, e, (one.origin.source,), one.origin.controller, 1, detail) for e in entities
    ]


class Referee:
    """Runs the stack, and keeps the account."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.account: list[Resolved] = []
        self.loop: Loop | None = None
        self._told = len(game.log)
        self._states: set[Hashable] = set()
        self._life_in_loop: dict[str, int] = {}

    def tell(self, what: Stacked | None) -> None:
        happened, self._told = tuple(self.game.log[self._told :]), len(self.game.log)
        self.account.append(Resolved(what, happened))

    def give_priority(self, placed: list[Stacked] | None = None) -> None:
        """117.5. The triggers that go on the stack are added to `placed`, first to resolve first."""
        game = self.game
        while True:
            for action in state_based.perform(game):
                if action.removes:
                    game.say(f"({action.item}: {action.reason}, {action.rule})")
            if game.over or not game.pending:
                return
            waiting, game.pending = game.pending, []
            for group in apnap(game, waiting):
                announced = [self._announce(one) for one in group]
                order = resolution_order(game, announced, _state(game)) if len(group) > 1 else announced
                game.stack += reversed(order)
                if placed is not None:
                    placed[:0] = order
                if events := [event for one in order if not one.needs_target for event in targeting(one)]:
                    game.happened(events)

    def _announce(self, one: Stacked) -> Stacked:
        try:
            return announce(self.game, one)
        except Needed as needed:
            return replace(one, instructions=(Unplayable(needed.message),))

    def run(self) -> None:
        """Resolves the whole stack. Raises `Stop` where it cannot go on."""
        game = self.game
        while game.stack and not game.over:
            one = game.stack.pop()
            self._watch_for_loop(one)
            self.resolve(one)
            try:
                self.give_priority()
            finally:
                game.resolving = None
                self.tell(one)

    def resolve(self, one: Stacked) -> None:
        """After a `Stop`, the board is as it was when the instruction that stopped it began."""
        game = self.game
        game.resolving = one
        try:
            resolve(game, one)
        except (Stop, Needed) as halt:
            game.entering = None
            self.tell(one)
            raise halt if isinstance(halt, Stop) else Stop(one.origin.text, halt.message) from None

    def _watch_for_loop(self, one: Stacked) -> None:
        game = self.game
        key = (one.item.partition(" #")[0], one.origin.text)
        causes = [(item.partition(" #")[0], text) for item, text in one.causes]
        rounds = causes.count(key)
        if len(self.account) > MAX_RESOLUTIONS and rounds < 2:
            raise Stop(one.origin.text, f"more than {MAX_RESOLUTIONS} abilities have resolved")
        if rounds < 2:
            return
        cycle = causes[len(causes) - causes[::-1].index(key) - 1 :]
        life = {player: game.board.life_of(player) for player in game.board.players}
        if self.loop is None:
            self.loop, self._life_in_loop = Loop(tuple(dict.fromkeys(item for item, _ in cycle))), life
        falling = [player for player, total in life.items() if 0 < total < self._life_in_loop[player]]
        state = (key, _state(game))
        repeats = state in self._states
        self._states.add(state)
        if repeats or (rounds > MAX_IDLE_ROUNDS and not falling) or len(self.account) > MAX_RESOLUTIONS:
            self.loop = replace(self.loop, ending=self._ending(cycle, falling, repeats, rounds))
            raise Stop(one.origin.text, "it is a loop")

    def _ending(self, cycle: list[tuple[str, str]], falling: list[str], repeats: bool, rounds: int) -> str:
        if falling and not repeats and not restricted(self.game.view, falling[0], "can't lose the game"):
            return (
                f"It goes on until {who(falling[0])} {'have' if falling[0] == 'me' else 'has'} no life left"
            )
        texts = {text for _, text in cycle}
        members = [entry.what for entry in self.account if entry.what and entry.what.origin.text in texts]
        optional = any(isinstance(node, May) for one in members for node in walk(one.instructions))
        state = "It never ends by itself" if repeats else f"It shows no end after {rounds} rounds"
        if optional:
            return f"{state}, but it has a “may”, so its controller picks when to stop (732.2a)"
        return f"{state}. Unless a player breaks it, the game is a draw (104.4b)"


def resolve(game: Game, one: Stacked) -> None:
    """608.2, 608.3"""
    scope = scope_of(game, one)
    card = game.board.objects.get(one.origin.source) if one.kind == "spell" else None
    if one.kind == "spell" and card is None:
        return
    if card is not None and not PERMANENT_TYPES.isdisjoint(game.view.now[card.id].types):
        _resolve_permanent(game, card)
        return
    if one.needs_target and one.kind == "trigger":
        game.say("nothing listed can be its target, so it is removed (603.3d)")
    elif not scope.met(one.intervening):
        game.say("its “if” is no longer true, so it does nothing (603.4)")
    elif not _recheck_targets(scope, one):
        game.say("its targets are gone or illegal, so it does nothing (608.2b)")
    else:
        told = len(game.log)
        game.follow(one.instructions, scope)
        if len(game.log) == told and one.kind == "trigger":
            lost = any(new not in game.board.objects for new in scope.follows.values())
            game.say("the card has moved on, so it is not found (400.7)" if lost else "nothing changes")
    if card is not None and card.id in game.board.objects and not game.over:
        told = len(game.log)
        adventure = card.face == 1 and "Adventure" in game.view.now[card.id].subtypes  # 715.3d
        exiled = adventure or "flashback" in card.states
        move(game, [Moving(card.id, Zone.EXILE if exiled else Zone.GRAVEYARD)])
        del game.log[told : told + 1]


def _recheck_targets(scope: Scope, one: Stacked) -> bool:
    had = kept = 0
    for target in targets_in(one.instructions):
        chosen = scope.slots.get(target.slot, ())
        legal = tuple(e for e in chosen if fits(scope, target.among, e) and not untargetable(scope, e))
        had, kept = had + len(chosen), kept + len(legal)
        scope.slots[target.slot] = legal
    return kept > 0 or had == 0


def permanent_from(game: Game, card: GameObject) -> Arrival:
    """A spell's permanent remembers how it was cast (400.7d)."""
    new = successor(game, card, Zone.BATTLEFIELD)
    cast = card.zone is Zone.STACK
    new = replace(
        new,
        controller=game.view.controller(card.id),
        face=card.face,
        states=card.states,
        given=card.given,
        attached_to=card.attached_to,
        came_from=card.came_from if cast else card.zone,
    )
    return Arrival(new, card.id)


def _resolve_permanent(game: Game, card: GameObject) -> None:
    host = card.attached_to
    if isinstance(host, int) and host != UNLISTED_HOST and host not in game.board.objects:  # 608.3b
        if "bestowed" not in card.states:
            move(game, [Moving(card.id, Zone.GRAVEYARD)])
            return
        game.update(card.id, attached_to=None, states=card.states - {"bestowed"})
    enter(game, [permanent_from(game, game.board.objects[card.id])])
