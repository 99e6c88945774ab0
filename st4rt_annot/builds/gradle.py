"""Add the hook to a Gradle build: a script of our own, and one line in the user's that applies it."""

import re
from pathlib import Path

from st4rt_annot.builds.hook import Hook, has_jaxb
from st4rt_annot.errors import InputError
from st4rt_annot.sources.edits import Insertion, insert
from st4rt_annot.templating import template

SCRIPT = "st4rt-annot.gradle"

_APPLY = {"build.gradle": f"apply from: '{SCRIPT}'\n", "build.gradle.kts": f'apply(from = "{SCRIPT}")\n'}
_APPLIED = re.compile(rb"^[ \t]*apply\b.*" + re.escape(SCRIPT.encode()), re.MULTILINE)


def hook_into_gradle(project: Path, hook: Hook) -> dict[Path, bytes]:
    """The new content of each file that has to change."""
    path = next((project / name for name in _APPLY if (project / name).exists()), project / "build.gradle")
    content = path.read_bytes() if path.exists() else template("builds/build.gradle.jinja").render().encode()
    if b"\0" in content:
        raise InputError("is saved as UTF-16, which Gradle cannot read", cure="Save it as UTF-8.", file=path)
    changes = {}
    if not (project / SCRIPT).exists():  # one that is there may have been edited
        jaxb = not has_jaxb(content.decode("latin-1"))
        mapping = re.sub(r"[\\']", r"\\\g<0>", hook.mapping)
        script = template(f"builds/{SCRIPT}.jinja").render(hook=hook, mapping=mapping, jaxb=jaxb)
        changes[project / SCRIPT] = script.encode()
    if not _APPLIED.search(content):
        gap = "\n" if content.endswith((b"\n", b"\r")) else "\n\n"
        changes[path] = insert(content, [Insertion(len(content), gap + _APPLY[path.name])])
    return changes
