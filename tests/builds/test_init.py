"""What `init` writes, and what it leaves as it was."""

import shutil

import pytest
from lxml import etree

from tests.projects import contents, write_mapping
from tests.support import REPOSITORY, run

POM = """<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
\t<!-- Geändert für die Bahn -->
\t<artifactId>mine</artifactId>
\t<properties/>
\t<dependencies><dependency><artifactId>jaxb-impl</artifactId></dependency></dependencies>
\t<build>
\t\t<plugins>
\t\t\t<plugin>
\t\t\t\t<artifactId>exec-maven-plugin</artifactId>
\t\t\t\t<version>3.1.0</version>
\t\t\t\t<executions><execution><id>mine</id></execution></executions>
\t\t\t</plugin>
\t\t</plugins>
\t</build>
</project>
"""


def is_kept_in(original, changed):
    rest = iter(changed)
    return all(byte in rest for byte in original)


def test_a_pom_keeps_its_bytes_its_plugins_and_its_jaxb(tmp_path):
    write_mapping(tmp_path / "R&D")
    original = POM.replace("\n", "\r\n").encode("latin-1")
    (tmp_path / "pom.xml").write_bytes(original)
    run("init", "maven", "--project", tmp_path)
    changed = (tmp_path / "pom.xml").read_bytes()
    pom = etree.fromstring(changed)
    assert is_kept_in(original, changed)
    assert changed.count(b"\n") == changed.count(b"\r\n")
    assert pom.findtext("{*}properties/{*}st4rt-annot.mapping") == "${project.basedir}/R&D/mapping.yaml"
    assert len(pom.findall(".//{*}dependency")) == 1
    exec_plugin, _ = pom.iterfind(".//{*}plugin")
    assert [version.text for version in exec_plugin.iterfind("{*}version")] == ["3.1.0"]
    assert [name.text for name in exec_plugin.iterfind(".//{*}id")] == [
        "mine",
        "st4rt-annot-generate",
        "st4rt-annot-check",
    ]


@pytest.mark.parametrize("tool", ["maven", "gradle"])
def test_a_second_run_changes_nothing(tmp_path, tool):
    write_mapping(tmp_path)
    run("init", tool, "--project", tmp_path)
    first = contents(tmp_path)
    assert "nothing was changed" in run("init", tool, "--project", tmp_path).stdout
    assert contents(tmp_path) == first


def test_a_kotlin_build_file_gets_one_line(tmp_path):
    write_mapping(tmp_path / "it's")
    (tmp_path / "build.gradle.kts").write_text("plugins { java }")
    run("init", "gradle", "--project", tmp_path)
    assert (tmp_path / "build.gradle.kts").read_text() == 'plugins { java }\n\napply(from = "st4rt-annot.gradle")\n'
    assert "file('it\\'s/mapping.yaml')" in (tmp_path / "st4rt-annot.gradle").read_text()


def test_the_gradle_example_has_the_script_that_init_writes(tmp_path):
    example = REPOSITORY / "examples/gradle"
    shutil.copytree(example / "src", tmp_path / "src")
    run("init", "gradle", "--project", tmp_path, "--require-resolved")
    assert (tmp_path / "st4rt-annot.gradle").read_text() == (example / "st4rt-annot.gradle").read_text()


def test_sources_that_the_build_compiles_are_changed_only_when_asked(tmp_path):
    mapping = write_mapping(tmp_path)
    mapping.write_text(mapping.read_text() + "java_sources: src/main/java\n")
    assert "Add --in-place" in run("init", "maven", "--project", tmp_path, status=2).stderr
    assert not (tmp_path / "pom.xml").exists()
    run("init", "maven", "--project", tmp_path, "--in-place")
    assert "<argument>--in-place</argument>" in (tmp_path / "pom.xml").read_text()


@pytest.mark.parametrize(
    ("pom", "told"),
    [
        (b"<project><packaging>pom</packaging></project>", "only gathers modules"),
        (b"<project><build></project>", "pom.xml:1: cannot be read as XML"),
        ("<project><build/></project>".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_pom_that_cannot_take_the_hook_stays_as_it_is(tmp_path, pom, told):
    write_mapping(tmp_path)
    (tmp_path / "pom.xml").write_bytes(pom)
    assert told in run("init", "maven", "--project", tmp_path, status=2).stderr
    assert (tmp_path / "pom.xml").read_bytes() == pom


def test_of_several_mappings_one_must_be_named(tmp_path):
    write_mapping(tmp_path / "a")
    chosen = write_mapping(tmp_path / "b")
    assert "--mapping" in run("init", "gradle", "--project", tmp_path, status=2).stderr
    run("init", "gradle", "--project", tmp_path, "--mapping", chosen)
    assert "b/mapping.yaml" in (tmp_path / "st4rt-annot.gradle").read_text()


def test_inputs_include_the_schemas_that_the_mapping_does_not_name():
    folder = (REPOSITORY / "examples/gradle/src/main/st4rt").resolve()
    listed = run("inputs", folder / "mapping.yaml").stdout.splitlines()
    assert listed == [str(folder / name) for name in ("mapping.yaml", "ticket.xsd", "money.xsd")]
