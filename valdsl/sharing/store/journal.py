"""The SQLite file of finished work. It only grows, so several runs can share it."""

import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from valdsl.diagnostics import error

JOURNAL = "work.sqlite"
_SAVE_SECONDS, _PATIENCE_SECONDS = 1.0, 30.0
_TABLES = """
    CREATE TABLE IF NOT EXISTS work (name TEXT, checksum INTEGER, header TEXT, content BLOB);
    CREATE INDEX IF NOT EXISTS work_by_name ON work (name);
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Journal:
    """Trouble after it has opened never stops a run: `trouble` then says why some work is not on disk."""

    def __init__(self, folder: Path) -> None:
        self.trouble: str | None = None
        self._path = folder.absolute() / JOURNAL
        self._unsaved: list[tuple[str, int, str, bytes]] = []
        self._saved_at = -_SAVE_SECONDS
        try:
            self._open()
        except (sqlite3.Error, OSError) as problem:
            hint = "free some disk space, or name another folder"
            raise error("bad-store", f"`{folder / JOURNAL}` cannot be opened: {problem}", hint) from problem

    def _open(self) -> None:
        self._database = sqlite3.connect(self._path, timeout=_PATIENCE_SECONDS, isolation_level=None)
        self._database.text_factory = bytes
        try:
            self._database.executescript(_TABLES)
        except sqlite3.DatabaseError as problem:
            if not self._has_replaced(problem):
                self._database.close()
                raise

    def _has_replaced(self, problem: sqlite3.Error) -> bool:
        """A crash cannot damage SQLite's files, but a broken copy or disk can. Such a file is set aside."""
        if getattr(problem, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
            return False
        self._database.close()
        self._path.replace(self._path.with_name(f"work.damaged-{time.time_ns()}.sqlite"))
        self._open()
        return True

    def entries(self, name: str) -> Iterator[tuple[bytes, bytes]]:
        """The header and content of each that is whole, oldest first."""
        query = "SELECT checksum, header, content FROM work WHERE name = ? ORDER BY rowid"
        try:
            for checksum, header, content in self._database.execute(query, (name,)):
                if type(header) is type(content) is bytes and checksum == _checksum(name, header, content):
                    yield header, content
        except sqlite3.Error:
            return  # the work is done again, and saving it deals with the cause

    def add(self, name: str, header: str, content: bytes) -> None:
        if len(content) >= self._database.getlimit(sqlite3.SQLITE_LIMIT_LENGTH) - len(header) - 100:
            return  # too large for one entry; it is in the result all the same
        self._unsaved.append((name, _checksum(name, header.encode(), content), header, content))

    def save_if_due(self, worth_seconds: float) -> None:
        """Work that took long is saved at once, since the next call may be far off."""
        if max(time.monotonic() - self._saved_at, worth_seconds) >= _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if not self._unsaved:
            return
        try:
            try:
                self._insert()
            except sqlite3.DatabaseError as problem:
                if not self._has_replaced(problem):
                    raise
                self._insert()
            self._unsaved, self.trouble = [], None
        except (sqlite3.Error, OSError) as problem:
            self.trouble = f"`{self._path}` cannot be written: {problem}"
        self._saved_at = time.monotonic()

    def _insert(self) -> None:
        with self.alone():
            self._database.executemany("INSERT INTO work VALUES (?, ?, ?, ?)", self._unsaved)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """No other run writes to the folder meanwhile."""
        self._database.execute("BEGIN IMMEDIATE")
        with self._database:
            yield

    def close(self) -> None:
        self._database.close()


def _checksum(name: str, header: bytes, content: bytes) -> int:
    return zlib.crc32(content, zlib.crc32(name.encode() + header))
