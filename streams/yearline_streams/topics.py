"""The topics, by their names without the prefix."""

from enum import StrEnum


class Topic(StrEnum):
    REVISIONS = "revisions"
    EVENTS = "events"
    SCORED = "scored"
    UPDATES = "updates"
    TIMELINES = "timelines"
    CHANGES = "changes"
    DESK = "desk"
    AUDIT = "audit"
    SUMMARY_REQUESTS = "summary-requests"
    DEAD_LETTERS = "dead-letters"
    SELECT_STATE = "select-state"
    PUBLISH_STATE = "publish-state"
