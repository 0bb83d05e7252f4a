"""Logs on standard error, as text or as one JSON object a line."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

# Given through `extra=`.
CONTEXT_FIELDS = ("role", "article", "revision", "topic", "partition", "offset")
# They report every routine reconnect and slow timer. What matters reaches us as an exception.
_NOISY_LIBRARIES = ("faust", "mode", "yearline_agents.transport", "aiokafka", "kafka", "httpx", "httpcore")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def _context(record: logging.LogRecord) -> dict[str, object]:
    return {name: value for name in CONTEXT_FIELDS if (value := getattr(record, name, None)) is not None}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_context(record),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        context = "".join(f" {name}={value}" for name, value in _context(record).items())
        line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower()}: {record.message}{context}"
        return _CONTROL_CHARACTERS.sub(" ", line)


class _CurrentStderr(logging.Handler):
    """Looks the stream up at each line, since a progress bar replaces it while it is drawn."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            print(self.format(record), file=sys.stderr, flush=True)
        except (OSError, ValueError):
            self.handleError(record)


def configure_logs(*, level: str = "info", format: str = "text") -> None:
    handler = _CurrentStderr()
    handler.setFormatter(JsonFormatter() if format == "json" else TextFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    for library in _NOISY_LIBRARIES:
        logging.getLogger(library).setLevel(logging.INFO if level == "debug" else logging.CRITICAL)
