"""The card of a `slots` chase, and its bargain."""

from collections.abc import Iterator
from itertools import groupby

from pursuit.kit import (
    Button,
    Event,
    EventData,
    Item,
    Json,
    Look,
    Presenter,
    Standing,
    Track,
    banner,
    button,
    told,
    tr,
    tr_as,
    tr_later,
    tr_n,
)
from pursuit.kit.gear import drop_picker, item_facts, item_names, suggested_drop
from pursuit.kit.words import arithmetic, needs, rolled, signed, status_name
from pursuit.rulesets.slots import state
from pursuit.rulesets.slots.rules import Slots
from pursuit.rulesets.slots.state import SlotsChase, SlotsRunner

_DANGER = {"running": 0.5, "cornered": 0.7, "fighting": 0.95}
_PER_POINT = 0.01
_RISKS = tr_later(
    {
        1: "Risk {face}: {name}'s uncharted way holds a trap.",
        2: "Risk {face}: {name}'s uncharted way holds other monsters.",
    }
)
_NO_RISK = tr_later("Risk {face}: {name}'s uncharted way holds no danger.")
_BARGAINS = tr_later(
    {
        "items": ("Drop {items}, take the uncharted way, or turn and fight?", "Drop {items}, or turn and fight?"),
        "choice": (
            "Choose what to drop, take the uncharted way, or turn and fight?",
            "Choose what to drop, or turn and fight?",
        ),
        "nothing": ("Take the uncharted way, or turn and fight?", "Turn and fight?"),
    }
)
"""By what could be dropped: the choices before the uncharted way is taken, and after."""
_LEFT = tr_later(
    (
        (
            "Left in round {round}, where they broke from the fight: {items}.",
            "Left in round {round}, where they broke from the fight: {items} ({name}'s).",
        ),
        (
            "Left in round {round}, down the uncharted way: {items}.",
            "Left in round {round}, down the uncharted way: {items} ({name}'s).",
        ),
    )
)


class SlotsPresenter(Presenter[Slots, SlotsChase, SlotsRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case state.GaveChase(rolls):
                leader, best = max(rolls, key=lambda pair: pair[1].total)
                text = tr(
                    "{name} is the quickest: {roll}. Reach {target} to get away."
                    if len(rolls) > 1
                    else "{name} gives chase: {roll}. Reach {target} to get away.",
                    name=leader.name,
                    roll=arithmetic(best),
                    target=self.rules.target(self.chase),
                )
                notice = banner(Look.RUN, tr_as("banner", "Run"), tr("{pursuer} gives chase", pursuer=self.pursuer))
                yield told("target", text=text, rolls=[roll for _, roll in rolls], banner=notice)
            case state.Fled(runner, roll, target):
                short = target - roll.total
                attempt = tr("{roll}, needing {target}.", roll=rolled(roll), target=target)
                result = tr_later("{name} is cornered, {short} short." if short > 0 else "{name} pulls away.")
                text = f"{attempt} {tr(result, name=runner.name, short=short)}"
                yield told("flee", runner, text, tone="bad" if short > 0 else "good", rolls=[roll])
            case state.Strayed(runner, risk):
                text = tr("{name} plunges down a way that nobody has mapped.", name=runner.name)
                notice = banner(Look.HAZARD, tr("Into the dark"), tr("A way that nobody has mapped"))
                yield told("uncharted", runner, text, banner=notice)
                text = tr(_RISKS.get(risk.total, _NO_RISK), face=risk.total, name=runner.name)
                yield told("risk", runner, text, rolls=[risk], secret=True)
            case state.TurnedToFight(runner):
                text = tr("{name} turns to fight.", name=runner.name)
                yield told("fight", runner, text, tone="dire", banner=banner(Look.GRAB, tr("Turns to fight")))

    def facts(self) -> Json:
        trail = [
            {**item_facts(left.item), "owner": left.owner, "round": left.round, "uncharted": left.uncharted}
            for left in self.chase.left_behind
        ]
        return {"target": self.rules.target(self.chase), "left_behind": trail}

    def runner_facts(self, runner: SlotsRunner) -> Json:
        items = [item_facts(item) for item in runner.items]
        facts = {"slots": runner.slots, "items": items, "dragging": runner.dragging}
        return facts | {"shortfall": self._short(runner)} if runner.status == "cornered" else facts

    def situation(self) -> str:
        if self._all_fighting():
            return tr("Play one round of combat. Then they can try again.")
        target = self.rules.target(self.chase)
        return tr("{pursuer} is on your heels. Reach {target}.", pursuer=self.pursuer, target=target)

    def track(self) -> Track:
        target = self.rules.target(self.chase)
        return {
            "kind": "target",
            "length": min(max(target, 1), 30),
            "goal": tr("Reach {target}", target=target),
            "terrain": self.rules.scenery or "dungeon",
        }

    def row(self, runner: SlotsRunner) -> Standing:
        chase, bearer, friend = self.chase, self.chase.bearer(runner), self.chase.burden(runner)
        standing = tr("Dragged by {name}", name=bearer.name) if bearer else status_name(runner.status)
        length, place = self.track()["length"], 0
        if runner.status == "cornered":
            short = self._short(runner)
            standing, place = f"{tr('{short} short', short=short)} · {status_name('cornered')}", max(0, length - short)
        notes = [
            tr("{bonus} to flee", bonus=signed(self.rules.bonus(chase, runner))),
            tr("dragging {name}", name=friend.name) if friend else "",
        ]
        row: Standing = {
            "standing": standing,
            "note": " · ".join(filter(None, notes)) if runner.in_chase else "",
            "badge": standing,
            "place": length if runner.status == "escaped" else place,
            "meter": {
                "label": tr_as("what is carried", "Load"),
                "value": chase.load(runner),
                "max": runner.slots,
            },
        }
        row["danger"] = _DANGER.get(runner.status, 0)
        if runner.status == "cornered":
            row |= {"prompt": self._bargain(runner), "shortfall": self._short(runner)}
            row["danger"] += _PER_POINT * min(self._short(runner), 20)
        if bearer:
            row["carried_by"] = bearer.id
        return row

    def buttons(self, runner: SlotsRunner, action: str) -> Iterator[Button]:
        match action:
            case "flee":
                face = self.rules.target(self.chase) - self.rules.bonus(self.chase, runner)
                hint = tr("If it falls short, you can bargain.")
                yield button(tr_as("button", "Flee"), action, note=needs(face, self.rules.die), hint=hint)
            case "drop":
                if fewest := self._fewest(runner):
                    label = tr("Drop {items}", items=item_names(fewest))
                    yield button(label, action, note=tr("and escape"), items=[item.id for item in fewest])
                need = self.rules.slots_needed(self.chase, runner) if runner.status == "cornered" else 0
                yield drop_picker(tr("Choose what to drop"), self.chase.gear(runner), tr("Slots freed"), need)
            case "uncharted":
                worth = self.rules.bonus(self.chase, runner, self.rules.uncharted_bonus) - self.rules.bonus(
                    self.chase, runner
                )
                note = self._after(runner, self.rules.uncharted_bonus) or signed(worth)
                hint = tr("A way that you have not mapped. It may not be safe.")
                yield button(tr("Uncharted way"), action, note=note, hint=hint)
            case "drag":
                for friend in self.chase.fallen:
                    note = tr_n("carries {n} slot", "carries {n} slots", sum(item.slots for item in friend.items))
                    yield button(tr("Drag {name}", name=friend.name), action, note=note, target=friend.id)
            case "release":
                friend = self.chase.runner(runner.dragging)
                note = self._after(runner, sum(item.slots for item in friend.items))
                yield button(tr("Leave {name}", name=friend.name), action, note=note)
            case _:
                hint = tr("A round of combat, and then another try.")
                yield button(tr_as("button", "Fight"), action, note=tr("one round"), hint=hint)

    def next_step(self) -> list[Button]:
        if self._all_fighting():
            return [button(tr("Combat played: try again"), "advance")]
        hint = tr("Those who have not rolled flee, and the cornered fight.")
        return [button(tr("Act for the rest"), "advance", hint=hint)]

    def referee_buttons(self) -> list[Button]:
        return self.clever_buttons()

    def records(self) -> list[str]:
        lines = []
        for (owner, round_, astray), group in groupby(
            self.chase.left_behind, lambda at: (at.owner, at.round, at.uncharted)
        ):
            runner, items = self.chase.find(owner), item_names([at.item for at in group], most=600)
            lines.append(tr(_LEFT[astray][bool(runner)], round=round_, items=items, name=runner and runner.name))
        return lines

    def _all_fighting(self) -> bool:
        return all(runner.status == "fighting" for runner in self.chase.active)

    def _short(self, runner: SlotsRunner) -> int:
        return self.rules.shortfall(self.chase, runner)

    def _after(self, runner: SlotsRunner, extra: int) -> str:
        """What so many more slots would do for a cornered runner."""
        if runner.status != "cornered":
            return ""
        short = self.rules.shortfall(self.chase, runner, extra)
        return tr("still {short} short", short=short) if short else tr("and escape")

    def _bargain(self, runner: SlotsRunner) -> str:
        short, slots, fewest = self._short(runner), self.rules.slots_needed(self.chase, runner), self._fewest(runner)
        means = "nothing" if "drop" not in self.rules.actions(self.chase, runner) else "items" if fewest else "choice"
        question = tr(_BARGAINS[means][runner.uncharted], items=item_names(fewest))
        if slots == short:
            return f"{tr('{short} short.', short=short)} {question}"
        gap = tr_n("{short} short, which is {n} slot.", "{short} short, which is {n} slots.", slots, short=short)
        return f"{gap} {question}"

    def _fewest(self, runner: SlotsRunner) -> list[Item]:
        """Return the drop to suggest to a cornered runner, which is empty if there is none."""
        if runner.status != "cornered":
            return []
        return suggested_drop(self.chase.gear(runner), self.rules.slots_needed(self.chase, runner))
