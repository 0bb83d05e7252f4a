"""Records as bytes. Each has a format version, and a newer one is never mistaken for a broken one."""

from functools import cache
from typing import Any, TypeVar, cast

import msgspec

from yearline_models.errors import InputError, NewerFormatError
from yearline_streams.records import SCHEMA

Part = TypeVar("Part")

encode = msgspec.json.Encoder().encode


class _Versioned(msgspec.Struct):
    schema: int = SCHEMA


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def decode(data: bytes, kind: Any) -> Any:
    """Read `data` as `kind`, a record type or a union of them."""
    try:
        record = _decoder(kind).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        _refuse_newer(_schema_of(data))
        raise InputError(f"not a record that belongs here: {error}") from error
    _refuse_newer(record.schema)
    return record


def decode_part(part: msgspec.Raw, kind: type[Part]) -> Part:
    """Read a field that its record left encoded."""
    try:
        decoded: Part = _decoder(cast(Any, kind)).decode(part)
    except msgspec.DecodeError as error:
        raise InputError(f"the record's {kind.__name__} is malformed: {error}") from error
    return decoded


def _schema_of(data: bytes) -> int:
    try:
        return int(_decoder(_Versioned).decode(data).schema)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return SCHEMA


def _refuse_newer(schema: int) -> None:
    if schema > SCHEMA:
        raise NewerFormatError(
            f"the record has format version {schema} and this release reads up to {SCHEMA}: upgrade Yearline"
        )
