"""Say in words why a term is suggested, and what speaks against it."""

from collections.abc import Iterator

from st4rt_annot.matching.routes import SIGNAL
from st4rt_annot.words.lexicon import Words

Evidence = dict[str, float]  # the signals of one option

OTHER_LINKS = "but another link leads there too, and the names do not say which is meant"
HELD = "not accepted: "  # before the reason why a confident first candidate is left to the user
_NOTHING = ("nothing speaks clearly for it",)


def class_reasons(evidence: Evidence, ours: Words, theirs: Words) -> tuple[str, ...]:
    said = list(_about_words(evidence, ours, theirs))
    for signal, least, reason in (
        ("members", 0.25, "members of the type match properties of the class"),
        ("incoming", 0.4, "an element of this type matches a property that leads to the class"),
        ("parent", 0.4, "the likely class of the enclosing type leads to it"),
        ("children", 0.3, "it leads to the likely classes of the type's elements"),
        ("heirs", 0.3, "the likely classes of the derived types lie below it"),
        ("base", 0.4, "it is, or lies below, the likely class of the base type"),
    ):
        if evidence.get(signal, 0) >= least:
            said.append(reason)
    return (*(said or _NOTHING), *_doubts(evidence))


def member_reasons(
    evidence: Evidence, ours: Words, theirs: Words, chain: list[str], start: str, held: str
) -> tuple[str, ...]:
    """`chain` has the names of the links and the property; `start` and `held` name the classes at its ends, if any."""
    said = list(_about_words(evidence, ours, theirs))
    if start:
        said.append(
            f"{start} leads to it through {' / '.join(chain[:-1])}" if chain[1:] else f"{start} has this property"
        )
    elif chain[1:]:
        said.append(f"{chain[-2]} leads to a node that has the value in {chain[-1]}")
    if held and evidence.get("range", 0) >= 0.3:
        said.append(f"it leads to {held}, the likely class of the value")
    elif evidence.get("named range", 0) >= 0.5:
        said.append("it leads to a class that is named like the member")
    if evidence.get("route", 0) >= 0.4 and not start:
        said.append("the ontology describes it with words of the enclosing type")
    if evidence.get("codes", 0) >= 0.4:
        said.append("the values of the enumeration are among those that it takes")
    if evidence.get("precedent", 0) >= 0.5:
        said.append("it was confirmed for another member of this name or choice")
    return (*(said or _NOTHING), *_doubts(evidence))


def _about_words(evidence: Evidence, ours: Words, theirs: Words) -> Iterator[str]:
    if SIGNAL in evidence:
        yield f"the averaged word vectors have a cosine of {evidence[SIGNAL]:.2f}"
        return
    shared = [word for word in theirs if word in ours]
    if len(shared) == len(theirs) and set(ours) <= set(theirs):
        yield "the names have the same words"
    elif evidence["same words"] >= 0.4:
        yield f'"{" ".join(ours)}" and "{" ".join(theirs)}" say the same here'
    elif shared:
        yield f"the names share {', '.join(dict.fromkeys(shared))}"
    elif min(evidence["recall"], evidence["precision"]) >= 0.25:
        yield f'"{" ".join(ours)}" is close to "{" ".join(theirs)}"'
    if evidence.get("definition", 0) >= evidence["recall"] + 0.25:
        yield "its definition has words of the name"
    if evidence.get("documentation", 0) >= evidence["precision"] + 0.3:
        yield "the schema's documentation has words of its name"


def _doubts(evidence: Evidence) -> Iterator[str]:
    if evidence.get("kind", 1) <= 0.3:
        yield "but it takes another kind of value"
    if evidence.get("rival", 0) <= -0.4:
        yield "but another member of the type fits it better"
    if evidence.get("obscure", 0) < 0:
        yield "but it is deprecated, or meant for annotations"
