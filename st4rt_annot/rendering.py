"""What every renderer returns. Nothing is written until all of them have finished."""

from msgspec import Struct


class Limit(Struct, frozen=True):
    """Something in the plan that one output cannot carry."""

    key: str  # of the type or member; empty if it concerns the whole output
    output: str  # "java", "rml", "template" or "sssom"
    message: str


class Rendered(Struct, frozen=True):
    files: dict[str, str | bytes]  # by path below the output folder, with forward slashes
    limits: tuple[Limit, ...] = ()

    def encoded(self) -> dict[str, bytes]:
        return {name: text.encode() if isinstance(text, str) else text for name, text in self.files.items()}
