"""Fields whose complaints a referee can act on, and `load`, which turns them into one refusal."""

import json
import re
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any, ClassVar, Self

import marshmallow
from marshmallow import ValidationError, fields, post_load, validate

from pursuit.engine.errors import Code, Refusal, quoted
from pursuit.language import tr, tr_as, tr_later
from pursuit.language.skills import skill_id, skill_name

MAX_CHARACTERS = 200
MAX_SKILLS = 100
MAX_MESSAGE_BYTES = 1_000_000
MAX_FILE_BYTES = 5_000_000

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MISSING: dict[str, Any] = tr_later({"required": "is missing", "null": "cannot be null"})


class Complaint(str):
    """A problem, to follow a label, which `load` translates and fills in with `values` for whoever is refused.

    If it reads badly after a label, `sentence` is what a person is given in its place.
    """

    sentence: str
    values: dict[str, object]

    def __new__(cls, problem: str, sentence: str = "", **values: object) -> Self:
        made = super().__new__(cls, problem)
        made.sentence, made.values = sentence, values
        return made

    def format(self, *_: object, **__: object) -> Self:
        """marshmallow formats a field's messages, which would leave a plain string."""
        return self


class _PastLimit(Complaint):
    """One that `load` reports as `over_limit`. marshmallow carries messages, and not their exceptions."""


class _LabelledKey(str):
    """The name of a field at fault, with the words beside its box."""

    label: str


NO_CHANGE = Complaint("names nothing to change", "Nothing has been changed yet. Change a box first.")


def past_limit(most: int, problem: str = tr_later("is past the limit of {most:,}")) -> ValidationError:
    """The error for a list, a text or a file that is too large."""
    return ValidationError(_PastLimit(problem, most=most))


class Schema(marshmallow.Schema):
    error_messages: ClassVar[dict[str, str]] = {  # type: ignore[misc]
        "unknown": tr_later("is not a known field; check its spelling, or leave it out"),
        "type": tr_later("must be a JSON object"),
    }

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """Label the faults here, since only this schema knows its fields once it is nested in another."""
        if isinstance(error.messages, dict):
            error.messages = {self._labelled(key): faults for key, faults in error.messages.items()}

    def _labelled(self, key: Any) -> Any:
        if key in self.fields and (label := self.fields[key].metadata.get("title")):
            key = _LabelledKey(key)
            key.label = label
        return key


class Record(Schema):
    """A schema that loads into an object, by passing its fields to `builds`."""

    builds: ClassVar[Callable[..., object]]

    def build(self, data: dict[str, Any]) -> object:
        return type(self).builds(**data)

    @post_load
    def _build(self, data: dict[str, Any], **_: Any) -> object:
        return self.build(data)


def _errors(invalid: str) -> dict[str, Any]:
    return _MISSING | {"invalid": invalid}


def text(most: int = MAX_CHARACTERS, *, blank: bool = False, **options: Any) -> fields.String:
    def printable(value: str) -> None:
        if len(value) > most:
            raise past_limit(most, tr_later("is past the limit of {most:,} characters"))
        if _UNPRINTABLE.search(value):
            raise ValidationError(tr("holds a character that cannot be shown; retype it"))
        if not blank and not value.strip():
            raise ValidationError(tr("cannot be blank"))

    # `Length` is here for the JSON Schema.
    checks: list[Any] = [printable, validate.Length(max=most), *options.pop("validate", ())]
    return fields.String(validate=checks, error_messages=_errors(Complaint("must be text")), **options)


def whole(least: int, most: int, **options: Any) -> fields.Integer:
    rule = Complaint("must be a whole number from {least:,} to {most:,}", least=least, most=most)
    return fields.Integer(
        strict=True, validate=validate.Range(least, most, error=rule), error_messages=_errors(rule), **options
    )


def flag(**options: Any) -> fields.Boolean:
    errors = _errors(Complaint("must be true or false"))
    return fields.Boolean(truthy={True}, falsy={False}, error_messages=errors, **options)


def _one_of(values: Collection[object]) -> Complaint:
    return Complaint("must be one of: {values}", values=", ".join(map(str, values)))


def choice(values: Collection[str], labels: Collection[str] = (), **options: Any) -> fields.String:
    rule = _one_of(values)
    return fields.String(validate=validate.OneOf(values, labels, error=rule), error_messages=_errors(rule), **options)


def pick(labels: Mapping[Any, str], **options: Any) -> fields.Field[Any]:
    """A choice among texts, or among whole numbers, with words for a form to show."""
    if all(isinstance(value, str) for value in labels):
        return choice(labels, labels.values(), **options)
    rule = _one_of(labels)
    among = validate.OneOf(labels, labels.values(), error=rule)
    return fields.Integer(strict=True, validate=among, error_messages=_errors(rule), **options)


def nested(schema: type[Schema], **options: Any) -> fields.Nested:
    return fields.Nested(schema, error_messages=_MISSING | options.pop("error_messages", {}), **options)


class BoundedList(fields.List[Any]):
    """A list that is measured first, and read only as far as its first fault, so that a bad one is refused at once.

    `too_few` is the sentence for one that is missing, or shorter than `least`.
    """

    def __init__(
        self, inner: fields.Field[Any], most: int, *, least: int = 0, too_few: str = "", **options: Any
    ) -> None:
        self.most = most
        length = validate.Length(least, most, error=Complaint("needs at least {least}", too_few, least=least))
        errors = _errors(Complaint("must be a list")) | {"required": Complaint("is missing", too_few)}
        super().__init__(inner, validate=length, error_messages=errors, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise self.make_error("invalid")
        if len(value) > self.most:
            raise past_limit(self.most)
        loaded: list[Any] = []
        try:
            for each in value:
                loaded.append(self.inner.deserialize(each, **kwargs))
        except ValidationError as error:
            raise ValidationError({len(loaded): error.messages}) from error
        return loaded


class _Many(BoundedList):
    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any) -> Any:
        return tuple(super()._deserialize(value, attr, data, **kwargs))


def many(each: type[Schema] | fields.Field[Any], most: int, *, distinct: bool = False, **options: Any) -> BoundedList:
    """A list, which is loaded as a tuple. With `distinct`, its entries have a `name`, and no two the same `id`."""
    field = _Many(nested(each) if isinstance(each, type) else each, most, **options)
    if distinct:
        field.validators.append(_distinct_ids)
    return field


def _distinct_ids(things: Collection[Any]) -> None:
    for shared, times in Counter(thing.id for thing in things).most_common(1):
        if times > 1:
            first, second, *_ = (quoted(thing.name) for thing in things if thing.id == shared)
            problem = tr_later("has {first} and {second} with the same id, {id}; change one")
            raise ValidationError(tr(problem, first=first, second=second, id=quoted(shared)))


class Bonuses(fields.Field[dict[str, int]]):
    """Whole numbers by name, such as skills. Each name is kept as `skill_id` gives it."""

    def __init__(self, least: int, most: int, *, metadata: Mapping[str, Any]) -> None:
        shape = {"type": "object", "additionalProperties": {"type": "integer", "minimum": least, "maximum": most}}
        super().__init__(error_messages=_MISSING, metadata={**shape, **metadata})
        self._name, self._bonus = text(), whole(least, most)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> dict[str, int]:
        if not isinstance(value, dict):
            example = tr("acrobatics +2, stealth −1") if isinstance(value, str) else '{"acrobatics": 2}'
            raise ValidationError(tr("must give each skill a bonus, as in {example}", example=example))
        if len(value) > MAX_SKILLS:
            raise past_limit(MAX_SKILLS, tr_later("is past the limit of {most:,} skills"))
        skills: dict[str, Any] = {}
        for name, given in value.items():
            skill, bonus = skill_id(str(self._name.deserialize(name))), self._bonus.deserialize(given)
            if skills.setdefault(skill, bonus) != bonus:
                raise ValidationError(tr("gives {skill} two bonuses; keep one", skill=skill_name(skill)))
        return skills


class Deferred(fields.Raw):
    """Kept as it came, to be loaded with `schema` once whatever it refers to has been looked up."""

    def __init__(self, schema: type[Schema], **options: Any) -> None:
        super().__init__(error_messages=_MISSING, **options)
        self.schema = schema


class Base64(fields.Field[bytes]):
    """A file's bytes, inside JSON."""

    def __init__(self, **options: Any) -> None:
        super().__init__(error_messages=_MISSING, metadata={"type": "string", "format": "byte"}, **options)

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> bytes:
        try:
            return b64decode(value, validate=True)
        except (TypeError, ValueError) as error:
            raise ValidationError(tr("must be the file's bytes, in base64")) from error


def labelled(label: str, hint: str = "", *, blank: str = "") -> dict[str, str]:
    """A field's words, for forms, which translate them, and for the JSON Schema. `blank` is for an empty box."""
    return {name: words for name, words in {"title": label, "description": hint, "blank": blank}.items() if words}


def parse_json(content: bytes) -> Any:
    """A user's file. The standard library knows the encodings in which editors save."""
    try:
        return json.loads(content, parse_float=_number)
    except (ValueError, RecursionError) as error:
        raise Refusal(Code.INVALID, tr("This file is not valid JSON: {error}.", error=error)) from error


def _number(digits: str) -> float:
    """Spreadsheets and their converters write 4 as 4.0."""
    return int(number) if (number := float(digits)).is_integer() else number


def file_format(newest: int, **options: Any) -> fields.Integer:
    """The version of a file that Pursuit writes."""
    rule = Complaint("must be from 1 to {newest}. A file from a newer Pursuit needs that Pursuit", newest=newest)
    return fields.Integer(
        strict=True, validate=validate.Range(1, newest, error=rule), error_messages=_errors(rule), **options
    )


def load(schema: marshmallow.Schema, data: object, what: str) -> Any:
    """Load `data`, or refuse its first fault: by its label if a form shows it, or else by its path in `what`."""
    try:
        return schema.load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        steps, fault = _first_fault(error.messages, data)
    fault = fault if isinstance(fault, Complaint) else Complaint(fault)
    problem, what = tr(str(fault), **fault.values), tr_as("thing", what)
    if path := " > ".join(_step(key, value) for key, value in steps):
        by_path = tr("In the {thing}, {path} {problem}.", thing=what, path=path, problem=problem)
    else:
        by_path = tr("The {thing} {problem}.", thing=what, problem=problem)
    keys = [key if isinstance(key, int) else _step(key, None) for key, _ in steps]
    code = Code.OVER_LIMIT if isinstance(fault, _PastLimit) else Code.INVALID
    message = tr(fault.sentence, **fault.values) or _by_label(steps, problem) or by_path
    raise Refusal(code, message, {"path": keys, "problem": problem}, for_author=by_path)


def _first_fault(messages: Any, data: Any) -> tuple[list[tuple[str | int, Any]], str]:
    """Return the keys that lead to the first fault, each with the value that it holds, and the problem."""
    steps: list[tuple[str | int, Any]] = []
    while isinstance(messages, dict):
        key, messages = next(iter(messages.items()))
        if key != marshmallow.exceptions.SCHEMA:
            data = data[key] if isinstance(data, list) and isinstance(key, int) else _held(data, key)
            steps.append((key, data))
    return steps, messages[0]


def _held(data: object, key: str) -> Any:
    return data.get(key) if isinstance(data, dict) else None


def _step(key: str | int, value: object) -> str:
    if isinstance(key, int):
        place = tr("number {n}", n=key + 1)
        return f"{place} ({quoted(name)})" if (name := _held(value, "name")) else place
    return str(key) if re.fullmatch(r"\w{1,40}", key) else quoted(key)


def _by_label(steps: list[tuple[str | int, Any]], problem: str) -> str:
    """As in `Ada, Rope: Slots must be a whole number`. It is empty for a value that no form shows."""
    # An entry of a list of words has no box of its own.
    steps = [(key, value) for key, value in steps if isinstance(key, str) or isinstance(value, dict)]
    rows = [_row_name(key, value) for key, value in steps if isinstance(key, int)]
    last = steps[-1][0] if steps else None
    subject = rows.pop() if isinstance(last, int) else tr(last.label) if isinstance(last, _LabelledKey) else ""
    sentence = subject and tr("{label} {problem}.", label=subject, problem=problem)
    return tr("{rows}: {sentence}", rows=", ".join(rows), sentence=sentence) if rows and sentence else sentence


def _row_name(index: int, row: Any) -> str:
    name = row.get("name")
    fit = isinstance(name, str) and name.strip() and len(name) <= MAX_CHARACTERS and not _UNPRINTABLE.search(name)
    return name if fit else tr("Row {n}", n=index + 1)
