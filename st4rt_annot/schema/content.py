"""What a content model implies for its members: how often each occurs, and in what order."""

from st4rt_annot.schema.model import Particle


def occurrences(particle: Particle) -> dict[str, tuple[bool, bool]]:
    """For each member id, whether it is required and whether it can repeat."""
    found = {particle.member: (True, False)} if particle.kind == "member" else {}
    branches = [occurrences(child) for child in particle.children]
    for branch in branches:
        for member, (required, repeated) in branch.items():
            if member not in found:
                found[member] = required, repeated
            elif particle.kind == "choice":
                found[member] = required and found[member][0], repeated or found[member][1]
            else:
                found[member] = required or found[member][0], True
    alternatives = branches if particle.kind == "choice" else []
    return {
        member: (
            required and particle.min_occurs > 0 and all(member in branch for branch in alternatives),
            repeated or particle.max_occurs != 1,
        )
        for member, (required, repeated) in found.items()
    }


def runs(particle: Particle, members: list[str]) -> tuple[tuple[str, ...], ...]:
    """Put the members in an order that every valid instance keeps, with those that have none among them together."""
    bits = {member: 1 << index for index, member in enumerate(members)}
    earlier = dict.fromkeys(members, 0)  # for each member, the set of those that can come before it

    def visit(part: Particle, before: int) -> int:
        if part.kind == "member":
            earlier[part.member] |= before
            return bits[part.member]
        if part.max_occurs != 1 or part.kind == "all":
            inside = dict.fromkeys(leaves(part))
            together = sum(bits[member] for member in inside)
            for member in inside:
                earlier[member] |= before | together
            return together
        seen = 0
        for child in part.children:
            seen |= visit(child, before | seen if part.kind == "sequence" else before)
        return seen

    visit(particle, 0)
    listed = leaves(particle)
    # A name that stands in two places joins their orders, so the relation has to be closed.
    for shared in dict.fromkeys(
        member for member in members if len(listed) > len(members) and listed.count(member) > 1
    ):
        for member in members:
            if earlier[member] & bits[shared]:
                earlier[member] |= earlier[shared]
    # Members that can each come before the other have the same set, once they are in their own.
    groups: dict[int, list[str]] = {}
    for member in members:
        groups.setdefault(earlier[member] | bits[member], []).append(member)
    ordered: list[tuple[str, ...]] = []
    placed = 0
    while groups:
        ready = next(key for key, group in groups.items() if key & ~placed == sum(bits[member] for member in group))
        ordered.append(tuple(groups.pop(ready)))
        placed |= ready
    return tuple(ordered)


def leaves(particle: Particle) -> list[str]:
    if particle.kind == "member":
        return [particle.member]
    return [member for child in particle.children for member in leaves(child)]
