"""A player's buttons for stunts, and the telling of them, for any ruleset that has them."""

from collections.abc import Iterator

from pursuit.engine.chase import Event
from pursuit.engine.copying import replace
from pursuit.engine.stunts import Asked, Attempted, GaveUp, Helped, Offered, StuntRunner
from pursuit.kit import check_words
from pursuit.kit.banners import Look, banner
from pursuit.kit.shapes import Button, EventData
from pursuit.kit.words import button, listed, packs, told, with_form

ASK = with_form(
    button("I have a better idea", "ask"),
    [{"path": ["text"], "kind": "text", "label": "Your idea", "blank": "I cast Web"}],
    "Tell the referee",
)


def attempt_button(runner: StuntRunner, *, forward: int = 1) -> Button:
    """The button for the runner's offer. `forward` is -1 for a hunter."""
    stunt = runner.offer
    assert stunt
    item, held = stunt.cost(runner), runner.status == "held"
    if held:
        stunt = replace(stunt, failure=replace(stunt.failure, paces=0, win=False))
    if forward < 0:
        stunt = replace(stunt, success=replace(stunt.success, remove=0), failure=replace(stunt.failure, remove=0))
    sentences = [
        check_words.need(stunt, runner, stunt.skill_bonus(runner)),
        check_words.stakes(stunt, win="you get away" if forward > 0 else "you catch your quarry"),
        held and "Success frees you, and failure loses the struggle.",
        item and f"Uses up {item}.",
    ]
    note = " ".join(each for each in sentences if each)
    return button(stunt.name, "attempt", note=note, hint="Your stunt. It takes your turn, and costs no stamina.")


def idea_note(runner: StuntRunner) -> str:
    """What a row says of an idea. Its words are for the referee alone."""
    return "has an idea" if runner.idea and runner.in_chase else ""


def narrate(event: Event, *, forward: int = 1) -> Iterator[EventData]:
    """Tell an event of `engine.stunts`. Any other event gives nothing."""
    match event:
        case Asked(runner, idea):
            yield told("ask", runner, f"{runner.name} has an idea: {check_words.sentence(idea)}", secret=True)
        case Offered(runner, stunt):
            yield told("offer", runner, name=stunt.name)
        case Attempted():
            yield from _attempted(event, forward)
        case Helped():
            yield from _helped(event, forward)
        case GaveUp(pursuers):
            text = f"{packs(pursuers)} {'gives' if len(pursuers) == 1 else 'give'} up the chase."
            yield told("gone", text=text, tone="good", banner=banner(Look.SLIP, "Shaken off", packs(pursuers)))


def _helped(event: Helped, forward: int) -> Iterator[EventData]:
    """One line for them all, and a `pace` event for each."""
    names: dict[int, list[str]] = {}
    for runner, change in event.changes:
        names.setdefault(change * forward, []).append(runner.name)
    text = " ".join(f"{check_words.paces(gained)} for {listed(who)}." for gained, who in names.items())
    yield told("party", text=text, tone=check_words.tone_of(min(names)))
    yield from (told("pace", runner, gap=runner.gap, change=change, hp=runner.hp) for runner, change in event.changes)


def _attempted(event: Attempted, forward: int) -> Iterator[EventData]:
    runner, toll, name = event.runner, event.toll, event.stunt.name
    changes = [check_words.paces(toll.gap * forward)] * bool(toll.gap) + check_words.harm(toll)
    if event.held:
        verdict = f"{runner.name} is free" if event.passed else "The grip holds"
    else:
        verdict = "It works" if event.passed else "It fails"
    detail = f"{verdict}: {listed(changes)}." if changes else f"{verdict}{'!' if event.passed else '.'}"
    sentences = [
        f"{runner.name}: “{check_words.sentence(name)}”",
        event.roll and f"{check_words.result(event.roll)}.",
        detail,
        event.used and f"Used up: {event.used}.",
    ]
    yield told(
        "stunt",
        runner,
        " ".join(each for each in sentences if each),
        tone="good" if event.passed else "bad",
        rolls=[*check_words.rolls_of(event.roll), toll.damage_roll],
        name=name,
        damage=toll.damage,
        banner=banner(Look.STUNT, name, detail),
    )
    yield told("pace", runner, gap=runner.gap, change=toll.gap, hp=runner.hp)
    if toll.stamina:
        yield told("stamina", runner, stamina=runner.stamina, change=toll.stamina, hp=runner.hp)
