"""Questions about a sentence's dependency tree."""

from collections.abc import Sequence

from yearline_models.summaries.syntax import Word

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
COMPLEMENTS = frozenset({"dobj", "attr", "acomp", "ccomp", "xcomp", "oprd", "dative"})
_FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
_OPENING_PRONOUNS = frozenset({"It", "He", "She", "They", "This", "There"})
# With no object, these are a headline's passive: "Treaty of Paris signed."
_PARTICIPLES = frozenset(
    {
        "signed", "founded", "established", "built", "created", "elected", "born", "completed", "abolished",
        "adopted", "appointed", "introduced", "published", "invented", "discovered", "held", "killed",
        "captured", "destroyed", "crowned", "released", "declared", "proclaimed", "annexed", "assassinated",
    }
)  # fmt: skip


class Tree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.roots = [i for i, word in enumerate(words) if word.head == i]
        self.root = self.roots[0]
        self.children: list[list[int]] = [[] for _ in words]
        for i, word in enumerate(words):
            if word.head != i:
                self.children[word.head].append(i)
        self.subject = self.child(self.root, SUBJECTS)
        self.quoted = _quoted(words)

    def child(self, head: int, roles: frozenset[str] | set[str]) -> int | None:
        return next((i for i in self.children[head] if self.words[i].role in roles), None)

    def span(self, head: int) -> tuple[int, int]:
        """From the first word that depends on `head` to just past the last."""
        start, end, waiting = head, head + 1, [head]
        while waiting:
            i = waiting.pop()
            start, end = min(start, i), max(end, i + 1)
            waiting += self.children[i]
        return start, end

    def verb_of(self, i: int) -> int:
        """The nearest verb that a word depends on, or the root."""
        while (i := self.words[i].head) not in self.roots and not self.words[i].tag.startswith("VB"):
            pass
        return i

    def is_clause(self) -> bool:
        """Whether the sentence has a subject and a finite verb."""
        root = self.words[self.root]
        helpers = [self.words[i] for i in self.children[self.root] if self.words[i].role.startswith("aux")]
        if self.subject is None:
            return False
        if helpers:
            return any(helper.tag in _FINITE for helper in helpers)
        if root.text in _PARTICIPLES and self.child(self.root, COMPLEMENTS) is None:
            return False
        return root.tag in _FINITE

    def is_run_on(self) -> bool:
        """Whether a full stop is missing between two sentences."""
        return any(
            word.text in _OPENING_PRONOUNS and self.words[i - 1].text.islower() and not self.quoted[i]
            for i, word in enumerate(self.words[1:], 1)
        )


def is_balanced(text: str) -> bool:
    """Whether every bracket and double quotation mark is closed."""
    pairs = ("()", "[]", "“”")
    return text.count('"') % 2 == 0 and all(text.count(pair[0]) == text.count(pair[1]) for pair in pairs)


def _quoted(words: Sequence[Word]) -> list[bool]:
    quoted, double, single = [], False, False
    for i, word in enumerate(words):
        opens = not word.spaced and (i == 0 or words[i - 1].spaced)
        if word.text in ("'", "‘", "’"):
            single = opens
        double ^= sum(map(word.text.count, '"“”')) % 2 == 1
        quoted.append(double or single)
    return quoted
