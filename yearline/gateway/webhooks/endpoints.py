"""The operator's file of endpoints, which is the only way to add one."""

import base64
import os
import re
from pathlib import Path
from typing import Annotated

import httpx
import msgspec
from msgspec import Meta, Struct

from yearline_models.errors import InputError

SHORTEST_KEY_BYTES = 24


class Endpoint(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[\w.-]{1,64}$")]
    url: str
    secret: str = ""  # several, apart by spaces, while a key is being rotated
    secret_env: str | None = None
    articles: frozenset[Annotated[str, Meta(pattern=r"^[^\s:]+:\d+$")]] | None = None  # None is all
    allow_internal: bool = False

    def __repr__(self) -> str:
        return f"Endpoint({self.name})"  # the address may be a secret too

    @property
    def secrets(self) -> list[str]:
        return (os.environ.get(self.secret_env, "") if self.secret_env else self.secret).split()


class _File(Struct, forbid_unknown_fields=True):
    endpoint: list[Endpoint] = []


def read_endpoints(path: Path) -> list[Endpoint]:
    try:
        endpoints = msgspec.toml.decode(path.read_bytes(), type=_File).endpoint
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}; give --webhooks a TOML file") from error
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {error}; each [[endpoint]] needs a name, a url and a secret") from error
    names = [endpoint.name for endpoint in endpoints]
    for endpoint in endpoints:
        where = f"{path}: endpoint {endpoint.name}"
        if names.count(endpoint.name) > 1:
            raise InputError(f"{where} is there twice; give each its own name")
        if not _is_web_url(endpoint.url):
            raise InputError(f"{where}: the url must be http(s), with a host")
        if not endpoint.secrets or not all(map(_is_secret, endpoint.secrets)):
            raise InputError(
                f"{where}: {endpoint.secret_env or 'secret'} must hold whsec_ and {SHORTEST_KEY_BYTES}+ "
                'bytes in base64; `echo "whsec_$(openssl rand -base64 32)"` makes one'
            )
    return endpoints


def _is_web_url(text: str) -> bool:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL:
        return False
    return url.scheme in ("http", "https") and bool(url.host) and (url.port or 0) < 2**16


def _is_secret(secret: str) -> bool:
    match = re.fullmatch(r"whsec_([A-Za-z0-9+/]+)=*", secret)
    return bool(
        match and len(match[1]) % 4 != 1 and len(base64.b64decode(match[1] + "==")) >= SHORTEST_KEY_BYTES
    )
