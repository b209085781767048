"""A table at one moment, and its view for each audience."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pursuit.engine.records import TableState
from pursuit.kit.shapes import EventData, Json
from pursuit.language import Language, in_language, tr
from pursuit.protocol.settings import DEFAULT_SETTINGS, language_of
from pursuit.protocol.view import Answer, Card, View
from pursuit.views.audience import Audience, visible
from pursuit.views.cards import (
    add_dice_boxes,
    add_odds,
    cards,
    chase_facts,
    closed_card,
    keep_boosts_for_the_referee,
    with_secrets,
)
from pursuit.views.desk import desk, missing_ruleset
from pursuit.views.overlay import overlay_view
from pursuit.views.scene import scene_of


@dataclass(frozen=True)
class Snapshot:
    """A table just after one command."""

    seq: int
    state: TableState
    story: Sequence[EventData]
    """The events of this round and the last, secret ones included."""
    undoes: Json | None = None
    """The last command that still stands."""
    settings: Json = field(default_factory=DEFAULT_SETTINGS.copy)
    warning: tuple[str, ...] = ()
    """For the referee, and not yet translated: something is wrong with the service's data."""
    missing_ruleset: str | None = None
    """The latest chase's ruleset, if that is not installed. The state then has no chase."""
    odds: Json = field(default_factory=dict)
    """By runner id: `{"escape": chance, "actions": {action: chance}}`, worked out from what players know."""
    ending_on_air: bool = False
    """The latest chase is over, and an overlay still shows it."""

    @property
    def language(self) -> Language:
        return language_of(self.settings)

    def answer(self, audience: Audience, events: Sequence[EventData] = ()) -> Answer:
        if audience is Audience.PUBLIC:
            return {"seq": self.seq, "events": visible(events, audience), "view": self._view(Audience.PUBLIC)}
        answer: Answer = {"seq": self.seq, "events": events, "view": self._view(Audience.REFEREE)}
        if audience is Audience.LEAD:
            answer["public"] = self.answer(Audience.PUBLIC, events)
        return answer

    def all_cards(self, story: Iterable[EventData]) -> list[Card]:
        """Return the view's public cards, after one for each earlier round that opens in `story`."""
        record, by_round = self.state.record, dict[int, list[EventData]]()
        for event in visible(story, Audience.PUBLIC):
            if event["type"] == "round":
                by_round.setdefault(event["round"], [])
            # A rest after the chase belongs to no round.
            if event.get("round") in by_round:
                by_round[event["round"]].append(event)
        with in_language(self.language):
            older = [
                closed_card(record, *each) for each in by_round.items() if record and each[0] < record.chase.round - 1
            ]
        return [*older, *self._view(Audience.PUBLIC)["cards"]]

    def forget_views(self) -> None:
        """Free the views, which are otherwise kept from their first use."""
        self._views.clear()

    @cached_property
    def _views(self) -> dict[Audience, View]:
        """Were each view a `cached_property`, Python 3.11 would make every table wait while one built its own."""
        return {}

    def _view(self, audience: Audience) -> View:
        if (view := self._views.get(audience)) is None:
            with in_language(self.language):
                view = self._build_public() if audience is Audience.PUBLIC else self._build_referee()
            self._views[audience] = view
        return view

    def _build_public(self) -> View:
        overlay = overlay_view(self.settings, live=self.state.running is not None, ending=self.ending_on_air)
        empty: View = {"language": self.language.code, "chase": None, "cards": [], "overlay": overlay}
        if not (record := self.state.record):
            return {**empty, "notice": missing_ruleset(self.missing_ruleset)} if self.missing_ruleset else empty
        facts = chase_facts(record)
        shown = cards(record, facts, visible(self.story, Audience.PUBLIC), self.seq)
        shown[-1]["scene"] = scene_of(shown[-1], self.settings)
        if not self.settings["player_boosts"]:
            keep_boosts_for_the_referee(shown[-1])
        if self.settings["typed_dice"]:
            add_dice_boxes(shown[-1], record)
        if self.odds and self.settings["show_odds"]:
            add_odds(shown[-1], self.odds)
        return {**empty, "chase": facts, "cards": shown}

    def _build_referee(self) -> View:
        shown = desk(self.state, self.story, self.seq, self.undoes, self.settings)
        view: View = {**self._view(Audience.PUBLIC), "desk": shown}
        shown["notes"] = [*filter(None, [" ".join(map(tr, self.warning)), view.get("notice")]), *shown["notes"]]
        if self.state.record and view["chase"]:
            view["chase"] = with_secrets(view["chase"], self.state.record)
        return view
