"""The example projects in real Maven and Gradle, in a path with spaces."""

import os
import shutil
import subprocess
import sysconfig

import pytest

from tests.projects import write_mapping
from tests.sources.handwritten import PLAIN, write_sources
from tests.support import REPOSITORY, need_program, run

COMMANDS = {
    "maven": ("mvn", "--batch-mode", "--no-transfer-progress", "verify"),
    "gradle": ("gradle", "--no-daemon", "--console=plain", "--warning-mode=fail", "--configuration-cache", "build"),
}
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def build(tool, project, *, passes=True):
    program, *arguments = COMMANDS[tool]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        [need_program(program), *arguments],
        cwd=project,
        env=os.environ | {"PATH": path, "JAVA_TOOL_OPTIONS": QUICK_START},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode == 0) == passes, done.stdout
    return done.stdout


def copy_of(tool, folder):
    output = shutil.ignore_patterns("target", "build", ".gradle")
    return shutil.copytree(REPOSITORY / "examples" / tool, folder / "my rail project", ignore=output)


def compiled(project):
    return {path: path.stat().st_mtime_ns for path in project.rglob("*.class")}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(("tool", "term"), [("maven", "ref:leavesAt"), ("gradle", "ref:holderName")])
def test_an_example_builds_once_and_a_bad_mapping_fails_it(tmp_path, tool, term):
    project = copy_of(tool, tmp_path)
    mapping = project / "src/main/st4rt/mapping.yaml"
    assert "No faults found." in build(tool, project)
    (results,) = project.rglob("TEST-*.xml")
    assert 'failures="0"' in results.read_text()
    assert 'tests="0"' not in results.read_text()
    (jar,) = [*project.glob("target/*.jar"), *project.glob("build/libs/*.jar")]
    resources = list(next(project.glob("*/generated*/st4rt-annot/resources")).iterdir())
    assert resources
    assert all(path.name.encode() in jar.read_bytes() for path in resources)

    classes = compiled(project)
    second = build(tool, project)
    assert compiled(project) == classes
    assert {"maven": "is up to date.", "gradle": ":st4rtGenerate UP-TO-DATE"}[tool] in second

    edit(mapping, term, f"{term}t")
    assert f"the ontology does not declare the property {term}t" in build(tool, project, passes=False)
    edit(mapping, f"{term}t", f"x{term}")
    assert f"the prefix of x{term} is not declared" in build(tool, project, passes=False)


def test_gradle_notices_a_new_member_in_an_included_schema(tmp_path):
    project = copy_of("gradle", tmp_path)
    build("gradle", project)
    edit(project / "src/main/st4rt/money.xsd", "</xs:complexType>", '<xs:attribute name="Tax"/></xs:complexType>')
    assert "Money/@Tax is unresolved" in build("gradle", project, passes=False)


@pytest.mark.parametrize("tool", list(COMMANDS))
def test_init_alone_makes_a_project_that_builds(tmp_path, tool):
    shutil.copytree(REPOSITORY / "examples/maven/src/main/st4rt", tmp_path / "new project/standard")
    run("init", tool, "--project", tmp_path / "new project")
    build(tool, tmp_path / "new project")
    assert any(path.name == "Departure.class" for path in compiled(tmp_path))


@pytest.mark.parametrize("tool", list(COMMANDS))
def test_a_build_annotates_its_own_sources_once(tmp_path, tool):
    lines = PLAIN.replace("Größe", "").replace("über Zürich", "").splitlines(keepends=True)
    java_8 = "".join(line for line in lines if not any(word in line for word in ('"""', "falle", "Strecke")))
    source = write_sources(tmp_path / "src/main/java", java_8) / "a/b/Reise.java"
    mapping = write_mapping(tmp_path / "src/main/st4rt", "Trip: ref:Journey")
    mapping.write_text(mapping.read_text() + "java_sources: ../java\n")
    run("init", tool, "--project", tmp_path, "--in-place")
    build(tool, tmp_path)
    assert '@RdfsClass("ref:Journey")' in source.read_text()
    classes = compiled(tmp_path)
    assert any(path.name == "BoundNode.class" for path in classes)
    build(tool, tmp_path)
    assert compiled(tmp_path) == classes
