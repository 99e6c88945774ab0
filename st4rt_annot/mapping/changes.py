"""What has changed since a mapping file was written: in the standard, and in what is accepted."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from st4rt_annot.console import log
from st4rt_annot.mapping.keys import owner_of, place_of, short_key, without_namespaces
from st4rt_annot.mapping.merge import has_users_work
from st4rt_annot.mapping.model import Decision, Mapping
from st4rt_annot.schema.model import Schema

_MOST_NAMED = 10  # of each kind, on the console
_ALIKE = 0.6  # difflib's ratio, from which two names may be one


class Changes(Struct, frozen=True):
    new: tuple[str, ...] = ()  # keys; those in `renamed` are neither new nor gone
    gone: tuple[str, ...] = ()
    renamed: dict[str, str] = {}  # old key to the one that probably replaces it
    redecided: dict[str, Decision] = {}  # keys whose accepted decision this run changed, with the earlier one


def find_changes(schema: Schema, keys: Sequence[str], earlier: dict[str, Decision]) -> Changes:
    new = [key for key in keys if key not in earlier]
    gone = [key for key in earlier if key not in schema.types and key not in schema.members]
    # A file that was written by hand lists only what it decides, so the rest is no news.
    if not gone and len(new) > len(earlier) and all(decision.is_users for decision in earlier.values()):
        return Changes()
    renamed = _renamed(gone, new, schema) if gone and new else {}
    successors = set(renamed.values())
    return Changes(tuple(k for k in new if k not in successors), tuple(k for k in gone if k not in renamed), renamed)


def with_redecided(changes: Changes, before: dict[str, Decision], after: dict[str, Decision]) -> Changes:
    changed = (key for key, earlier in before.items() if after.get(key, earlier) != earlier)
    return replace(changes, redecided={key: before[key] for key in changed})


def _renamed(gone: list[str], new: list[str], schema: Schema) -> dict[str, str]:
    gone_by_name, new_by_name = _grouped(gone, without_namespaces), _grouped(new, without_namespaces)
    renamed = {
        olds[0]: new_by_name[name][0]
        for name, olds in gone_by_name.items()
        if len(olds) == 1 and len(new_by_name.get(name, ())) == 1
    }
    successors = set(renamed.values())
    gone_in = _grouped([key for key in gone if key not in renamed], owner_of)
    new_in = _grouped([key for key in new if key not in successors], owner_of)
    # A type is known again by its members, and a member by its name or as the only one that changed.
    new_types = _grouped([owner for owner in new_in if new_in[owner][0] == owner], lambda key: _members(new_in[key]))
    for owner, olds in gone_in.items():
        if olds[0] == owner and len(same := new_types.get(_members(olds), [])) == 1 and len(olds) > 1:
            renamed |= dict(zip(sorted(olds), sorted(new_in[same.pop()]), strict=True))
        elif owner in schema.types or owner in renamed:
            renamed |= _paired(olds, new_in.get(renamed.get(owner, owner), []))
    return renamed


def _members(keys: list[str]) -> str:
    return " ".join(sorted(_member_name(key) for key in keys))


def _member_name(key: str) -> str:
    return without_namespaces(key).partition("/")[2]


def _paired(olds: list[str], news: list[str]) -> Iterator[tuple[str, str]]:
    from difflib import get_close_matches

    left = {_member_name(key).lower(): key for key in news if key != owner_of(key)}
    for old in olds:
        cutoff = _ALIKE / 2 if len(olds) == len(news) == 1 else _ALIKE
        for name in get_close_matches(_member_name(old).lower(), left, n=1, cutoff=cutoff):
            yield old, left.pop(name)


def _grouped(keys: list[str], group_of: Callable[[str], str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key in keys:
        groups.setdefault(group_of(key), []).append(key)
    return groups


def announce(changes: Changes, earlier: Mapping, xml_prefixes: dict[str, str]) -> None:
    def name(key: str) -> str:
        short = short_key(key, xml_prefixes)
        return without_namespaces(short) if "{" in short else short

    renamed = [f"{name(old)} -> {name(new)}" for old, new in changes.renamed.items()]
    lists = {"New": [*map(name, changes.new)], "Gone": [*map(name, changes.gone)], "Probably renamed": renamed}
    for heading, names in lists.items():
        if names:
            more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
            log.info("%s: %s%s", heading, ", ".join(names[:_MOST_NAMED]), more)
    orphans = [key for key in (*changes.gone, *changes.renamed) if has_users_work(earlier.decisions[key])]
    for key in orphans[:_MOST_NAMED]:
        log.warning("%s is not in the schema; your decision is kept, but has no effect", place_of(key, earlier))
    if len(orphans) > _MOST_NAMED:
        log.warning("%s: so are %d more that you decided on", earlier.path, len(orphans) - _MOST_NAMED)
