"""The arithmetic that sheets and their effects hold as text, such as `max(@abilities.con.mod, 0)`."""

import ast
import math
import operator
import re
from collections.abc import Callable

from pursuit.kit.sheets.documents import as_number

_MAX_CHARACTERS = 200
_VARIABLE = re.compile(r"@([\w.-]*\w)", re.ASCII)
_DICE = re.compile(r"\b(\d{0,3})d(\d{1,3})\b", re.ASCII | re.IGNORECASE)
_ARITHMETIC = re.compile(r"(?:[\d.+\-*/(), ]|\b[a-z]+\()+", re.ASCII)
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
    "clamp": lambda number, least, most: min(max(number, least), most),
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
    "eq": operator.eq,
    "ternary": lambda condition, then, otherwise: then if condition else otherwise,
}


def evaluate(formula: object, variable: Callable[[str], float | None] = lambda _: None) -> float | None:
    """Return the value of a number or a formula, or None if it rolls dice or cannot be worked out.

    `variable` gives the value of each `@name`, or None.
    """
    if not isinstance(formula, str):
        return as_number(formula)
    if len(formula) > _MAX_CHARACTERS:
        return None
    if (plain := as_number(formula)) is not None:
        return plain
    text = _VARIABLE.sub(lambda match: f"({variable(match[1])})", formula).replace("−", "-").strip()
    if not _ARITHMETIC.fullmatch(text):
        return None
    try:
        return as_number(float(_value(ast.parse(text, mode="eval").body)))
    except (SyntaxError, ArithmeticError, LookupError, TypeError, ValueError):
        return None


def replace_dice(formula: str, value: Callable[[int, int], float]) -> str:
    """Return the formula with `value(count, sides)` in place of each roll, such as `3d6`."""
    if len(formula) > _MAX_CHARACTERS:
        return formula
    return _DICE.sub(lambda roll: f"{value(int(roll[1] or 1), int(roll[2])):f}", formula)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError("not arithmetic")
