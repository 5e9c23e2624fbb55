"""Values as people type them: `"4+"`, `'5"'`, `"25 mm"` or `"Bolt-Pistol"` mean what the clean forms mean."""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from simulator.model.errors import IllegalStep, find, unknown

Form = TypeVar("Form")

TomlTable = dict[str, Any]
STRICT_KEYS = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)
FARTHEST = 2000  # inches from the origin
# What is needed, by the first word of pydantic's name for a wrong type.
NEEDED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "list": "a list in square brackets",
    "tuple": "a list in square brackets",
    "dict": "a table of keys",
    "dataclass": "a table of keys",
}


AS_A_TAPE_READS = re.compile(r"\s*(?:(\d+)[\s-]+)?(\d{1,2})[/⁄](2|4|8|16|32)(?!\d)(.*)")  # such as 2 1/2 or 2½


def _in_decimals(text: str) -> str:
    """A length with a tape's fraction in it is rewritten. Any other text is left alone."""
    spelt_out = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅛-⅞])", " ", text[:40], count=1))
    if not (tape := AS_A_TAPE_READS.match(spelt_out)):
        return text
    whole, parts, out_of, unit = tape.groups()
    if int(parts) >= int(out_of):
        return text
    return f"{int(whole or 0) + int(parts) / int(out_of):.6f}{unit.replace('′′', '″')}"


def _number(*units: str) -> BeforeValidator:
    pattern = re.compile(rf"([+-]?(?:\d+(?:[.,]\d+)?|\.\d+))\s*(?:{'|'.join(map(re.escape, units))})?", re.IGNORECASE)

    def read(value: Any) -> Any:
        if not isinstance(value, str):
            return _whole(value)
        text = value.strip().replace("−", "-").replace("–", "-")
        if text == "-":
            return 0
        if '"' in units:
            text = _in_decimals(text)
        if len(text) > 40 or not (found := pattern.fullmatch(text)):
            raise ValueError(f'"{value[:40]}" is not a number')
        if re.search(r"[1-9]\d*,\d{3}$", found[1]):
            raise ValueError(f'the comma in "{value}" could mean two things: use a full stop for decimals')
        return float(found[1].replace(",", "."))

    return BeforeValidator(read)


def one_of(what: str, options: Any, **synonyms: str) -> BeforeValidator:
    """Read any spelling of the words of a `Literal`."""
    known = {**{word: word for word in get_args(options)}, **synonyms}
    return BeforeValidator(lambda value: known[find(what, value, known)] if isinstance(value, str) else value)


def _point(value: Any) -> Any:
    if isinstance(value, str):
        text = value.strip().strip("()[]").strip()
        if ";" not in text and re.search(r"\d,\d", text) and re.search(r"\s", text):
            raise ValueError(f'the commas in "{value[:40]}" could mean two things: use full stops for decimals')
        value = text.split(";") if ";" in text else text.split(",") if "," in text else text.split()
    if not hasattr(value, "__len__") or len(value) not in (2, 3) or isinstance(value, dict | set):
        raise ValueError("a point is two numbers, such as [2, 6], and may have a height as a third")
    return tuple(value)


def words(value: Any) -> Any:
    return [word.strip() for word in re.split("[,;]", value) if word.strip()] if isinstance(value, str) else value


def one_line(text: str) -> str:
    """Without control characters, which would act on a terminal, and with each accent joined to its letter."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", unicodedata.normalize("NFC", text))
    return " ".join(text.split())


def _text(value: Any) -> Any:
    return one_line(value) if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("a number is needed, not true or false")
    return value


def _one_or_more(value: Any) -> Any:
    return [value] if isinstance(value, dict) else value


UNITS = {"": 1.0, '"': 1.0, "″": 1.0, "in": 1.0, "'": 12.0, "′": 12.0, "ft": 12.0, "cm": 1 / 2.54, "mm": 1 / 25.4}
UNITS |= {"feet": 12.0, "foot": 12.0, "m": 100 / 2.54}


def _span(value: Any) -> Any:
    """In inches, from any of the units, or from feet and inches. Anything else is left to be read as inches."""
    number, text = r"(\d{1,4}(?:[.,]\d{1,2})?) ?", " ".join(str(value).lower().split())
    if found := re.fullmatch(rf"{number}(?:'|′|ft|feet|foot) ?{number}(?:\"|″|in|inches)?", text):
        return 12 * float(found[1].replace(",", ".")) + float(found[2].replace(",", "."))
    found = re.fullmatch(rf"{number}({'|'.join(UNITS)})", text)
    return float(found[1].replace(",", ".")) * UNITS[found[2]] if found else value


INCH_MARKS = ('"', "″", "”", "“", "''", "in", "inch", "inches")
Inches = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST), _number(*INCH_MARKS)]
Length = Annotated[float, Field(ge=0, le=FARTHEST), _number(*INCH_MARKS)]
Span = Annotated[Length, BeforeValidator(_span)]  # of a table
Stature = Annotated[float, Field(ge=0.5, le=12), _number(*INCH_MARKS)]
Millimetres = Annotated[float, Field(ge=10, le=200), _number("mm")]
Bearing = Annotated[float, Field(ge=-3600, le=3600), _number("°", "deg", "degrees")]
Count = Annotated[int, Field(ge=0, le=20), _number("+")]
Whole = Annotated[int, Field(ge=-(10**18), le=10**18), BeforeValidator(_whole)]
Modifier = Annotated[int, Field(ge=-10, le=10), _number()]
Place = Annotated[tuple[Inches, Inches, Length], BeforeValidator(lambda value: (*_point(value), 0)[:3])]
# With no third number, the rules find the level.
Spot = Annotated[tuple[Inches, Inches, Length | None], BeforeValidator(lambda value: (*_point(value), None)[:3])]
Shape = Annotated[list[Place], Field(max_length=500)]
Text = Annotated[str, Field(max_length=500), BeforeValidator(_text)]
Name = Annotated[str, Field(min_length=1, max_length=130), BeforeValidator(_text)]
Names = Annotated[tuple[Name, ...], Field(max_length=100), BeforeValidator(words)]
# `[tile]` for `[[tile]]` is an easy slip, and means one of them.
Tables = Annotated[list[dict[str, Any]], BeforeValidator(_one_or_more)]


@lru_cache(maxsize=1024)
def _lower_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def lower_keys(value: Any) -> Any:
    """Keys may be typed in any case, and with hyphens or spaces for underscores."""
    if isinstance(value, (list, tuple)):
        return [lower_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    tidied: dict[str, Any] = {}
    for key, item in value.items():
        name = _lower_key(str(key))
        if name in tidied:
            raise IllegalStep(f"{shown(str(key))} is given twice")
        tidied[name] = lower_keys(item)
    return tidied


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def checked(form: type[Form], values: Any) -> Form:
    """Read values into a dataclass, or say in plain words where and why they do not fit."""
    try:
        return cast(Form, _adapter(form).validate_python(values))
    except ValidationError as error:
        raise IllegalStep(_first_problem(form, error)) from None


def shown(value: Any) -> str:
    """A value much as a board file would write it, cut short."""
    text = json.dumps(value, default=str, ensure_ascii=False, skipkeys=True)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _first_problem(form: Any, error: ValidationError) -> str:
    # A misspelt key also shows as a missing one, and the misspelling is the cause.
    problem = min(error.errors(), key=lambda problem: problem["type"] != "unexpected_keyword_argument")
    where, kind = [part for part in problem["loc"] if isinstance(part, str) and part.isidentifier()], problem["type"]
    if kind == "unexpected_keyword_argument":
        *where, key = map(str, problem["loc"])
        for part in where:
            hint = get_type_hints(form).get(part, form)
            form = next(filter(is_dataclass, (hint, *get_args(hint))), form)  # as in a list, or beside None
        cause = unknown("key", key, [field.name for field in fields(form)])
    elif kind == "missing":
        cause = f'"{where.pop()}" is missing'
    elif kind == "value_error":
        cause = str(problem["ctx"]["error"])
    elif kind in ("too_long", "string_too_long"):
        things = "entries" if kind == "too_long" else "characters"
        cause = f"there are more than {problem['ctx']['max_length']} {things}, which is the limit"
    elif kind == "string_too_short":
        cause = "it is empty"
    elif needed := NEEDED.get(kind.split("_")[0]):
        cause = f"{needed} is needed here, not {shown(problem['input'])}"
    else:
        cause = f"{problem['msg'].replace('Input should', 'it should')}, not {shown(problem['input'])}"
    return ": ".join([*where, cause])
