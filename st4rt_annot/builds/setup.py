"""Set up a build, and tell it what generation depends on."""

from pathlib import Path
from typing import Literal

from st4rt_annot.builds.gradle import hook_into_gradle
from st4rt_annot.builds.hook import plan_hook
from st4rt_annot.builds.maven import hook_into_maven
from st4rt_annot.output import write_atomically
from st4rt_annot.project import open_project

BuildTool = Literal["maven", "gradle"]


def init_build(
    tool: BuildTool,
    project: Path,
    mapping: Path | None = None,
    *,
    require_resolved: bool = False,
    in_place: bool = False,
) -> list[Path]:
    """Make a project generate from a mapping file and check it. Returns the files written: none the second time."""
    hook = plan_hook(project, mapping, require_resolved, in_place)
    changes = hook_into_maven(project, hook) if tool == "maven" else hook_into_gradle(project, hook)
    for path, content in changes.items():
        write_atomically(path, content)
    return list(changes)


def build_inputs(mapping: Path) -> list[Path]:
    """The mapping file, every XSD that it leads to, its catalogs and its Java sources."""
    return [mapping.resolve(), *open_project(mapping).inputs]
