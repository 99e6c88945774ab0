"""What a build is to run, whichever tool it uses."""

import os
from pathlib import Path

from msgspec import Struct

from st4rt_annot.console import log
from st4rt_annot.errors import InputError
from st4rt_annot.freshness import relative
from st4rt_annot.mapping.file import read_mapping
from st4rt_annot.mapping.model import Jaxb

_JAXB_RUNTIMES: dict[Jaxb, str] = {"javax": "2.3.9", "jakarta": "4.0.9"}
_BUILD_OUTPUT = {"target", "build", "node_modules"}


class Hook(Struct, frozen=True):
    mapping: str  # relative to the project, with forward slashes
    options: tuple[str, ...]  # of `generate`
    jaxb_version: str  # of org.glassfish.jaxb:jaxb-runtime


def plan_hook(project: Path, mapping: Path | None, require_resolved: bool, in_place: bool) -> Hook:
    path = mapping or _only_mapping(project)
    jaxb: Jaxb = "javax"
    if path.exists():
        settings = read_mapping(path).settings
        jaxb, sources = settings.jaxb, settings.java_sources
        if in_place and not sources:
            cure = "Leave out --in-place, or name them with `annotate --java-sources`."
            raise InputError("names no Java sources to change in place", cure=cure, file=path)
        if sources and not in_place and _is_compiled(sources, project.resolve()):
            problem = "the build compiles its Java sources already, and would also compile their annotated copies"
            cure = "Add --in-place. Or move them to a folder such as src/main/xjc, and change their path in this file."
            raise InputError(problem, cure=cure, file=path)
    else:
        log.warning(f"{path} is not there yet. Make it with `st4rt-annot annotate` before you build.")
    options = {"--require-resolved": require_resolved, "--in-place": in_place}
    chosen = tuple(option for option, wanted in options.items() if wanted)
    return Hook(relative(path.resolve(), project.resolve()), chosen, _JAXB_RUNTIMES[jaxb])


def _is_compiled(sources: Path, project: Path) -> bool:
    """Whether sources lie where a build keeps its own, or where an xjc plugin puts them."""
    return any(sources.is_relative_to(project / folder) for folder in ("src/main/java", "target", "build"))


def has_jaxb(dependencies: str) -> bool:
    return any(word in dependencies for word in ("jaxb-runtime", "jaxb-impl", "jaxb-api", "xml.bind"))


def _only_mapping(project: Path) -> Path:
    found = []
    for folder, below, files in os.walk(project):
        below[:] = sorted(name for name in below if name not in _BUILD_OUTPUT and not name.startswith("."))
        found += [Path(folder, name) for name in sorted(files) if name.endswith("mapping.yaml")]
    if len(found) > 1:
        problem = f"holds {len(found)} mapping files, such as {found[0]} and {found[1]}"
        raise InputError(problem, cure="Name the one to build with --mapping.", file=project)
    return found[0] if found else project / "mapping.yaml"
