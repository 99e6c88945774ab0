"""Convert a message from one standard to another, and account for each of its values."""

from msgspec import Struct

from st4rt_annot.convert.files import Input, read_whole
from st4rt_annot.convert.graph import Graph, triples_of
from st4rt_annot.convert.lifting import Lifting
from st4rt_annot.convert.losses import Lost, lost_values
from st4rt_annot.convert.lowering import Lowering
from st4rt_annot.convert.standard import Standard
from st4rt_annot.errors import InputError
from st4rt_annot.garbage import collector_paused
from st4rt_annot.xmlfile import parse_xml_bytes


class Conversion(Struct, frozen=True):
    xml: str | None  # None if no root element of the target fits
    lost: list[Lost]
    missing: list[str]  # the path of each required member of the target that stayed empty
    errors: list[str]  # why the result is invalid
    warnings: list[str]  # where the source is invalid, or the mappings leave open where something belongs

    @property
    def is_valid(self) -> bool:
        return not self.errors


@collector_paused()
def convert_message(source: Standard, target: Standard, message: Input, root: str | None = None) -> Conversion:
    """`root` names the target's root element, for where the classes leave that open."""
    content, file = read_whole(message)
    lifting = traced(source, content, file)
    lifting.keys.unlink_repeated(lifting.links)
    graph = Graph(triples_of(lifting.nodes), file)
    warnings = lifting.warnings.lines(file)
    node, choice = target.chooser.roots(graph, target.root_named(root))[0]
    if choice is None:
        error = f"{target.no_root(graph, [node])}: give both roots one class, or name the element with --root"
        return Conversion(None, lost_values(lifting, None), [], [error], warnings)
    lowered, lowering = target.lower_from(graph, node, choice)
    _refuse_clashes(lifting, lowering, file)
    lost = lost_values(lifting, lowering)
    warnings += (f"{file}: {doubt}" for doubt in lowering.doubts)
    return Conversion(lowered.xml, lost, lowered.missing, target.check(lowered.xml.encode()), warnings)


def _refuse_clashes(lifting: Lifting, lowering: Lowering, file: str) -> None:
    """One element would be written with the values of another. What the target does not read does no harm."""
    read = {statement[:2] for statement in lowering.used} if lifting.clashes else set()
    for clash in lifting.clashes:
        if any((clash.subject, name) in read for name in clash.properties):
            cure = "Correct the message, or take the key out of the mapping if such elements are different things."
            raise InputError(clash.problem, cure=cure, file=file, line=clash.line)


def traced(standard: Standard, content: bytes, file: str) -> Lifting:
    lifting = Lifting(standard.shapes, traced=True)
    lifting.message(parse_xml_bytes(content, file), file)
    return lifting
