"""What a matcher offers for a type or a member."""

from typing import Protocol

from msgspec import Struct

from st4rt_annot.mapping.model import Decision


class Candidate(Struct, frozen=True):
    # Ready to store once it has a status: the class, or the meaning with its links, codes and wrapped value.
    decision: Decision
    confidence: float
    reasons: tuple[str, ...]

    @property
    def target(self) -> str:
        return self.decision.route[-1]

    @property
    def links(self) -> tuple[str, ...]:
        return self.decision.route[:-1]


class Suggestion(Struct, frozen=True):
    candidates: tuple[Candidate, ...]  # best first
    # What to store without asking, with the status "accepted": the first candidate, or flattening for a wrapper.
    accepted: Decision | None = None
    held: str = ""  # why a confident first candidate is not accepted, and what to do; also the last of its reasons


class Matcher(Protocol):
    def suggest(self, decisions: dict[str, Decision], recent: tuple[str, ...] = ()) -> dict[str, Suggestion]:
        """Rank terms for each type and each member but wildcards, by key.

        The user's decisions and rejections are fixed points; those that were merely accepted are solved again.
        `recent` holds the keys of the last few choices, the newest last. A second call reuses the first one's work.
        """
        ...


class Hint(Struct, frozen=True):
    """Evidence from outside the names: earlier mappings, sample values, the reviewer's last choices."""

    decision: Decision  # whole: a class for a type; a meaning, and `value` for a wrapper, for a member
    probability: float  # that it is right, on this evidence alone
    reasons: tuple[str, ...]


class Adviser(Protocol):
    def hints(
        self, decisions: dict[str, Decision], classes: dict[str, str], recent: tuple[str, ...]
    ) -> dict[str, list[Hint]]:
        """Hints by key, given the best class so far for each type id that has a likely one."""
        ...
