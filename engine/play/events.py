"""Makes the events after "when" happen."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.actions.counters import put_counters
from engine.actions.damage import deal_damage
from engine.actions.players import change_life, draw
from engine.actions.status import set_state, transform
from engine.actions.zones import Moving, depart, move, successor, unlisted_card
from engine.board import UNLISTED_HOST, Event, GameObject
from engine.entering.enter import Arrival, enter
from engine.game import Game, Stacked
from engine.layers.printed import printed
from engine.meaning import Scope
from engine.phrases import does, whose
from engine.play.listing import attach_as_listed, end_turn, make, spell_parts, spell_text
from engine.play.steps import Occurrence, Place, Use
from engine.play.using import animate, find, pay_loyalty, pick_ability
from engine.state_based import final_chapter
from engine.triggers.stack import Referee, announce, permanent_from, targeting
from engine.unknowns import Impossible
from engine.vocabulary.abilities import Activated
from engine.vocabulary.events import EventKind
from engine.words import PERMANENT_TYPES, Entity, ObjectId, Player, Zone

_MOVES = {
    "dies": (Zone.GRAVEYARD, "put"),
    "destroyed": (Zone.GRAVEYARD, "destroy"),
    "sacrificed": (Zone.GRAVEYARD, "sacrifice"),
    "exiled": (Zone.EXILE, "put"),
    "bounced": (Zone.HAND, "put"),
}
_STEPS = (
    "untap", "upkeep", "draw", "precombat main", "combat", "declare attackers", "declare blockers",
    "end of combat", "postcombat main", "end", "cleanup",
)  # fmt: skip
Batch = Sequence[Occurrence]


def happen(referee: Referee, batch: Batch) -> None:
    """All at once. Events of one kind are done together, so that they see each other."""
    game = referee.game
    for occurrence in batch:
        for step in occurrence.new:
            game.put(_waiting(game, step, occurrence.verb))
    kinds: dict[Callable[[Referee, Batch], None], list[Occurrence]] = {}
    for occurrence in batch:
        kinds.setdefault(_leave if occurrence.verb in _MOVES else _VERBS[occurrence.verb], []).append(
            occurrence
        )
    spells = kinds.pop(_resolves, None)
    with game.at_once():
        for perform, alike in kinds.items():
            perform(referee, alike)
    if spells:
        _resolves(referee, spells)


def _waiting(game: Game, step: Place, verb: str) -> GameObject:
    """A card that appears only in an event, where it is just before."""
    now = step.definition.faces[step.face or 0]
    if step.zone not in (None, Zone.STACK, Zone.BATTLEFIELD):
        return make(game, step, step.zone or Zone.HAND)
    if step.is_token:
        return make(game, step, Zone.GONE)
    if verb not in ("enters", "resolves") or ("Land" in now.types and "face down" not in step.states):
        return make(game, step, Zone.HAND)
    return replace(make(game, step, Zone.STACK), states=step.states | {"cast"}, came_from=Zone.HAND)


def _permanents(game: Game, items: Sequence[str]) -> list[ObjectId]:
    things = [find(game, item) for item in items]
    for thing in things:
        if thing.zone is not Zone.BATTLEFIELD:
            raise Impossible(f"{thing.item} is not on the battlefield at that point.")
    return [thing.id for thing in things]


def _entities(game: Game, names: Sequence[str]) -> list[Entity]:
    return [name if name in game.board.players else _permanents(game, [name])[0] for name in names]


def _leave(referee: Referee, batch: Batch) -> None:
    game, moves = referee.game, []
    for one in batch:
        zone, how = _MOVES[one.verb]
        anywhere = zone is not Zone.GRAVEYARD
        ids = [find(game, item).id for item in one.subjects] if anywhere else _permanents(game, one.subjects)
        moves += [Moving(id, zone, how) for id in ids]
    move(game, moves)


def _enters(referee: Referee, batch: Batch) -> None:
    game, arrivals = referee.game, []
    for item in (item for one in batch for item in one.subjects):
        card = find(game, item)
        if card.zone is Zone.BATTLEFIELD:
            raise Impossible(f"{item} is on the battlefield already.")
        if (
            PERMANENT_TYPES.isdisjoint(card.definition.faces[card.face or 0].types)
            and "face down" not in card.states
        ):
            raise Impossible(f"{item} is not a permanent, so it can't enter the battlefield.")
        attach_as_listed(game, replace(card, zone=Zone.STACK))
        arrival = permanent_from(game, game.board.objects[card.id])
        if card.is_token:
            game.remove(card.id)
        arrivals.append(Arrival(arrival.thing, None if card.is_token else card.id))
    played = [a for a in arrivals if a.old is not None and game.board.objects[a.old].zone is Zone.HAND]
    played = [a for a in played if "Land" in printed(a.thing).types]
    entered = enter(game, arrivals).values()
    ids = [a.thing.id for a in played if a.thing.id in entered]
    game.happened([Event(EventKind.PLAY_LAND, id, player=game.board.thing(id).owner) for id in ids])


def _on_the_stack(game: Game, one: Occurrence, card: GameObject) -> Stacked:
    now = game.view.now[card.id]
    instructions, payment = spell_parts(now, card.states)
    scope = Scope(
        game.view, card.id, spell_text(now), given=replace(card.given, targets=one.to or card.given.targets)
    )
    game.update(card.id, given=scope.given)
    attach_as_listed(game, game.board.objects[card.id])
    game.follow(payment, scope)
    spell = announce(game, Stacked("spell", scope.origin(), card.item, instructions))
    host = game.board.objects[card.id].attached_to
    if "Aura" not in game.view.now[card.id].subtypes:
        host = None
    targets = [event.subject for event in targeting(spell) if event.subject is not None]
    targets += [host] if host is not None and host != UNLISTED_HOST else []
    game.update(card.id, targets=tuple(targets), attached_to=host)
    if spell.needs_target:
        game.choices.assume(f"{card.item} targets something that is not listed.")
    return spell


def _cast(referee: Referee, batch: Batch) -> None:
    """601.2"""
    game = referee.game
    for one, item in ((one, item) for one in batch for item in one.subjects):
        old = find(game, item)
        if old.zone is Zone.BATTLEFIELD or "Land" in old.definition.faces[old.face or 0].types:
            raise Impossible(
                f"{item} can't be cast: it is {'a land' if old.zone is not Zone.BATTLEFIELD else 'on the battlefield'}."
            )
        player = one.player or old.owner
        card = replace(
            successor(game, old, Zone.STACK),
            controller=player,
            face=old.face,
            states=old.states | {"cast"},
            given=old.given,
        )
        depart(game, game.view, old.id, card)
        game.stack.append(_on_the_stack(game, one, card))
        game.say(f"{does(player, 'cast')} {item}")
        events = [Event(EventKind.CAST, card.id, player=player, origin=old.zone)]
        targets = game.board.objects[card.id].targets
        events += [Event(EventKind.TARGET, target, (card.id,), player, 1, "spell") for target in targets]
        game.happened([*events, *_crimes(game, player, targets)])


def _crimes(game: Game, player: Player, targets: Sequence[Entity]) -> list[Event]:
    """700.13"""
    crime = any(game.view.controller(target) != player for target in targets)
    return [Event(EventKind.ACTION, player=player, detail="commit a crime")] if crime else []


def _resolves(referee: Referee, batch: Batch) -> None:
    game = referee.game
    for one, item in ((one, item) for one in batch for item in one.subjects):
        card = find(game, item)
        waiting = next((spell for spell in game.stack if spell.origin.source == card.id), None)
        if waiting is not None:
            game.stack.remove(waiting)
        elif card.zone is not Zone.STACK:
            game.update(card.id, zone=Zone.STACK, states=card.states | {"cast"})
        referee.resolve(waiting or _on_the_stack(game, one, game.board.objects[card.id]))
        game.resolving = None


def _activate(referee: Referee, batch: Batch) -> None:
    """602.2"""
    game = referee.game
    for one, item in ((one, item) for one in batch for item in one.subjects):
        working = pick_ability(
            game, Use("activate", item, replace(one.given, targets=one.to or one.given.targets), one.player)
        )
        part, scope = working.part, working.scope
        assert isinstance(part, Activated)
        ability = announce(game, Stacked("ability", scope.origin(), item, part.instructions))
        scope = Scope.of(game.view, ability.origin)
        game.say(f"{does(scope.controller, 'activate')} {item}")
        pay_loyalty(game, scope, part)
        if not game.follow(part.payment, scope):
            game.choices.assume(f"The cost of {item}'s ability is paid with something that is not listed.")
        follows, scope.follows = tuple(scope.follows.items()), {}
        game.stack.append(replace(ability, origin=scope.origin(), follows=follows))
        detail = "mana" if part.is_mana else "other" if part.loyalty is None else "loyalty"
        targeted = targeting(ability)
        events = [Event(EventKind.ACTIVATE, scope.source, player=scope.controller, detail=detail), *targeted]
        if part.is_mana and "{T}" in part.cost:
            events.append(
                Event(EventKind.ACTION, scope.source, player=scope.controller, detail="tap for mana")
            )
        if "cycling" in scope.text.casefold().partition(" {")[0].partition("—")[0]:
            events.append(Event(EventKind.ACTION, scope.source, player=scope.controller, detail="cycle"))
        game.happened([*events, *_crimes(game, scope.controller, [e.subject for e in targeted if e.subject])])


def _fighters(game: Game, items: Sequence[str]) -> list[ObjectId]:
    ids = _permanents(game, items)
    for id, item in zip(ids, items, strict=True):
        if "Creature" not in game.view.now[id].types:
            game.listing = True
            try:
                animate(game, Use("animate", item))
            finally:
                game.listing = False
            game.choices.assume(f"{item}'s own ability has made it a creature.")
    return ids


def _in_combat(game: Game, attacker: ObjectId, defender: Entity | None = None) -> Entity:
    """Makes it an attacking creature, in its controller's turn (506.2). Gives whom it attacks."""
    player, thing = game.view.controller(attacker), game.board.objects[attacker]
    if any(event.kind is EventKind.STEP and event.detail == "end" for event in game.board.history):
        _new_turn(game, player)
        thing = game.board.objects[attacker]
    if game.board.turn not in (None, player):
        raise Impossible(f"{thing.item} can't be attacking in {whose(game.board.turn or '')} turn.")
    defender = defender or thing.attacked or game.board.opponents(player)[0]
    game.change(turn=player)
    game.update(attacker, states=thing.states | {"attacking"}, attacked=defender)
    return defender


def _attacks(referee: Referee, batch: Batch) -> None:
    """508.1"""
    game = referee.game
    for one in batch:
        for id in _fighters(game, one.subjects):
            defender = _in_combat(game, id, next(iter(_entities(game, one.to)), None))
            game.say(f"{game.board.objects[id].item} attacks")
            if not game.view.now[id].has("vigilance"):
                set_state(game, id, "tapped")
            game.happened([Event(EventKind.ATTACK, id, (defender,), game.view.controller(id))])


def _blocks(referee: Referee, batch: Batch) -> None:
    """509.1, 509.3"""
    game = referee.game
    if not all(one.to for one in batch):
        raise Impossible("Say what is blocked, as in: A blocks B.")
    pairs = [(b, a) for one in batch for b in _fighters(game, one.subjects) for a in _fighters(game, one.to)]
    events = []
    for blocker, attacker in pairs:
        names = game.board.objects[blocker].item, game.board.objects[attacker].item
        defender = game.view.controller(blocker)
        if defender == game.view.controller(attacker):
            raise Impossible(f"{names[0]} can't block {names[1]}: one player controls both.")
        _in_combat(game, attacker, defender)
        game.mark(attacker, "blocked")
        game.mark(blocker, "blocking")
        game.update(blocker, blocking=(*game.board.objects[blocker].blocking, attacker))
        game.say(f"{names[0]} blocks {names[1]}")
        events.append(Event(EventKind.BLOCK_PAIR, blocker, (attacker,), defender))
    for kind, sides in ((EventKind.BLOCK, pairs), (EventKind.BLOCKED, [pair[::-1] for pair in pairs])):
        for id in dict.fromkeys(one for one, _ in sides):
            events.append(Event(kind, id, tuple(b for a, b in sides if a == id), game.view.controller(id)))
    for id, thing in game.board.objects.items():
        if "attacking" in thing.states and "blocked" not in thing.states:
            events.append(Event(EventKind.UNBLOCKED, id, player=game.view.controller(id)))
    game.happened(events)


def _damage(referee: Referee, batch: Batch) -> None:
    game = referee.game
    for combat in (True, False):
        hits = []
        for one in (one for one in batch if (one.detail == "combat") == combat):
            for id in (
                _fighters(game, one.subjects) if combat else [find(game, item).id for item in one.subjects]
            ):
                opponent = game.board.opponents(game.view.controller(id))[0]
                for to in _entities(game, one.to) or [opponent]:
                    if combat and isinstance(to, str):
                        _in_combat(game, id, to)
                    hits.append((id, to, one.amount if one.amount is not None else _power(game, id)))
        if hits:
            deal_damage(game, hits, combat)


def _power(game: Game, id: ObjectId) -> int:
    power = game.view.now[id].power or 0
    if power <= 0:
        game.choices.assume(
            f"{game.board.objects[id].item} has no power to deal damage with; it is taken to deal 1."
        )
    return max(power, 1)


def _status(referee: Referee, batch: Batch) -> None:
    game = referee.game
    for one in batch:
        for id in _permanents(game, one.subjects):
            if one.verb == "transforms":
                if not transform(game, id):
                    raise Impossible(f"{game.board.objects[id].item} can't transform.")
            elif one.verb == "counters":
                put_counters(game, id, one.detail, one.amount or 1, one.player or game.view.controller(id))
            else:
                state, value = (
                    ("face down", False) if one.verb == "turned face up" else ("tapped", one.verb == "tapped")
                )
                game.mark(id, state, not value)  # it is said to become so
                set_state(game, id, state, value)


def _players(referee: Referee, batch: Batch) -> None:
    game = referee.game
    for one in batch:
        player, amount = one.player or "me", 1 if one.amount is None else one.amount
        if one.verb == "draw":
            for item in one.subjects:
                game.update(find(game, item).id, zone=Zone.LIBRARY, states=frozenset({"top"}))
            draw(game, player, len(one.subjects) or amount)
        elif one.verb == "discard":
            ids = [find(game, item).id for item in one.subjects]
            ids = ids or [unlisted_card(game, player, Zone.HAND) for _ in range(min(amount, 60))]
            move(game, [Moving(id, Zone.GRAVEYARD, "discard") for id in ids])
        else:
            change_life(game, player, amount if one.verb == "gain life" else -amount)


def _new_turn(game: Game, active: Player) -> None:
    end_turn(game)
    game.change(turn=active, history=(), narrated=True)
    game.triggered.clear()


def _step(referee: Referee, batch: Batch) -> None:
    game, step = referee.game, batch[0]
    if len(batch) > 1:
        raise Impossible("Two steps can't begin at once. Put “then” between them.")
    earlier = [event for event in game.board.history if event.kind is EventKind.STEP]
    active = step.player or game.view.active_player()
    if earlier and (
        _STEPS.index(earlier[-1].detail) >= _STEPS.index(step.detail) or active != earlier[-1].player
    ):
        active = step.player or game.board.opponents(active)[0]
        _new_turn(game, active)
    elif step.player is not None and game.board.turn not in (None, step.player) and not game.board.history:
        raise Impossible(
            f"It can't be {whose(step.player)} {step.detail} step in {whose(game.board.turn or '')} turn."
        )
    game.change(turn=active)
    game.happened([Event(EventKind.STEP, player=active, detail=step.detail)])
    if step.detail == "draw":  # 504.1
        draw(game, active, 1)
    elif step.detail == "precombat main":  # 714.3c
        for id in game.view.zones.get(Zone.BATTLEFIELD, ()):
            if game.view.controller(id) == active and final_chapter(game.view, id):
                put_counters(game, id, "lore", 1, active, by_effect=False)


_VERBS: dict[str, Callable[[Referee, Batch], None]] = {
    "enters": _enters,
    "cast": _cast,
    "resolves": _resolves,
    "activate": _activate,
    "attacks": _attacks,
    "blocks": _blocks,
    "damage": _damage,
    "step": _step,
    **dict.fromkeys(("tapped", "untapped", "turned face up", "transforms", "counters"), _status),
    **dict.fromkeys(("draw", "discard", "gain life", "lose life"), _players),
}
