"""Synthetic events. A test holds them to Wikimedia's own schemas."""

import uuid
from datetime import UTC, datetime

PAGE_CHANGES = "mediawiki.page_change.v1"
VISIBILITY_CHANGES = "mediawiki.revision-visibility-change"


def stamp(instant):
    return instant.strftime("%Y-%m-%dT%H:%M:%SZ")


def _meta(wiki, stream):
    return {
        "stream": stream,
        "id": str(uuid.uuid4()),
        "domain": f"{wiki.language}.wikipedia.org",
        "dt": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
    }


def page_change(wiki, kind, page):
    revision = page.newest
    editor = {
        "user_text": revision.user.name,
        "groups": list(revision.user.groups),
        "is_bot": "bot" in revision.user.groups,
        "is_system": False,
        "is_temp": "temp" in revision.user.groups,
        "edit_count": revision.user.edit_count,
    }
    return {
        "$schema": "/mediawiki/page/change/1.2.0",
        "changelog_kind": {"create": "insert", "undelete": "insert", "delete": "delete"}.get(kind, "update"),
        "page_change_kind": kind,
        "dt": stamp(revision.at if kind in ("create", "edit") else datetime.now(UTC)),
        "wiki_id": f"{wiki.language}wiki",
        "page": {
            "page_id": page.id,
            "page_title": page.title.replace(" ", "_"),
            "namespace_id": page.namespace,
            "is_redirect": bool(page.redirect),
        },
        "performer": editor,
        "revision": {
            "rev_id": revision.id,
            "rev_parent_id": revision.parent_id,
            "rev_dt": stamp(revision.at),
            "rev_size": len(revision.text.encode()),
            "is_minor_edit": False,
            "comment": revision.comment,
            "editor": editor,
            "is_content_visible": not revision.hidden,
            "is_editor_visible": True,
            "is_comment_visible": True,
        },
        "meta": _meta(wiki, PAGE_CHANGES),
    }


def suppressed(deletion):
    kept = {key: deletion["revision"][key] for key in ("rev_id", "rev_parent_id", "rev_dt")}
    hidden = dict.fromkeys(("is_content_visible", "is_editor_visible", "is_comment_visible"), False)
    return {key: value for key, value in deletion.items() if key != "performer"} | {"revision": kept | hidden}


def visibility_change(wiki, page, revision, was_hidden):
    return {
        "$schema": "/mediawiki/revision/visibility-change/1.0.0",
        "database": f"{wiki.language}wiki",
        "page_id": page.id,
        "page_title": page.title.replace(" ", "_"),
        "page_namespace": page.namespace,
        "page_is_redirect": bool(page.redirect),
        "rev_id": revision.id,
        "rev_timestamp": stamp(revision.at),
        "visibility": {"text": not revision.hidden, "user": True, "comment": True},
        "prior_state": {"visibility": {"text": not was_hidden, "user": True, "comment": True}},
        "meta": _meta(wiki, VISIBILITY_CHANGES),
    }
