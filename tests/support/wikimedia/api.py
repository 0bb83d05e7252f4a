"""The part of `action=query` that Yearline uses, in format version 2."""

import hashlib
import re

from tests.support.wikimedia.shapes import stamp
from tests.support.wikimedia.wiki import namespace_of


def error(code, info):
    return {"error": {"code": code, "info": info}, "servedby": "stand-in"}


def answer(pages, parameters, *, reply_limit_bytes, list_limit):
    for name in ("titles", "pageids", "revids"):
        if parameters.get(name, "").count("|") >= 50:
            return error(
                "toomanyvalues", f'Too many values supplied for parameter "{name}". The limit is 50.'
            )
    if "rvlimit" in parameters and ("revids" in parameters or "|" in parameters.get("pageids", "")):
        return error("invalidparammix", '"rvlimit" may only be used on a single page.')
    if parameters.get("list") == "categorymembers":
        return _category(pages, parameters, list_limit)
    query = {}
    chosen = _choose(pages, parameters, query)
    listed = {page.id: _page(page) for page, _ in chosen}
    if listed:
        query.setdefault("pages", []).extend(reversed(listed.values()))  # never in the order asked
    if "revisions" not in parameters.get("prop", ""):
        return {"batchcomplete": True, "query": query}
    return _with_revisions(query, listed, chosen, parameters, reply_limit_bytes)


def _with_revisions(query, listed, chosen, parameters, room):
    start = int(parameters.get("rvcontinue", 0))
    if "rvlimit" in parameters:
        chosen = [(page, revision) for page, _ in chosen for revision in reversed(page.revisions)]
    properties = parameters["rvprop"].split("|")
    for index, (page, revision) in enumerate(chosen[start:], start):
        room -= len(revision.text) if "content" in properties else 0
        if index > start and (room < 0 or index - start == int(parameters.get("rvlimit", 500))):
            return {"continue": {"rvcontinue": str(index), "continue": "||"}, "query": query}
        listed[page.id].setdefault("revisions", []).append(_revision(revision, properties))
    return {"batchcomplete": True, "query": query}


def _choose(pages, parameters, query):
    """The pages asked for, each with a revision. What cannot be found is noted in `query`."""
    if "revids" in parameters:
        known = {revision.id: (page, revision) for page in pages for revision in page.revisions}
        asked = sorted(map(int, parameters["revids"].split("|")))
        if bad := {
            str(number): {"revid": number, "missing": True} for number in asked if number not in known
        }:
            query["badrevids"] = bad
        return [known[number] for number in asked if number in known]
    by_id, by_title = {page.id: page for page in pages}, {page.title: page for page in pages}
    found = []
    for number in map(int, filter(None, parameters.get("pageids", "").split("|"))):
        if number not in by_id:
            query.setdefault("pages", []).append({"pageid": number, "missing": True})
        elif "redirects" in parameters:
            found.append(_by_title(by_title, by_id[number].title, parameters, query))
        else:
            found.append(by_id[number])
    for title in filter(None, parameters.get("titles", "").split("|")):
        found.append(_by_title(by_title, title, parameters, query))
    return [(page, page.newest) for page in found if page]


def _by_title(by_title, title, parameters, query):
    if match := re.search(r"%[0-9A-Fa-f]{2}", title):
        reason = f'The requested page title contains invalid characters: "{match[0]}".'
        query.setdefault("pages", []).append({"title": title, "invalidreason": reason, "invalid": True})
        return None
    if title.lower().startswith("de:"):
        query.setdefault("normalized", []).append({"from": title, "to": f"de:{title[3:]}"})
        query.setdefault("interwiki", []).append({"title": f"de:{title[3:]}", "iw": "de"})
        return None
    passed = set()
    while "redirects" in parameters and title in by_title and by_title[title].redirect:
        if title in passed:
            return None
        passed.add(title)
        query.setdefault("redirects", []).append({"from": title, "to": by_title[title].redirect})
        title = by_title[title].redirect
    if title not in by_title:
        query.setdefault("pages", []).append({"ns": namespace_of(title), "title": title, "missing": True})
    return by_title.get(title)


def _page(page):
    listed = {"pageid": page.id, "ns": page.namespace, "title": page.title, "contentmodel": "wikitext"}
    return listed | {"lastrevid": page.newest.id} | ({"redirect": True} if page.redirect else {})


def _revision(revision, properties):
    shown = {"revid": revision.id, "parentid": revision.parent_id, "timestamp": stamp(revision.at)}
    data = revision.text.encode()
    if "sha1" in properties:
        shown |= {"sha1hidden": True} if revision.hidden else {"sha1": hashlib.sha1(data).hexdigest()}
    if "user" in properties:
        shown |= {"user": revision.user.name} | ({"temp": True} if "temp" in revision.user.groups else {})
    optional = {
        "size": ("size", len(data)),
        "comment": ("comment", revision.comment),
        "flags": ("minor", False),
    }
    shown |= dict(value for name, value in optional.items() if name in properties)
    if "content" in properties:
        slot = (
            {"textmissing": True} if revision.lost else {"contentmodel": "wikitext", "content": revision.text}
        )
        shown["slots"] = {"main": {"texthidden": True} if revision.hidden else slot}
    return shown


def _category(pages, parameters, limit):
    members = [page for page in pages if f"[[{parameters['cmtitle']}]]" in page.newest.text]
    if "cmnamespace" in parameters:
        members = [page for page in members if page.namespace == int(parameters["cmnamespace"])]
    start = int(parameters.get("cmcontinue", 0))
    part = [
        {"pageid": page.id, "ns": page.namespace, "title": page.title} for page in members[start:][:limit]
    ]
    more = (
        {"continue": {"cmcontinue": str(start + limit), "continue": "-||"}}
        if members[start + limit :]
        else {}
    )
    return more | {"query": {"categorymembers": part}}
