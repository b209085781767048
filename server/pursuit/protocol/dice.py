"""The faces that a command brings."""

from collections.abc import Mapping
from typing import Any

from marshmallow import ValidationError, fields

from pursuit.engine.dice import Faces
from pursuit.engine.errors import quoted
from pursuit.kit.fields import Complaint
from pursuit.language import tr, tr_later


class DiceField(fields.Field[Faces]):
    """Only the shape is checked here. The ruleset knows each die's name and sides."""

    def _deserialize(self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **_: Any) -> Faces:
        if not isinstance(value, dict) or not all(isinstance(faces, list) for faces in value.values()):
            example = '{"run:ada": [14]}'
            raise ValidationError(tr("must give each die a list of faces, as in {example}", example=example))
        for faces in value.values():
            for face in faces:
                if type(face) is not int:
                    sentence = tr_later("{face} is not a whole number. Type the number that the die shows.")
                    fault = Complaint("must be whole numbers, and {face} is not", sentence, face=quoted(face))
                    raise ValidationError(fault)
        return value


def dice_field(**options: Any) -> DiceField:
    shape = {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "integer", "minimum": 1}}}
    return DiceField(metadata=shape, **options)
