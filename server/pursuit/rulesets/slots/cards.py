"""The card of a `slots` chase, and its bargain."""

from collections.abc import Iterator
from itertools import groupby

from pursuit.kit import Button, Event, EventData, Item, Json, Look, Presenter, Standing, Track, banner, button, told
from pursuit.kit.gear import drop_picker, item_facts, item_names, suggested_drop
from pursuit.kit.words import arithmetic, count, needs, rolled, signed
from pursuit.rulesets.slots import state
from pursuit.rulesets.slots.rules import RISKS, Slots
from pursuit.rulesets.slots.state import SlotsChase, SlotsRunner

_DANGER = {"running": 0.5, "cornered": 0.7, "fighting": 0.95}
_PER_POINT = 0.01


class SlotsPresenter(Presenter[Slots, SlotsChase, SlotsRunner]):
    def narrate(self, event: Event) -> Iterator[EventData]:
        match event:
            case state.GaveChase(rolls):
                leader, best = max(rolls, key=lambda pair: pair[1].total)
                who = f"{leader.name} is the quickest" if len(rolls) > 1 else f"{leader.name} gives chase"
                text = f"{who}: {arithmetic(best)}. Reach {self.rules.target(self.chase)} to get away."
                yield told(
                    "target",
                    text=text,
                    rolls=[roll for _, roll in rolls],
                    banner=banner(Look.RUN, "Run", f"{self.pursuer} gives chase"),
                )
            case state.Fled(runner, roll, target):
                short = target - roll.total
                result = f"{runner.name} is cornered, {short} short." if short > 0 else f"{runner.name} pulls away."
                text = f"{rolled(roll)}, needing {target}. {result}"
                yield told("flee", runner, text, tone="bad" if short > 0 else "good", rolls=[roll])
            case state.Strayed(runner, risk):
                yield told(
                    "uncharted",
                    runner,
                    f"{runner.name} plunges down a way that nobody has mapped.",
                    banner=banner(Look.HAZARD, "Into the dark", "A way that nobody has mapped"),
                )
                text = f"Risk {risk.total}: {runner.name}'s uncharted way holds {RISKS.get(risk.total, 'no danger')}."
                yield told("risk", runner, text, rolls=[risk], secret=True)
            case state.TurnedToFight(runner):
                yield told(
                    "fight",
                    runner,
                    f"{runner.name} turns to fight.",
                    tone="dire",
                    banner=banner(Look.GRAB, "Turns to fight"),
                )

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
            return "Play one round of combat. Then they can try again."
        return f"{self.pursuer} is on your heels. Reach {self.rules.target(self.chase)}."

    def track(self) -> Track:
        target = self.rules.target(self.chase)
        return {
            "kind": "target",
            "length": min(max(target, 1), 30),
            "goal": f"Reach {target}",
            "terrain": self.rules.scenery or "dungeon",
        }

    def row(self, runner: SlotsRunner) -> Standing:
        chase, bearer, friend = self.chase, self.chase.bearer(runner), self.chase.burden(runner)
        standing = f"Dragged by {bearer.name}" if bearer else runner.status.capitalize()
        length, place = self.track()["length"], 0
        if runner.status == "cornered":
            standing, place = f"{self._short(runner)} short · Cornered", max(0, length - self._short(runner))
        notes = [f"{signed(self.rules.bonus(chase, runner))} to flee", f"dragging {friend.name}" if friend else ""]
        row: Standing = {
            "standing": standing,
            "note": " · ".join(filter(None, notes)) if runner.in_chase else "",
            "badge": standing,
            "place": length if runner.status == "escaped" else place,
            "meter": {
                "label": "Load",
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
                yield button(
                    "Flee", action, note=needs(face, self.rules.die), hint="If it falls short, you can bargain."
                )
            case "drop":
                if fewest := self._fewest(runner):
                    yield button(
                        f"Drop {item_names(fewest)}", action, note="and escape", items=[item.id for item in fewest]
                    )
                need = self.rules.slots_needed(self.chase, runner) if runner.status == "cornered" else 0
                yield drop_picker("Choose what to drop", self.chase.gear(runner), "Slots freed", need)
            case "uncharted":
                worth = self.rules.bonus(self.chase, runner, self.rules.uncharted_bonus) - self.rules.bonus(
                    self.chase, runner
                )
                note = self._after(runner, self.rules.uncharted_bonus) or signed(worth)
                yield button(
                    "Uncharted way", action, note=note, hint="A way that you have not mapped. It may not be safe."
                )
            case "drag":
                for friend in self.chase.fallen:
                    weight = count(sum(item.slots for item in friend.items), "slot")
                    yield button(f"Drag {friend.name}", action, note=f"carries {weight}", target=friend.id)
            case "release":
                friend = self.chase.runner(runner.dragging)
                note = self._after(runner, sum(item.slots for item in friend.items))
                yield button(f"Leave {friend.name}", action, note=note)
            case _:
                yield button("Fight", action, note="one round", hint="A round of combat, and then another try.")

    def next_step(self) -> list[Button]:
        if self._all_fighting():
            return [button("Combat played: try again", "advance")]
        return [button("Act for the rest", "advance", hint="Those who have not rolled flee, and the cornered fight.")]

    def referee_buttons(self) -> list[Button]:
        return self.clever_buttons()

    def records(self) -> list[str]:
        lines = []
        for (owner, round_, astray), group in groupby(
            self.chase.left_behind, lambda at: (at.owner, at.round, at.uncharted)
        ):
            runner = self.chase.find(owner)
            where = "down the uncharted way" if astray else "where they broke from the fight"
            whose = f" ({runner.name}'s)" if runner else ""
            lines.append(f"Left in round {round_}, {where}: {item_names([at.item for at in group], most=600)}{whose}.")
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
        return f"still {short} short" if short else "and escape"

    def _bargain(self, runner: SlotsRunner) -> str:
        short, slots, fewest = self._short(runner), self.rules.slots_needed(self.chase, runner), self._fewest(runner)
        drop = f"drop {item_names(fewest)}" if fewest else "choose what to drop"
        ways = [drop] * ("drop" in self.rules.actions(self.chase, runner))
        ways += ["take the uncharted way"] * (not runner.uncharted)
        question = ", ".join([*ways, "or turn and fight" if ways else "turn and fight"])
        gap = f"{short} short" if slots == short else f"{short} short, which is {count(slots, 'slot')}"
        return f"{gap}. {question[0].upper()}{question[1:]}?"

    def _fewest(self, runner: SlotsRunner) -> list[Item]:
        """Return the drop to suggest to a cornered runner, which is empty if there is none."""
        if runner.status != "cornered":
            return []
        return suggested_drop(self.chase.gear(runner), self.rules.slots_needed(self.chase, runner))
