"""Plays a question's list onto the board, oldest first. State-based actions wait until the end."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.actions.counters import adjust_counters
from engine.actions.status import attach, why_not_attached
from engine.actions.zones import Moving, move
from engine.at_work import report_unread
from engine.board import UNLISTED_HOST, Board, GameObject, Lasting
from engine.characteristics import Characteristics, Definition
from engine.entering.enter import place
from engine.game import Game
from engine.layers import fixed
from engine.layers.evaluate import evaluate
from engine.layers.printed import printed
from engine.meaning import Scope
from engine.meaning.chosen import pick_option
from engine.meaning.selectors import zones_of
from engine.play import steps as s
from engine.play.using import aim, find, pay_what_shows, play_out, use
from engine.resolving.targets import make_fit, targets_in, untargetable, with_modes
from engine.state_based import fatal
from engine.unknowns import Impossible
from engine.vocabulary import changes as c
from engine.vocabulary.abilities import Enchant, Spell, Static
from engine.vocabulary.amounts import Count, Devotion, Distinct, Party, Symbols
from engine.vocabulary.conditions import Is
from engine.vocabulary.filters import CREATURE, HasType, Shares
from engine.vocabulary.instructions import Damage, Fight, PutCounters
from engine.vocabulary.node import kinds_in, walk
from engine.vocabulary.selectors import Every, Pick, These
from engine.vocabulary.terms import Instruction, Selector
from engine.words import PERMANENT_TYPES, Entity, ObjectId, Zone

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
_ENDS_THIS_TURN = ("end of turn", "end of combat")


def play_list(game: Game, steps: Sequence[s.Step]) -> None:
    warned = False
    for at, step in enumerate(steps):
        before = game.trial() if not warned and at < len(steps) - 1 and _could_kill(game, step) else None
        _play(game, step)
        if before is not None and (reason := _dying(game.trial())) and not _dying(before):
            name = step.item if isinstance(step, s.Place | s.Use) else "that point"
            game.fatal_on_the_way = f"{game.subject} would already have died after {name}: {reason}."
            warned = True


def _could_kill(game: Game, step: s.Step) -> bool:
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


def _dying(game: Game) -> str | None:
    subject = game.board.find(game.subject)
    if subject is None:
        return None
    if len(game.board.objects) > _LARGE_BOARD and (smaller := _without_bystanders(game.board, subject.id)):
        if fatal(evaluate(smaller, game.choices), subject.id) is None:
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


def _play(game: Game, step: s.Step) -> None:
    match step:
        case s.Place():
            _place(game, step)
        case s.Use():
            use(game, step)
        case s.AddCounters():
            for name in step.on:
                on: Entity = name if name in game.board.players else find(game, name).id
                adjust_counters(game, on, step.kind, step.count)
        case s.Leave():
            thing = find(game, step.item)
            if thing.zone is not Zone.BATTLEFIELD:
                raise Impossible(f"{step.item} is not on the battlefield, so it can't leave.")
            view, subject = game.view, game.board.find(game.subject)
            applied = (one.effect for one in view.steps if subject is not None and subject.id in one.results)
            if thing is not subject and any(e.kind == "static" and e.source == thing.id for e in applied):
                game.ended.append((thing.item, "it has left the battlefield (611.3b)"))
            move(game, [Moving(thing.id, Zone.GRAVEYARD)])
        case s.Reattach():
            thing = find(game, step.item)
            host: Entity = step.to if step.to in game.board.players else find(game, step.to).id
            if reason := why_not_attached(game.view, thing.id, host):
                raise Impossible(f"{step.item} can't be attached to {step.to}: {reason}.")
            if not attach(game, thing.id, host):
                game.choices.assume(
                    f"{step.item} is on {step.to} already, so it keeps its timestamp (701.3b)."
                )
        case s.EndTurn():
            end_turn(game)


def end_turn(game: Game) -> None:
    """514.2"""
    board = game.board
    for one in board.effects:
        if one.duration.until == "later":
            game.choices.assume(f"{board.thing(one.origin.source).item}'s effect lasts past this turn.")
    lasting = tuple(one for one in board.effects if one.duration.until not in _ENDS_THIS_TURN)
    game.keep_effects(lasting, "the turn has ended (514.2)")
    game.change(floating=tuple(one for one in board.floating if one.duration.until not in _ENDS_THIS_TURN))
    passing = {"attacking", "blocking", "blocked", "saddled", "deathtouched"}
    game.put(*(replace(t, damage=0, states=t.states - passing, blocking=()) for t in board.objects.values()))
    game.happened([])


def make(game: Game, step: s.Place, zone: Zone) -> GameObject:
    """The object for a step, not yet on the board."""
    definition = step.definition
    if step.copy_of is not None:
        definition = Definition((game.view.copiable[find(game, step.copy_of).id],))
    id = game.tick()
    return GameObject(
        id,
        step.item,
        definition,
        step.owner,
        step.owner,
        zone,
        id,
        step.face,
        step.is_token,
        step.states,
        damage=step.damage,
        given=step.given,
    )


def is_permanent(step: s.Place) -> bool:
    return (
        not PERMANENT_TYPES.isdisjoint(step.definition.faces[step.face or 0].types)
        or "face down" in step.states
    )


def _place(game: Game, step: s.Place) -> None:
    if step.zone not in (None, Zone.BATTLEFIELD):
        game.put(make(game, step, step.zone or Zone.GONE))
    elif not is_permanent(step):
        _resolved_spell(game, step)
    elif "mutated" in step.states and (step.given.targets or step.item != game.subject):
        _mutate(game, step)
    else:
        thing = make(game, step, Zone.BATTLEFIELD)
        place(game, thing)
        attach_as_listed(game, game.board.objects[thing.id], step.idle)
        if step.partner is not None:
            other = find(game, step.partner).id
            game.update(thing.id, partner=other)
            game.update(other, partner=thing.id)


def spell_parts(
    now: Characteristics, states: frozenset[str]
) -> tuple[tuple[Instruction, ...], tuple[Instruction, ...]]:
    """Its instructions as it was cast, and its additional costs."""
    parts = [part for ability in now.abilities for part in ability.parts if isinstance(part, Spell)]
    used = [part for part in parts if part.cast_as in states] or [
        part for part in parts if part.cast_as is None
    ]
    payment = tuple(cost for part in parts for cost in part.payment)
    return tuple(instruction for part in used for instruction in part.instructions), payment


def spell_text(now: Characteristics) -> str:
    return " ".join(
        a.text for a in now.abilities if any(isinstance(p, Spell) and p.instructions for p in a.parts)
    )


def _resolved_spell(game: Game, step: s.Place) -> None:
    thing = make(game, step, Zone.STACK)
    game.put(thing)
    view = game.view
    now = view.now[thing.id]
    scope = Scope(view, thing.id, spell_text(now))
    instructions, payment = spell_parts(now, thing.states)
    if not step.idle:
        report_unread(view, "layers")
        instructions = with_modes(game, scope, instructions)
        named = scope.named(step.given.targets)
        if (
            named
            and not targets_in(instructions)
            and not any(isinstance(n, Pick) for n in walk(instructions))
        ):
            raise Impossible(f"{step.item} has no target, so it can't go on {step.given.targets[0]}.")
        aim(game, scope, instructions, named)
        pay_what_shows(game, scope, payment)
        before = game.board.find(game.subject)
        play_out(game, scope, instructions)
        if game.board.find(game.subject) != before:
            game.touched.add(step.item)
    if thing.id in game.board.objects:
        to = Zone.EXILE if "Adventure" in now.subtypes else Zone.GRAVEYARD
        move(game, [Moving(thing.id, to if step.is_card else Zone.GONE)], view)


def _mutate(game: Game, step: s.Place) -> None:
    """702.140"""
    host = find(game, step.given.targets[0] if step.given.targets else game.subject)
    now, card = game.view.now[host.id], make(game, step, Zone.GONE)
    if "Creature" not in now.types or "Human" in now.subtypes:
        raise Impossible(f"{step.item} can mutate only onto a non-Human creature, which {host.item} is not.")
    game.put(replace(card, states=card.states | {"merged"}))
    scope = Scope(game.view, card.id, "Mutate")
    on_top = pick_option(scope, ["on top", "under"], f"{step.item} goes") == 0
    changes = (fixed.Merge(printed(card), on_top),)
    lasting = Lasting(
        scope.origin(), c.Continuous(These((host.id,)), changes), ((host.id, changes),), game.tick()
    )
    game.change(effects=(*game.board.effects, lasting))
    game.mark(host.id, "mutated")


def host_kind(now: Characteristics, states: frozenset[str]) -> Selector | None:
    """What it can be attached to, if it is something that attaches."""
    if "Aura" in now.subtypes or "bestowed" in states:
        parts = (part for ability in now.abilities for part in ability.parts)
        return next((part.what for part in parts if isinstance(part, Enchant)), Every(CREATURE))
    if "Equipment" in now.subtypes:
        return Every(CREATURE)
    return Every(HasType("Land")) if "Fortification" in now.subtypes else None


def attach_as_listed(game: Game, thing: GameObject, idle: bool = False) -> None:
    """On what the question names, or else on the subject. An Aura with neither is on something unlisted."""
    copies = thing.given.copying is not None
    now = game.view.copiable[thing.id] if copies else printed(thing)
    kind = None if "face down" in thing.states else host_kind(now, thing.states)
    if kind is None:
        return
    is_aura = "Aura" in now.subtypes or "bestowed" in thing.states
    named = thing.given.targets
    host: Entity | None = None
    if not idle and (named or thing.item != game.subject or not zones_of(kind)):
        host = _host(game, thing, kind, is_aura)
    elif not idle and is_aura and not game.listing:
        scope = Scope(game.view, thing.id)
        host = next((id for id in scope.objects(kind) if id != thing.id), None)
        if host is not None:
            game.choices.assume(f"{thing.item} goes on {scope.name(host)}.")
    if host is None and is_aura:
        game.choices.assume(f"{thing.item} is on something that is not listed.")
        host = UNLISTED_HOST
    game.update(thing.id, attached_to=host)


def _host(game: Game, thing: GameObject, kind: Selector, is_aura: bool) -> Entity | None:
    scope = Scope(game.view, thing.id)
    named = scope.named(thing.given.targets)
    if len(named) > 1:
        raise Impossible(f"{thing.item} can be attached to only one thing.")
    wanted: Sequence[Entity] = named or scope.named([game.subject])
    wanted = [one for one in wanted if one != thing.id]
    if not named and not zones_of(kind):  # it enchants a player
        side = [
            scope.view.controller(one) for one in wanted if scope.view.controller(one) != thing.controller
        ]
        wanted = [*side, *game.board.opponents(thing.controller)][:1]
        game.choices.assume(f"{thing.item} is on {scope.name(wanted[0])}.")
    if not wanted:
        return None
    host = wanted[0]
    if not make_fit(game, scope, kind, host):
        enchants = [a.text for a in scope.view.copiable[thing.id].abilities if a.keyword == "enchant"]
        needs = f"“{enchants[0]}”" if enchants else "it attaches only to the right kind of permanent"
        problem = f"{thing.item} can't go on {scope.name(host)}: {needs}."
        if named:
            raise Impossible(problem)
        game.choices.warn(problem)
        return None
    if shield := untargetable(scope, host):
        way = "be cast on it" if is_aura else "be equipped to it"
        game.choices.warn(f"{scope.name(host)} has {shield}, so {thing.item} could not {way} then.")
    return host
