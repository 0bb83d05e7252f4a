"""A small wiki in memory. Whatever is done to it is announced by a synthetic event."""

import copy
import itertools
import re
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from tests.support.wikimedia import shapes

NAMESPACES = {"Talk": 1, "User": 2, "Category": 14, "Draft": 118}


class User(NamedTuple):
    name: str
    edit_count: int
    groups: tuple[str, ...]


VETERAN = User("Veteran", 25_000, ("extendedconfirmed", "*", "user", "autoconfirmed"))
ANONYMOUS = User("~2026-12345-67", 1, ("*", "temp"))
BOT = User("TidyBot", 900_000, ("bot", "*", "user", "autoconfirmed"))


def namespace_of(title):
    return NAMESPACES.get(title.partition(":")[0], 0) if ":" in title else 0


@dataclass
class Revision:
    id: int
    parent_id: int
    at: datetime
    text: str
    user: User
    comment: str
    hidden: bool = False
    lost: bool = False  # a storage fault


@dataclass
class Page:
    id: int
    title: str
    revisions: list[Revision] = field(default_factory=list)
    deleted: bool = False

    @property
    def namespace(self):
        return namespace_of(self.title)

    @property
    def newest(self):
        return self.revisions[-1]

    @property
    def newest_visible(self):
        return next(revision for revision in reversed(self.revisions) if not revision.hidden)

    @property
    def redirect(self):
        match = re.match(r"#(?:REDIRECT|WEITERLEITUNG) *\[\[(.*?)\]\]", self.newest.text, re.IGNORECASE)
        return match and match[1]


class Published(NamedTuple):
    topic: str
    time_ms: int
    event: dict


class Wiki:
    def __init__(self, language="en"):
        self.language = language
        self.pages = {}
        self.published = []
        self.centre = "eqiad"  # the data centre whose topics take the events
        self.changed = threading.Condition()
        self._page_ids = itertools.count(101)
        self._revision_ids = itertools.count(5001)
        self._withheld = None
        self._replica = (0, None)

    def create(self, title, text, **details):
        page = Page(next(self._page_ids), title)
        self._add_revision(page, text, **details)
        self.pages[page.id] = page
        self._announce(shapes.page_change(self, "create", page))
        return page

    def edit(self, page, text, **details):
        revision = self._add_revision(page, text, **details)
        self._announce(shapes.page_change(self, "edit", page))
        return revision

    def move(self, page, title, *, leave_redirect=True):
        prior = {"page_title": page.title.replace(" ", "_")}
        if namespace_of(title) != page.namespace:
            prior["namespace_id"] = page.namespace
        old_title, page.title = page.title, title
        self._add_revision(page, page.newest.text, comment=f"moved page [[{old_title}]] to [[{title}]]")
        if leave_redirect:  # on the real stream, too, this can come first
            self.create(old_title, f"#REDIRECT [[{title}]]")
        self._announce(shapes.page_change(self, "move", page) | {"prior_state": {"page": prior}})

    def delete(self, page, *, suppress=False):
        page.deleted = True
        event = shapes.page_change(self, "delete", page)
        self._announce(shapes.suppressed(event) if suppress else event)

    def undelete(self, page):
        page.deleted = False
        self._announce(shapes.page_change(self, "undelete", page))

    def hide(self, page, revision, *, hidden=True):
        was_hidden, revision.hidden = revision.hidden, hidden
        self._announce(shapes.visibility_change(self, page, revision, was_hidden))
        if revision is page.newest:
            self._announce(shapes.page_change(self, "visibility_change", page))

    def canary(self):
        """The worst kind: it looks like the deletion of a page that exists."""
        event = shapes.page_change(self, "delete", next(iter(self.pages.values())))
        event["meta"]["domain"] = "canary"
        self.publish(event)

    def publish(self, *events, backdate_ms=0):
        with self.changed:
            for event in events:
                topic = f"{self.centre}.{event['meta']['stream']}"
                event["meta"] |= {"topic": topic, "partition": 0, "offset": len(self.published)}
                self.published.append(Published(topic, int(time.time() * 1000) - backdate_ms, event))
            self.changed.notify_all()

    @contextmanager
    def withheld(self):
        """Collect the events instead of publishing them: to lose them, or to publish them out of order."""
        self._withheld = events = []
        try:
            yield events
        finally:
            self._withheld = None

    def lag(self, seconds):
        """For this long, the API shows the wiki as it is now."""
        self._replica = (time.monotonic() + seconds, copy.deepcopy(self.pages))

    def replica(self):
        until, pages = self._replica
        return [
            page
            for page in list((pages if time.monotonic() < until else self.pages).values())
            if not page.deleted
        ]

    def _add_revision(self, page, text, *, by=VETERAN, comment="", at=None):
        at = at or datetime.now(UTC).replace(microsecond=0)
        parent_id = page.newest.id if page.revisions else 0
        page.revisions.append(Revision(next(self._revision_ids), parent_id, at, text, by, comment))
        return page.newest

    def _announce(self, event):
        if self._withheld is None:
            self.publish(event)
        else:
            self._withheld.append(event)
