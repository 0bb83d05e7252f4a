"""Opening the embedded log's file: the lock, the format version and the tables."""

import fcntl
import sqlite3
import uuid
from pathlib import Path
from typing import IO

from yearline_models.errors import NewerFormatError, SetupError

FORMAT_VERSION = 1
FILE_NAME = "log.sqlite"

_TABLES = """
CREATE TABLE records (
    topic TEXT NOT NULL, offset INTEGER NOT NULL, at REAL NOT NULL,
    key TEXT NOT NULL, headers BLOB, value BLOB
);
CREATE UNIQUE INDEX by_offset ON records (topic, offset);
CREATE INDEX by_key ON records (topic, key, offset);
-- Retention may empty a topic, and its offsets must still go on rising.
CREATE TABLE ends (topic TEXT PRIMARY KEY, offset INTEGER NOT NULL);
CREATE TABLE commits (topic TEXT PRIMARY KEY, offset INTEGER NOT NULL);
CREATE TABLE identity (name TEXT NOT NULL);
"""


def try_lock(path: Path) -> IO[bytes] | None:
    """Hold `path` until the returned file is closed or the process dies. None if another has it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("ab")
    except OSError as error:
        raise SetupError(f"{path.parent}: {error.strerror}; give --data-dir a writable folder") from error
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def open_database(path: Path) -> sqlite3.Connection:
    try:
        database = sqlite3.connect(path, check_same_thread=False)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            database.close()
            raise NewerFormatError(
                f"{path} has format version {version} and this release reads up to {FORMAT_VERSION}: "
                "upgrade Yearline, or use another --data-dir"
            )
        if version == 0:
            _create(database)
        # A killed process loses nothing. A power cut may lose the last moments, but only from the end,
        # and state is in the same file, so what remains is consistent.
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA locking_mode=EXCLUSIVE;"
            "PRAGMA secure_delete=FAST; PRAGMA journal_size_limit=67108864;"
        )
    except sqlite3.Error as error:
        raise SetupError(
            f"{path}: cannot open the embedded log ({error}); restore it, or use another --data-dir"
        ) from error
    return database


def _create(database: sqlite3.Connection) -> None:
    # Records are tens of kilobytes, so large pages save system calls.
    database.executescript(
        f"""PRAGMA page_size=16384; PRAGMA auto_vacuum=INCREMENTAL;
        BEGIN; {_TABLES}
        INSERT INTO identity VALUES ('{uuid.uuid4().hex}');
        PRAGMA user_version={FORMAT_VERSION}; COMMIT;"""
    )
