"""The gateway's settings. Light to import."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from yearline_models.errors import InputError

DEFAULT_PORT = 8000
SHORTEST_TOKEN = 16
EDITOR_NAME = re.compile(r"[^\s:,][^:,\x00-\x1f]{0,63}")


@dataclass(frozen=True, kw_only=True)
class GatewayConfig:
    host: str = "127.0.0.1"
    port: int | None = DEFAULT_PORT  # 0 takes any free port; None is for commands whose gateway is optional
    public_url: str | None = None
    desk_tokens: str = field(default="", repr=False)  # name:token, several apart by commas or lines
    webhooks: Path | None = None
    max_subscribers: int = 10_000

    def __post_init__(self) -> None:
        self.editors()
        if self.public_url and not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", self.public_url):
            raise InputError(
                f"--public-url {self.public_url}: give an address such as https://example.org/timelines"
            )

    def editors(self) -> dict[str, str]:
        """Each token's owner."""
        editors: dict[str, str] = {}
        pairs = [pair.strip() for pair in re.split(r"[,\n]", self.desk_tokens) if pair.strip()]
        for number, pair in enumerate(pairs, 1):
            name, _, token = pair.partition(":")
            # No part of a malformed pair is quoted: it may be the secret.
            if not EDITOR_NAME.fullmatch(name) or not re.fullmatch(rf"[!-9;-~]{{{SHORTEST_TOKEN},}}", token):
                raise InputError(
                    f"--desk-tokens: item {number} is not NAME:TOKEN with {SHORTEST_TOKEN} or more "
                    "ASCII characters after the one colon; `yearline desk token NAME` makes one"
                )
            if editors.setdefault(token, name) != name:
                raise InputError(
                    f"--desk-tokens: {editors[token]} and {name} share a token; give each their own"
                )
        return editors
