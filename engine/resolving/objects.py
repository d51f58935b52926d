"""Instructions that move, attach or mark objects."""

from msgspec.structs import replace

from engine.actions.status import attach, set_state, transform, why_not_attached
from engine.actions.zones import Moving, move, successor
from engine.board import UNLISTED_HOST, Floating
from engine.characteristics import Characteristics
from engine.entering.enter import Arrival, enter
from engine.game import INSTRUCTIONS, Game, Stop
from engine.layers.printed import printed
from engine.meaning import Scope
from engine.resolving.unlisted import bring_out
from engine.vocabulary import instructions as i
from engine.vocabulary.abilities import Triggered
from engine.vocabulary.events import EventKind, EventPattern
from engine.vocabulary.replacements import UnderControl
from engine.vocabulary.selectors import AFFECTED, OwnerOf, Pick, These, TopOf
from engine.words import ON_BATTLEFIELD, Entity, ObjectId, Zone

RETURNS_AT_ONCE = "until it leaves the battlefield"  # 610.3: this is no trigger, and does not use the stack


@INSTRUCTIONS.of(i.Move)
def _move(game: Game, scope: Scope, node: i.Move) -> bool:
    if game.listing and isinstance(node.what, Pick | TopOf) and not _is_named(scope, node.what):
        game.choices.assume(f"What {scope.item} has a player choose, sacrifice or discard is nothing listed.")
        return True
    if node.until_source_leaves and scope.source not in game.board.objects:  # 610.3a
        return False
    bring_out(game, scope, node.what)
    ids = scope.present_objects(node.what)
    if isinstance(node.what, Pick) and node.how == "sacrifice" and len(ids) < scope.value(node.what.least):
        if node.what.slot in scope.optional:  # 118.3: a cost is paid in full or not at all
            ids = []
        game.choices.assume(f"Only what is listed can be sacrificed for {scope.item}.")
    if node.how == "sacrifice":  # 701.21a
        ids = [id for id in ids if game.board.objects[id].zone is Zone.BATTLEFIELD]
    if node.to is Zone.BATTLEFIELD:
        became = _onto_battlefield(game, scope, node, ids)
    else:
        ids = [id for id in ids if game.board.objects[id].zone is not node.to or node.to is Zone.LIBRARY]
        became = move(game, [Moving(id, node.to, node.how, node.position) for id in ids])
    scope.follows.update(became)
    exiled = [id for id in became.values() if id in game.board.objects and node.to is Zone.EXILE]
    for id in exiled:
        game.update(id, exiled_with=scope.source)
    if node.until_source_leaves and exiled:
        back = i.Move(These(tuple(exiled)), Zone.BATTLEFIELD, entries=(UnderControl(OwnerOf(AFFECTED)),))
        leaves = EventPattern(EventKind.MOVE, These((scope.source,)), origin=ON_BATTLEFIELD)
        origin = replace(scope.origin(), text=RETURNS_AT_ONCE)
        waiting = Floating(origin, Triggered((leaves,), (back,)), game.tick(), once=True)
        game.change(floating=(*game.board.floating, waiting))
    return scope.record(node.slot, list(became), len(became))


def _is_named(scope: Scope, what: Pick | TopOf) -> bool:
    return isinstance(what, Pick) and (what.slot in scope.slots or bool(scope.given.sacrificing))


def host_for(game: Game, scope: Scope, wanted: i.Move | i.CreateToken, now: Characteristics) -> Entity | None:
    if wanted.attached_to is not None:
        return next(iter(scope.present(wanted.attached_to)), None)
    if "Aura" in now.subtypes:
        game.choices.assume(f"{now.name} enters attached to something that is not listed (303.4f).")
        return UNLISTED_HOST
    return None


def _onto_battlefield(
    game: Game, scope: Scope, node: i.Move, ids: list[ObjectId]
) -> dict[ObjectId, ObjectId]:
    arrivals = []
    for id in ids:
        old = game.board.objects[id]
        if old.zone is Zone.BATTLEFIELD or old.is_token:  # 111.8
            continue
        if old.unlisted is not None:
            raise Stop(scope.text, "it puts a card that is not listed onto the battlefield")
        new = successor(game, old, Zone.BATTLEFIELD)
        host = host_for(game, scope, node, printed(new))
        given = replace(new.given, x=0, open_choices=True)  # 107.3g
        new = replace(new, controller=scope.controller, attached_to=host, given=given)  # 110.2a
        arrivals.append(Arrival(new, id, node.entries, scope))
    return enter(game, arrivals)


@INSTRUCTIONS.of(i.Mark)
def _mark(game: Game, scope: Scope, node: i.Mark) -> bool:
    ids = scope.present_objects(node.what)
    with game.at_once():
        done = [id for id in ids if set_state(game, id, node.state, node.value)]
    scope.slots[node.slot], scope.amounts[node.slot] = tuple(ids), len(done)
    scope.did = bool(done)
    return scope.did


@INSTRUCTIONS.of(i.Attach)
def _attach(game: Game, scope: Scope, node: i.Attach) -> bool:
    hosts: list[Entity | None] = [None] if node.to is None else [*scope.present(node.to)]
    done = False
    for id in scope.present_objects(node.what) if hosts else ():
        if game.board.objects[id].zone is not Zone.BATTLEFIELD:
            continue
        if hosts[0] is None or why_not_attached(game.view, id, hosts[0]) is None:  # 701.3b
            done |= attach(game, id, hosts[0])
    scope.did = done
    return done


@INSTRUCTIONS.of(i.Transform)
def _transform(game: Game, scope: Scope, node: i.Transform) -> bool:
    ids = [id for id in scope.present_objects(node.what) if game.board.objects[id].zone is Zone.BATTLEFIELD]
    with game.at_once():
        scope.did = any([transform(game, id) for id in ids])
    return scope.did


@INSTRUCTIONS.of(i.Pair)
def _pair(game: Game, scope: Scope, node: i.Pair) -> bool:
    ids = [*scope.present_objects(node.first)[:1], *scope.present_objects(node.second)[:1]]
    if len(set(ids)) < 2:
        return False
    for one, other in (ids, ids[::-1]):
        game.update(one, partner=other)
    game.say(f"{scope.name(ids[0])} is paired with {scope.name(ids[1])}")
    return True
