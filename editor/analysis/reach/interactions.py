"""Finds what touching, using or striking an object leads to, by running the simulation until all is quiet."""

from collections.abc import Iterator, Sequence, Set

from editor.analysis.reach.room_graph import Touch
from editor.analysis.reach.traversal import abilities_asked
from game.schema.content import Content
from game.schema.declare import ticks
from game.schema.level import Point
from game.session import snapshots
from game.sim import dialogue, hits
from game.sim.arena import playing_cutscene
from game.sim.commands import Answer, Command, Teleport
from game.sim.context import TickContext
from game.sim.intent import NO_INPUT
from game.sim.state.actor import LEVEL_ID, PLAYER_ID
from game.sim.state.attacks import DamageSource
from game.sim.state.game import GameState
from game.sim.step import step

MAX_SETTLING_TICKS = ticks(120)
OVERWHELMING = 10**6  # Damage, and geo.


class _Hold(Command, frozen=True):
    """Keeps the player at a place, rich and unharmed, and wins every fight in the room."""

    position: Point
    struck: set[int]  # A foe that survives, such as a training dummy, is left alone unless it keeps the doors shut.

    def apply(self, tick: TickContext) -> None:
        Teleport(*self.position).apply(tick)
        tick.cheats.god, tick.cheats.ai = True, False
        tick.progress.geo = OVERWHELMING
        for foe in tick.foes[:]:
            if foe.hp > 0 and (tick.are_doors_shut or foe.id not in self.struck):
                hits.deal_damage(tick, foe, DamageSource(LEVEL_ID, "command"), OVERWHELMING)
            self.struck.add(foe.id)


class _Act(Command, frozen=True):
    touch: Touch

    def apply(self, tick: TickContext) -> None:
        obj = tick.level.by_id[self.touch.object_id]
        tick.player.in_doorway = False
        if obj.id in tick.world.absent:
            return
        if self.touch.hook == "is_usable" and obj.props.is_usable(obj, tick) and not obj.props.use_refusal(obj, tick):
            obj.props.use(obj, tick)
        if self.touch.hook == "on_struck":
            own_form = tick.progress.form
            for tick.progress.form in tick.content.forms:  # noqa: B020
                moves = [
                    each.move.id
                    for each in tick.moveset.moves.values()
                    if each.pattern_key in tick.content.hit_data and all(map(tick.has_ability, abilities_asked(each)))
                ]
                for attack in (*moves, "plunge"):
                    before = len(tick.flags), len(tick.progress.taken)
                    obj.props.on_struck(obj, tick, OVERWHELMING, DamageSource(PLAYER_ID, attack))
                    if before != (len(tick.flags), len(tick.progress.taken)):  # A second blow could undo it.
                        tick.progress.form = own_form
                        return
            tick.progress.form = own_form


def outcomes(state: GameState, content: Content, facts: Set[str], touch: Touch | None = None) -> Iterator[GameState]:
    """How a state can end up, after a touch if there is one.

    Each answer in a conversation is tried, and is tried again only after gaining an item that is one of the `facts`.
    """
    player = state.room.player
    position = touch.position if touch else (player.x, player.y)
    branches: list[tuple[GameState, Sequence[Command]]] = [(state, [_Act(touch)] if touch else [])]
    asked = set()
    for current, commands in branches:
        if not _run_until_question(current, content, _Hold(position, set()), commands):
            yield current
            continue
        snapshot, tick = snapshots.save(current), TickContext(current, content)
        talk, progress = tick.world.conversation, tick.progress
        if (
            talk
            and (question := (talk.dialogue, talk.node, *tick.flags, *sorted(facts & set(progress.items)))) not in asked
        ):
            asked.add(question)
            count = len(dialogue.offered_choices(tick))
            branches += [(snapshots.load(snapshot, content), [Answer(index)]) for index in range(count)]
        tick.world.conversation = None  # The player can always walk away.
        branches.append((current, []))


def _run_until_question(state: GameState, content: Content, hold: _Hold, commands: Sequence[Command]) -> bool:
    """Returns True at a choice, and False once the room is quiet or has been left."""
    room = state.room
    for count in range(MAX_SETTLING_TICKS):
        step(state, NO_INPUT, content, [hold, *commands])
        tick = TickContext(state, content)
        if state.room is not room:
            break
        if dialogue.offered_choices(tick):
            return True
        commands = [Answer()] if tick.world.conversation else []
        is_pending = any(not running.begun for running in tick.world.actions) or playing_cutscene(tick.world, content)
        is_fighting = tick.are_doors_shut or tick.world.hit_stop or any(foe.id not in hold.struck for foe in tick.foes)
        if count and not (commands or is_pending or is_fighting):
            break
    return False
