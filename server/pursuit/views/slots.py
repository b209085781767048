"""The card of a `slots` chase, and its bargain."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pursuit.protocol import Json
from pursuit.rules.chase import Event, Item
from pursuit.rules.slots.ruleset import RISKS, Slots
from pursuit.rules.slots.state import Dragged, Dropped, Fled, GaveChase, SlotsChase, SlotsRunner, Strayed, TurnedToFight
from pursuit.views.teller import Teller
from pursuit.views.words import arithmetic, button, clever_buttons, count, listed, needs, rolled, signed, told


class SlotsTeller(Teller[Slots, SlotsChase, SlotsRunner]):
    def tell(self, event: Event) -> Iterator[Json]:
        match event:
            case GaveChase(rolls):
                leader, best = max(rolls, key=lambda pair: pair[1].total)
                who = f"{leader.name} is the quickest" if len(rolls) > 1 else f"{leader.name} gives chase"
                text = f"{who}: {arithmetic(best)}. Reach {self.rules.target(self.chase)} to get away."
                yield told("target", text=text, rolls=[roll for _, roll in rolls])
            case Fled(runner, roll, target):
                short = target - roll.total
                result = f"{runner.name} is cornered, {short} short." if short > 0 else f"{runner.name} pulls away."
                text = f"{rolled(roll)}, needing {target}. {result}"
                yield told("flee", runner, text, tone="bad" if short > 0 else "good", rolls=[roll])
            case Dropped(runner, items):
                text = f"{runner.name} lets go of {_names(items)}."
                yield told("drop", runner, text, items=[item.id for item in items])
            case Strayed(runner, risk):
                yield told("uncharted", runner, f"{runner.name} plunges down a way that nobody has mapped.")
                text = f"Risk {risk.total}: {runner.name}'s uncharted way holds {RISKS.get(risk.total, 'no danger')}."
                yield told("risk", runner, text, rolls=[risk], secret=True)
            case Dragged(runner, friend, released):
                text = (
                    f"{runner.name} lets {friend.name} fall."
                    if released
                    else f"{runner.name} drags {friend.name} along."
                )
                yield told("release" if released else "drag", runner, text, tone="bad" if released else None)
            case TurnedToFight(runner):
                yield told("fight", runner, f"{runner.name} turns to fight.", tone="dire")

    def facts(self) -> Json:
        trail = [
            {**_carried(left.item), "owner": left.owner, "round": left.round, "uncharted": left.uncharted}
            for left in self.chase.left_behind
        ]
        return {"target": self.rules.target(self.chase), "left_behind": trail}

    def runner_facts(self, runner: SlotsRunner) -> Json:
        items = [_carried(item) for item in runner.items]
        facts = {"slots": runner.slots, "items": items, "dragging": runner.dragging}
        return facts | {"shortfall": self._short(runner)} if runner.status == "cornered" else facts

    def situation(self) -> str:
        if self._all_fighting():
            return "Play one round of combat. Then they can try again."
        return f"{self.pursuer} is on your heels. Reach {self.rules.target(self.chase)}."

    def track(self) -> Json:
        target = self.rules.target(self.chase)
        return {"kind": "target", "length": min(max(target, 1), 30), "goal": f"Reach {target}"}

    def row(self, runner: SlotsRunner) -> Json:
        chase, bearer, friend = self.chase, self.chase.bearer(runner), self.chase.burden(runner)
        standing = f"Dragged by {bearer.name}" if bearer else runner.status.capitalize()
        length, place, extras = self.track()["length"], 0, {}
        if runner.status == "cornered":
            standing, place = f"{self._short(runner)} short · Cornered", max(0, length - self._short(runner))
            extras = {"prompt": self._bargain(runner)}
        notes = [f"{signed(self.rules.bonus(chase, runner))} to flee", f"dragging {friend.name}" if friend else ""]
        return {
            "standing": standing,
            "note": " · ".join(filter(None, notes)) if runner.in_chase else "",
            "badge": standing,
            "place": length if runner.status == "escaped" else place,
            "meter": {
                "label": "Load",
                "value": sum(item.slots for _, item in chase.carried(runner)),
                "max": runner.slots,
            },
            **extras,
        }

    def buttons(self, runner: SlotsRunner, action: str) -> Iterator[Json]:
        match action:
            case "flee":
                face = self.rules.target(self.chase) - self.rules.bonus(self.chase, runner)
                yield button(
                    "Flee", action, note=needs(face, self.rules.die), hint="If it falls short, you can bargain."
                )
            case "drop":
                if fewest := self._fewest(runner):
                    yield button(
                        f"Drop {_names(fewest)}", action, note="and escape", items=[item.id for item in fewest]
                    )
                yield self._picker(runner)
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

    def next_step(self) -> list[Json]:
        if self._all_fighting():
            return [button("Combat played: try again", "advance")]
        return [button("Act for the rest", "advance", hint="Those who have not rolled flee, and the cornered fight.")]

    def referee_buttons(self) -> list[Json]:
        return clever_buttons(self.chase.left)

    def records(self) -> list[str]:
        lines = []
        for (owner, round_, astray), group in groupby(
            self.chase.left_behind, lambda at: (at.owner, at.round, at.uncharted)
        ):
            runner = self.chase.find(owner)
            where = "down the uncharted way" if astray else "where they broke from the fight"
            whose = f" ({runner.name}'s)" if runner else ""
            lines.append(f"Left in round {round_}, {where}: {_names([at.item for at in group], most=600)}{whose}.")
        return lines

    def _all_fighting(self) -> bool:
        return all(runner.status == "fighting" for runner in self.chase.left)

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
        ways = [f"drop {_names(fewest)}"] * bool(fewest) + ["take the uncharted way"] * (not runner.uncharted)
        question = ", ".join([*ways, "or turn and fight" if ways else "turn and fight"])
        gap = f"{short} short" if slots == short else f"{short} short, which is {count(slots, 'slot')}"
        return f"{gap}. {question[0].upper()}{question[1:]}?"

    def _fewest(self, runner: SlotsRunner) -> list[Item]:
        """The fewest items that free a cornered runner: the largest, then the smallest that finishes the job."""
        if runner.status != "cornered":
            return []
        need = self.rules.slots_needed(self.chase, runner)
        spare, chosen = sorted((item for _, item in self.chase.carried(runner)), key=lambda item: item.slots), []
        while spare and spare[-1].slots < need:
            chosen.append(spare.pop())
            need -= chosen[-1].slots
        return [*chosen, next(item for item in spare if item.slots >= need)] if spare else []

    def _picker(self, runner: SlotsRunner) -> Json:
        choices = [
            {
                "value": item.id,
                "label": item.name if owner is runner else f"{item.name} ({owner.name}'s)",
                "weight": item.slots,
            }
            for owner, item in self.chase.carried(runner)
        ]
        picker: Json = {"path": ["items"], "kind": "many", "label": "Slots freed", "choices": choices}
        if runner.status == "cornered":
            picker["need"] = self.rules.slots_needed(self.chase, runner)
        return button("Choose what to drop", "drop") | {"inputs": [picker], "submit": "Drop these"}


def _names(items: Sequence[Item], most: int = 4) -> str:
    if len(items) <= most:
        return listed([item.name for item in items])
    return listed([*(item.name for item in items[: most - 1]), f"{len(items) - most + 1} more things"])


def _carried(item: Item) -> Json:
    return {"id": item.id, "name": item.name, "slots": item.slots}
