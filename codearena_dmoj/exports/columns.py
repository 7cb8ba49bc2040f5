"""Kinds of column. Each says how Parquet stores it, and what a value must be to enter the database."""

import datetime
import json
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import pyarrow
from django.db import models
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, create_model

from codearena_dmoj.common.storable import storable_json, storable_text
from codearena_dmoj.errors import TooLarge

Record = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    arrow: pyarrow.DataType
    python: Any  # an annotation, for pydantic


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    is_required: bool = False
    field: str = ""  # of the model, if the column is a plain copy of one
    is_json: bool = False  # free-form JSON, which travels as text so that the column has one type

    def of(self, instance: models.Model) -> Any:
        value = getattr(instance, self.field)
        return json.dumps(value) if self.is_json else value

    def stored(self, value: Any) -> Any:
        return storable_json(json.loads(value)) if self.is_json else value


def text(max_length: int | None = None) -> Kind:
    """Too long a value is cut: SQLite enforces no lengths, so an export may meet one."""
    return Kind(pyarrow.string(), Annotated[str, AfterValidator(lambda it: storable_text(it)[:max_length])])


def json_text(outermost: type) -> Kind:
    return Kind(pyarrow.string(), Annotated[str, AfterValidator(partial(_checked_json, outermost))])


def _checked_json(outermost: type, value: str) -> str:
    try:
        parsed = storable_json(json.loads(value))
    except (RecursionError, TooLarge):
        raise ValueError("its JSON is nested too deeply") from None
    if not isinstance(parsed, outermost):
        raise ValueError(f"it must hold a JSON {'object' if outermost is dict else 'list'}")
    return value


def _in_utc(moment: datetime.datetime) -> datetime.datetime:
    try:
        return moment.astimezone(datetime.timezone.utc)
    except OverflowError:
        raise ValueError("the date is out of range") from None


TEXT = text()
EXACT_TEXT = Kind(pyarrow.string(), str)  # it goes into a bundle, where any character may
FLAG = Kind(pyarrow.bool_(), bool)
COUNT = Kind(pyarrow.int64(), Annotated[int, Field(ge=0, lt=2**31)])
ID = Kind(pyarrow.int64(), Annotated[int, Field(ge=0, lt=2**63)])
NUMBER = Kind(pyarrow.float64(), float)
DATE = Kind(pyarrow.date32(), datetime.date)
MOMENT = Kind(pyarrow.timestamp("us", "UTC"), Annotated[AwareDatetime, AfterValidator(_in_utc)])

_OF_FIELD_TYPE = {
    "BooleanField": FLAG,
    "DateField": DATE,
    "DateTimeField": MOMENT,
    "FloatField": NUMBER,
    "PositiveIntegerField": COUNT,
    "PositiveSmallIntegerField": COUNT,
    "TextField": TEXT,
}


def list_of(item: Kind) -> Kind:
    return Kind(pyarrow.list_(item.arrow), list[item.python])  # type: ignore[name-defined]


def struct(*columns: Column) -> Kind:
    fields: dict[str, Any] = {
        column.name: (column.kind.python, ...) if column.is_required else (column.kind.python | None, None)
        for column in columns
    }
    shape: type[BaseModel] = create_model(
        "Record", __config__=ConfigDict(extra="forbid", allow_inf_nan=False), **fields
    )
    return Kind(pyarrow.struct([(column.name, column.kind.arrow) for column in columns]), shape)


def copied(
    model: type[models.Model], names: str, prefix: str = "", is_required: bool = False
) -> list[Column]:
    """A column for each of these fields, of the field's own type."""
    columns = []
    for name in names.split():
        field: Any = model._meta.get_field(name)
        field_type = field.get_internal_type()
        if is_json := field_type == "JSONField":
            kind = json_text(type(field.get_default()))
        else:
            kind = text(field.max_length) if field_type == "CharField" else _OF_FIELD_TYPE[field_type]
        columns.append(Column(prefix + name, kind, is_required, name, is_json))
    return columns


def record_of(instance: models.Model, columns: list[Column]) -> Record:
    return {column.name: column.of(instance) for column in columns}


def fields_in(record: Record, columns: list[Column]) -> dict[str, Any]:
    """For a model's constructor. What is withheld, or newer than the export, keeps its default."""
    return {column.field: column.stored(record[column.name]) for column in columns if column.name in record}
