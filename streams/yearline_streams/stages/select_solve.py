"""From an article's candidates and its editors' orders to a selection whose entries have ids."""

from collections.abc import Collection, Iterable

from msgspec import Raw, json
from msgspec.structs import replace

from yearline_models.cache import digest
from yearline_models.publishing import identity
from yearline_models.publishing.identity import Ledger
from yearline_models.publishing.selection import Selection, Standby, wording
from yearline_models.selection.candidate import Candidate, Scoring
from yearline_models.selection.config import SelectionConfig
from yearline_models.selection.selector import select
from yearline_models.timeline import Entry
from yearline_streams.codec import decode_part, encode
from yearline_streams.stages.select_state import NOTHING, Memory, SelectState

RUNNERS_UP = 10

Counts = dict[tuple[str, str], int]

read_memory = json.Decoder(Memory).decode


def read_scoring(encoded: Raw) -> Scoring:
    return decode_part(encoded, Scoring)


def solve(state: SelectState, scoring: Scoring, revision_id: int, config: SelectionConfig) -> Counts:
    """Choose among the candidates of the newest revision, and note the result in `state`."""
    memory, orders = read_memory(state.memory), state.orders
    ledger = identity.follow(memory.ledger, scoring.candidates, revision_id)
    known = ledger.present()
    hidden = frozenset(known[entry_id] for entry_id in orders.hidden if entry_id in known)
    in_force = config if orders.length is None else replace(config, length=orders.length)
    solution = select(
        scoring.candidates,
        in_force,
        pinned=frozenset(known[entry_id] for entry_id in orders.pinned if entry_id in known),
        hidden=hidden,
        previous=memory.solution,
    )
    candidates = {candidate.key: candidate for candidate in scoring.candidates}
    chosen = [candidates[key] for key in solution.keys]
    runners_up = _runners_up(scoring, [*chosen, *(candidates[key] for key in hidden)])
    under_orders = {*orders.pinned, *orders.hidden}
    ledger = identity.retell(ledger, candidates, memory.entry_ids, chosen, under_orders)
    ledger = identity.enrol(ledger, [*runners_up, *chosen], under_orders)
    ids = {key: entry_id for entry_id, key in ledger.present().items()}

    def entries(some: Iterable[Candidate]) -> tuple[Entry, ...]:
        return tuple(one.entry(ids[one.key], ledger.sources[one.key]) for one in some)

    known_before = memory.ledger.present()
    selection = Selection(
        entries=entries(chosen),
        new=tuple(
            ids[key]
            for key in solution.keys
            if key not in memory.ledger.sources and ids[key] not in known_before
        ),
        standby={
            entry_id: Standby(wording(candidates[key].date, candidates[key].text), ledger.sources[key])
            for key, entry_id in ids.items()
            if key not in solution.keys
        },
        runners_up=entries(runners_up),
        pinned=orders.pinned,
        hidden=entries(one for one in scoring.candidates if one.key in hidden),
        hidden_ids=orders.hidden,
        length=orders.length,
        room=in_force.places,
        withdrawn="redirect" if scoring.redirect is not None else None,
        living_person=scoring.living_person,
        empty_reason=None if chosen else _why_empty(scoring),
    )
    state.settings = repr(config)
    state.memory = Raw(encode(Memory(ledger, solution, tuple(ids[key] for key in solution.keys))))
    _keep(state, selection)
    return {
        ("solves", solution.kind): 1,
        **({("solves", "stopped_early"): 1} if solution.stopped_early else {}),
    }


def erase_all(state: SelectState) -> None:
    """Forget a withdrawn article's text. Ids stay, so that orders hold again if it comes back."""
    ledger = read_memory(state.memory).ledger
    everything = {*ledger.sources.values(), *ledger.departed.values()}
    state.memory = Raw(encode(Memory(identity.suppress(ledger, everything, heir=None))))
    state.scoring, state.scoring_digest = NOTHING, ""
    state.edit = replace(state.edit, comment="")
    _keep(state, Selection(withdrawn=state.withdrawn))


def erase_revisions(state: SelectState, hidden: Collection[int], newest: int) -> Scoring:
    """Forget the text that came from hidden revisions, unless a visible newest revision has it."""
    scoring = read_scoring(state.scoring)
    ledger = identity.suppress(read_memory(state.memory).ledger, hidden, None if newest in hidden else newest)
    state.memory = Raw(encode(Memory(ledger)))
    if newest in hidden:
        scoring = _without_hidden_text(scoring, ledger)
        state.scoring, state.scoring_digest = Raw(encode(scoring)), ""
        state.edit = replace(state.edit, comment="")
    return scoring


def _runners_up(scoring: Scoring, taken: Iterable[Candidate]) -> list[Candidate]:
    """The best events that are neither chosen nor hidden, each in one telling."""
    told = {candidate.repeats or candidate.key for candidate in taken}
    best: dict[str, Candidate] = {}
    for candidate in sorted(scoring.candidates, key=lambda one: -one.score):
        if (event := candidate.repeats or candidate.key) not in told and len(best) < RUNNERS_UP:
            best.setdefault(event, candidate)
    return list(best.values())


def _without_hidden_text(scoring: Scoring, ledger: Ledger) -> Scoring:
    return replace(
        scoring,
        candidates=tuple(candidate for candidate in scoring.candidates if candidate.key in ledger.sources),
        redirect=None if scoring.redirect is None else "",
        empty_reason="Wikipedia has hidden the newest revision",
    )


def _why_empty(scoring: Scoring) -> str:
    if scoring.candidates:
        return "every dated event is hidden or outside the years asked for"
    return scoring.empty_reason or "the article has no dated events"


def _keep(state: SelectState, selection: Selection) -> None:
    encoded = encode(selection)
    state.selection, state.selection_digest = Raw(encoded), digest(encoded)
