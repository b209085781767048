"""A setup, with the presets, decks and hazard tables that it names looked up."""

from dataclasses import dataclass, field
from random import Random

from pursuit.engine.chase import Participant
from pursuit.engine.dice import FAIR, Faces
from pursuit.engine.records import ChaseRecord
from pursuit.engine.rules import AnyRules
from pursuit.engine.stamina import Winded
from pursuit.kit.fields import load
from pursuit.kit.library import library_fields
from pursuit.kit.shapes import Json
from pursuit.kit.spec import RulesetSpec
from pursuit.language import Language, current, in_language
from pursuit.library.shelf import PRESETS, Library, unknown
from pursuit.protocol.participants import participant_from, participant_schema, sides_of
from pursuit.protocol.setups import SetupSchema, with_preset
from pursuit.registry import RULESETS


@dataclass(frozen=True)
class Opening:
    """A setup, with everything that it names looked up."""

    id: str
    rules: AnyRules
    runners: list[Json]
    """The players, whichever side they are on. Their stamina is settled when the chase starts."""
    pursuers: list[Participant]
    dice: Faces
    languages: tuple[str, ...] = field(default_factory=lambda: (current().code,))

    def players(self, winded: Winded) -> list[Participant]:
        """The players, with the stamina that the table remembers where the setup gives none."""
        return [participant_from(self.rules, fields, winded) for fields in self.runners]


def opening_of(setup: object, library: Library, *, chance: Random = FAIR) -> Opening:
    if isinstance(setup, dict) and isinstance(name := setup.get("preset"), str):
        setup = with_preset(setup, library.get(PRESETS, name))
    loaded = load(SetupSchema(), setup, "setup")
    spec = RULESETS[loaded["ruleset"]]
    rules = spec.rules(**looked_up(spec, loaded["options"], library))
    players, others = sides_of(rules.side, loaded["runners"], loaded["pursuers"])
    foes = [participant_from(rules, fields) for fields in others]
    return Opening(chance.randbytes(8).hex(), rules, players, foes, loaded.get("dice", {}))


def looked_up(spec: RulesetSpec, options: Json, library: Library) -> Json:
    """Loaded options, with the thing itself in place of each name from the library. Refuses an unknown name."""
    found = {}
    for option, named in library_fields(spec.options()).items():
        if isinstance(options.get(option), str):
            kind, name = library.meant_by(named, options[option])
            if not library.find(kind, name):
                raise unknown(kind, name, named.offered(library.labels).values())
            found[option] = named.load_entry(kind, library.get(kind, name))
    return options | found


def reopening(record: ChaseRecord, setup: Json) -> Opening:
    """The opening of a chase as it was, whatever has happened in the library since. `record` is from its first step."""
    schema = participant_schema(RULESETS[record.rules.name])()
    with in_language(Language()):  # A stored command has its skills' ids.
        given = [schema.load(fields) for fields in setup[record.rules.side]]
    players, _ = sides_of(record.rules.side, given, given)
    others = [participant_from(record.rules, vars(one)) for one in record.chase.pursuers]
    return Opening(record.id, record.rules, players, others, {}, record.languages)
