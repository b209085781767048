"""`dash`: everyone runs so many feet a round, and tires once their free Dashes are gone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pursuit import kit
from pursuit.kit.checks import D20
from pursuit.kit.edges import Boosted, boost_of
from pursuit.kit.hazards import Hazard, HazardTable, damage_die, hazard_dice
from pursuit.rulesets.dash import editions, state
from pursuit.rulesets.dash.state import MAX_EXHAUSTION, Creature, DashChase, Foe, Mover, MoverT, Player, running

TURNS = ("move", "dash", "dash twice")
"""What a turn is called, by the number of its Dashes."""

_FEET_A_PACE = 10
_STRIDES_KEPT = 3
_STATUSES = ("running", "stopped", "down", "caught", "escaped")


def feet_of(hazard: Hazard) -> int:
    return _FEET_A_PACE * hazard.paces if hazard.feet is None else hazard.feet


@dataclass(frozen=True, kw_only=True)
class Dash(kit.TurnRules[DashChase, Player]):
    kind: str = "flee"
    gap: int = 30
    edition: int = 2024
    hazards: HazardTable | None = None
    sight: int = 30
    cover: str | None = None
    scenery: str | None = None

    name = "dash"
    chase_type = DashChase
    participant_type = Creature
    lasting = kit.tr_later(("exhaustion",))
    runner_actions = ("dash", "move", "stop", "boost")
    statuses = pursuer_statuses = _STATUSES

    @property
    def forward(self) -> int:
        return -1 if self.kind == "hunt" else 1

    @property
    def has_checks(self) -> bool:
        """Whether a complication could call for a roll."""
        return self.hazards is not None and any(entry.dc is not None for entry in self.hazards.entries)

    def speed(self, creature: Creature) -> int:
        return editions.speed(self.edition, creature)

    def dice(self, runners: kit.Cast, pursuers: kit.Cast) -> dict[str, int]:
        table = hazard_dice(self.hazards)
        sides = {"hazard": table["hazard"], "damage": table["damage"], "run": D20, "save": D20, "stealth": D20}
        boosts = {one.id: [one.boost.bonus] if isinstance(one, Player) and one.boost else [] for one in runners}
        own = {f"boost:{who}": damage_die(bonuses) for who, bonuses in boosts.items()}
        return kit.dice_of((one.id for one in (*runners, *pursuers)), sides) | own

    def own_dice(self, chase: DashChase, runner: Player) -> dict[str, int]:
        """The check of a complication, should one come up, and the rolls for any Dashes past their free ones."""
        weary = self.edition == 2014 and runner.exhaustion > 0
        checks = self.has_checks * (2 if weary or (runner.boost and runner.boost.roll) else 1)
        extra = max(0, 1 + runner.cunning - runner.dashes)
        # In 2014, failing the first of two brings disadvantage on the second.
        saves = 2 * extra if weary else extra + (self.edition == 2014 and extra > 1)
        return {f"{kind}:{runner.id}": faces for kind, faces in (("run", checks), ("save", saves)) if faces}

    def begin(self, runners: kit.Cast, pursuers: kit.Cast, play: kit.Play) -> DashChase:
        hunt = self.kind == "hunt"
        play.emit(state.Began([one for one in (*runners, *pursuers) if not one.hp]))
        return DashChase(
            runners=tuple([_placed(Player, one, 0 if hunt else self.gap) for one in runners]),
            pursuers=_told_apart([_placed(Foe, one, self.gap if hunt else 0) for one in pursuers]),
            hunt=hunt,
        )

    def enlist(self, chase: DashChase, participant: kit.Participant, play: kit.Play) -> Player:
        """A latecomer joins beside the hindmost of their side, and still has this round's turn."""
        feet = [one.feet - one.ran for one in chase.active or chase.runners]
        return _placed(Player, participant, min(feet) if feet else self._across_from(chase.pursuers, self.forward))

    def enlist_pursuer(self, chase: DashChase, participant: kit.Participant) -> Foe:
        feet = [one.feet for one in running(chase.pursuers)]
        return _placed(Foe, participant, min(feet) if feet else self._across_from(chase.runners, -self.forward))

    def _across_from(self, others: Sequence[Mover], ahead: int) -> int:
        """Where one stands who is the starting gap ahead of all of these, or behind them."""
        feet = [one.feet for one in running(others) or others] or [0]
        return max(feet) + self.gap if ahead > 0 else max(0, min(feet) - self.gap)

    def act(self, chase: DashChase, runner: Player, command: kit.Command, play: kit.Play) -> DashChase:
        if command.action == "boost":
            runner = kit.replace(runner, boost=(boost := boost_of(command)))
            play.emit(Boosted(runner, boost))
            return chase.with_runner(runner)
        twice = command.arguments.get("count") == 2
        if twice and not runner.cunning:
            message = kit.tr_later("{name} cannot Dash as a bonus action, and so cannot Dash twice. Dash once.")
            raise kit.Refusal(kit.Code.NOT_ALLOWED, kit.tr(message, name=runner.name))
        return self.act_together(chase, {runner.id: TURNS[2] if twice else command.action}, play)

    def take_turn(self, chase: DashChase, runner: Player, action: str, play: kit.Play) -> tuple[Player, kit.Turn]:
        if action == "stop":
            after = kit.replace(runner, status="stopped")
            play.emit(state.DroppedOut(after, by_choice=True))
        else:
            after = self._run(chase, runner, TURNS.index(action), play)
        return kit.replace(after, ran=after.feet - runner.feet, boost=None), kit.Turn(action)

    def _run(self, chase: DashChase, mover: MoverT, dashes: int, play: kit.Play) -> MoverT:
        mover, extra = self._meet_complication(mover, play)
        if not mover.hp:
            return _drop_out(mover, "down", play)
        feet, spent = max(0, self.speed(mover) * (1 + dashes) + extra), min(dashes, mover.dashes)
        mover = kit.replace(mover, feet=mover.feet + feet, dashes=mover.dashes - spent)
        play.emit(state.Ran(chase, mover, dashes, spent, feet))
        for _ in range(dashes - spent):
            if mover.exhaustion < MAX_EXHAUSTION:
                save = editions.extra_dash(self.edition, mover).roll("save", mover.id, play)
                mover = kit.replace(mover, exhaustion=mover.exhaustion + bool(save.shortfall))
                play.emit(state.Strained(mover, save))
        return mover if self.speed(mover) else _drop_out(mover, "stopped", play)

    def _meet_complication(self, mover: MoverT, play: kit.Play) -> tuple[MoverT, int]:
        """Returns them as it leaves them, and the feet that it is worth."""
        if not self.hazards:
            return mover, 0
        hazard, pick = self.hazards.draw(f"hazard:{mover.id}", play)
        check = None
        if hazard.dc is not None:
            test = editions.complication(self.edition, mover, hazard, hazard.dc)
            check = test.roll("run", mover.id, play, mover.boost)
            if not check.shortfall:
                play.emit(state.Complicated(mover, hazard, pick, check))
                return mover, 0
        damage, roll = hazard.damage.roll(mover.id, play)
        mover = kit.replace(mover, hp=max(0, mover.hp - damage)) if damage else mover
        play.emit(state.Complicated(mover, hazard, pick, check, feet_of(hazard), damage, roll))
        return mover, feet_of(hazard)

    def settle(self, chase: DashChase, play: kit.Play) -> DashChase:
        if not chase.closed:
            return super().settle(chase, play)
        if chase.over:
            return chase
        # A ruling has brought someone back.
        play.emit(kit.RoundOpened(chase.round + 1))
        return kit.replace(chase, round=chase.round + 1, closed=False)

    def close_round(self, chase: DashChase, play: kit.Play) -> DashChase:
        foes = [self._run_foe(chase, one, play) if one.status == "running" else one for one in chase.pursuers]
        players = [kit.replace(one, ran=0, boost=None) for one in chase.runners]
        after = self._judge(kit.replace(chase, runners=tuple(players), pursuers=tuple(foes)), play)
        play.emit(state.Measured(chase, after))
        return kit.replace(after, closed=True) if after.over else after

    def _run_foe(self, chase: DashChase, foe: Foe, play: kit.Play) -> Foe:
        after = self._run(chase, foe, 1, play)
        if len(foe.strides) < _STRIDES_KEPT:
            return kit.replace(after, strides=(*foe.strides, after.feet - foe.feet))
        return after

    def _judge(self, chase: DashChase, play: kit.Play) -> DashChase:
        """Settle which of the quarry are caught, and which escape."""
        quarry = [one for one in chase.quarry if one.status not in ("caught", "escaped")]
        if not (chasers := running(chase.chasers)):
            quarry = [kit.replace(one, status="escaped") for one in quarry]
            if quarry:
                play.emit(state.Unfollowed(quarry))
            return chase.with_movers(quarry)
        foremost = max(chasers, key=lambda one: one.feet)
        fates = []
        for one in quarry:
            if one.status != "running" or one.feet <= foremost.feet:
                fates.append(kit.replace(one, status="caught", captor=foremost.id))
                play.emit(state.Caught(fates[-1], foremost, helpless=one.status != "running"))
            elif one.feet - foremost.feet > self.sight:
                stealth = editions.stealth(self.edition, one, chasers, self.cover).roll("stealth", one.id, play)
                fates.append(one if stealth.shortfall else kit.replace(one, status="escaped"))
                play.emit(state.Hid(fates[-1], stealth))
        return chase.with_movers(fates) if fates else chase

    def revise(self, before: Player, after: Player, chase: DashChase) -> Player:
        return _following_numbers(before, after)

    def restate(self, before: Player, after: Player, chase: DashChase) -> Player:
        return _following_numbers(before, after)

    def revise_pursuer(self, before: Any, after: Any, chase: DashChase) -> Foe:
        revised: Foe = _following_numbers(before, after)
        return revised

    def after_ruling(self, chase: DashChase, play: kit.Play) -> DashChase:
        """Once none of the other side is running, nobody has to run out the round to learn what came of it."""
        chase = kit.replace(chase, pursuers=_told_apart(chase.pursuers))
        return chase if running(chase.pursuers) or not chase.waiting else self._judge(chase, play)


def _placed(kind: type[MoverT], one: Any, feet: int) -> MoverT:
    hp = max(1, one.hp)
    whole = {"max_hp": one.max_hp or hp} if kind is Foe else {}
    return kind(**vars(one) | whole | {"hp": hp}, feet=feet, dashes=one.free_dashes)


def _told_apart(foes: Sequence[Foe]) -> tuple[Foe, ...]:
    """Each of a pack has its own place and hit points, and so needs a name of its own."""
    names = kit.numbered([one.name for one in foes])
    return tuple([kit.replace(one, name=name) for one, name in zip(foes, names, strict=True)])


def _drop_out(mover: MoverT, status: str, play: kit.Play) -> MoverT:
    mover = kit.replace(mover, status=status)
    play.emit(state.DroppedOut(mover))
    return mover


def _following_numbers(before: MoverT, after: MoverT) -> MoverT:
    """Return one whom a ruling has changed, with the Dashes, status and hit points that follow from it."""
    if after.dashes == before.dashes:
        after = kit.replace(after, dashes=max(0, after.dashes + after.free_dashes - before.free_dashes))
    if after.status != before.status:
        return kit.replace(after, hp=max(1, after.hp)) if after.status == "running" else after
    if not after.hp and after.status in ("running", "stopped"):
        return kit.replace(after, status="down")
    return kit.replace(after, status="running") if after.hp and not before.hp and after.status == "down" else after
