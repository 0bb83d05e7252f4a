"""The routes that programs read."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response

from yearline.exports import atom, render
from yearline.gateway.context import Gateway, Key, ReadyGateway, not_found
from yearline.gateway.documents import HTML, JSON, Document
from yearline.gateway.messages import Listing, Problem, RecentChanges
from yearline.gateway.schemas import answers
from yearline.gateway.subscribers import EventStream, Frame, version_frame
from yearline.gateway.view import Order, View
from yearline_models.timeline import Timeline
from yearline_streams.codec import encode

Format = Literal["json", "timelinejs", "html", "atom", "csv", "markdown"]
MEDIA_TYPES = {
    "json": JSON,
    "timelinejs": JSON,
    "html": HTML,
    "atom": "application/atom+xml",
    "csv": "text/csv",
    "markdown": "text/markdown",
}
Search = Annotated[str, Query(max_length=200, description="Words that begin words of the title.")]
After = Annotated[str | None, Query(max_length=2000, description="The `next` of the page before.")]

router = APIRouter(prefix="/v1/timelines", tags=["Feeds"])


@router.get("", responses=answers({200: Listing}))
async def list_timelines(
    request: Request,
    gateway: ReadyGateway,
    q: Search = "",
    order: Annotated[Order, Query(description="By title, or the latest change first.")] = "title",
    limit: Annotated[int, Query(ge=1, le=500, description="Timelines on a page.")] = 50,
    after: After = None,
) -> Response:
    """A page of the timelines, without their entries."""
    return Document.of(encode(listing(gateway.view, q, order, after, limit)), JSON).answer(request)


@router.get("/{wiki}/{page_id}", responses=answers({200: Timeline, 404: Problem, 410: Timeline}))
async def read_timeline(
    request: Request,
    gateway: ReadyGateway,
    key: Key,
    format: Annotated[Format, Query(description="The form to give it in.")] = "json",
) -> Response:
    """The newest version. A withdrawn timeline answers 410, with the withdrawal as JSON."""
    address = gateway.address(request) if format == "atom" else ""
    name = ("timeline", key, gateway.view.stamp(key), format, address)
    response = gateway.documents.get(name, lambda: _export(gateway.view, key, format, address)).answer(
        request
    )
    if format == "html":
        response.headers["content-security-policy"] = (
            "script-src 'none'"  # the page has the rest of its policy
        )
    if format == "csv" and response.status_code == 200:
        response.headers["content-disposition"] = (
            f'attachment; filename="timeline-{int(key.split(":")[-1])}.csv"'
        )
    return response


@router.get("/{wiki}/{page_id}/changes", responses=answers({200: RecentChanges, 404: Problem}))
async def read_changes(request: Request, gateway: ReadyGateway, key: Key) -> Response:
    """The last 20 versions that changed entries, with each entry before and after."""

    def make() -> Document:
        _check_exists(gateway, key)
        return Document.of(encode(RecentChanges(gateway.view.recent_changes(key))), JSON)

    return gateway.documents.get(("changes", key, gateway.view.stamp(key)), make).answer(request)


@router.get(
    "/{wiki}/{page_id}/stream",
    response_class=Response,
    responses={200: {"content": {"text/event-stream": {}}}, **answers({404: Problem, 503: Problem})},
)
async def stream_versions(
    gateway: ReadyGateway,
    key: Key,
    last_event_id: Annotated[str, Header(description="The version that the reader already has.")] = "",
) -> Response:
    """Server-sent events: the newest version and then each new one, with its number as the event's id."""
    _check_exists(gateway, key)
    gateway.check_room()

    def current() -> Frame | None:
        body = gateway.view.timeline_json(key)
        return version_frame(gateway.view.version(key), body) if body else None

    after = int(last_event_id) if last_event_id.isdecimal() and len(last_event_id) < 20 else -1
    return EventStream(gateway.subscribers, key, "versions", current, after)


def listing(view: View, search: str, order: Order, cursor: str | None, limit: int) -> Listing:
    try:
        after = urlsafe_b64decode(cursor + "==").decode() if cursor else None
    except ValueError:
        raise HTTPException(422, "after: give the `next` of an earlier page") from None
    timelines, last = view.listing(search=search, order=order, after=after, limit=limit)
    return Listing(timelines, urlsafe_b64encode(last.encode()).decode().rstrip("=") if last else None)


def _check_exists(gateway: Gateway, key: str) -> None:
    if gateway.view.timeline_json(key) is None:
        raise not_found(key)


def _export(view: View, key: str, format: Format, address: str) -> Document:
    timeline, body = view.timeline(key), view.timeline_json(key)
    if timeline is None or body is None:
        raise not_found(key)
    if timeline.withdrawn is not None:
        return Document.of(body, JSON, 410)
    if format == "json":
        return Document.of(body, JSON)
    if format == "atom":
        self_url = f"{address}{router.prefix}/{timeline.article.wiki}/{timeline.article.page_id}?format=atom"
        return Document.of(
            atom.feed([(timeline, view.recent_changes(key))], self_url=self_url), MEDIA_TYPES[format]
        )
    return Document.of(render(timeline, format), MEDIA_TYPES[format])
