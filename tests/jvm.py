"""Fetch jars through Maven, compile Java and run it. Each function skips its test where the program is absent."""

import os
import subprocess
import tempfile
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_dir

from tests.support import need_program

JAXB = {
    "javax": ("javax.xml.bind:jaxb-api:2.3.1", "org.glassfish.jaxb:jaxb-runtime:2.3.9"),
    "jakarta": ("org.glassfish.jaxb:jaxb-runtime:4.0.9",),
}
XJC = {"javax": "org.glassfish.jaxb:jaxb-xjc:2.3.9", "jakarta": "org.glassfish.jaxb:jaxb-xjc:4.0.9"}

# These JVMs live for seconds, too short for the optimising compiler or a parallel collector to pay.
_QUICK_START = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
_POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>test</groupId><artifactId>jars</artifactId><version>1</version><dependencies>{}</dependencies></project>"""
_DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>{}</dependency>"
_NO_DEPENDENCIES = "<exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>"


@cache
def jars(*coordinates, alone=False):
    """The jars of these `group:artifact:version` and, unless `alone`, their dependencies. The list is cached."""
    maven = need_program("mvn")
    pom = _POM.format("".join(_DEPENDENCY.format(*name.split(":"), _NO_DEPENDENCIES * alone) for name in coordinates))
    folder = Path(user_cache_dir("st4rt-annot-tests"), sha256(pom.encode()).hexdigest()[:16])
    folder.mkdir(parents=True, exist_ok=True)
    listing = folder / "classpath.txt"

    def listed():
        return tuple(map(Path, listing.read_text().split(os.pathsep)))

    with FileLock(folder.with_name("maven.lock")):  # one for all, since two Mavens may spoil a download that they share
        if not (listing.exists() and all(jar.is_file() for jar in listed())):
            (folder / "pom.xml").write_text(pom)
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
            _run([maven, "-B", "-q", goal, f"-Dmdep.outputFile={listing}"], cwd=folder)
        return listed()


def jaxb_jars(jaxb="javax"):
    return jars(*JAXB[jaxb])


def javac(sources, out, classpath=(), *, release=8, options=()):
    """Compile files, and folders of files, into the folder `out`, which is returned."""
    files = [
        file for path in map(Path, sources) for file in (sorted(path.rglob("*.java")) if path.is_dir() else [path])
    ]
    out.mkdir(parents=True, exist_ok=True)
    command = [need_program("javac"), *(f"-J{flag}" for flag in _QUICK_START), "--release", release, "-proc:none"]
    command += ["-Xlint:-options", "-d", out, "-cp", _joined([out, *classpath]), *options]
    with tempfile.TemporaryDirectory() as scratch:
        listing = Path(scratch, "sources.txt")  # NeTEx has too many for a command line
        listing.write_text("".join(f'"{file.as_posix()}"\n' for file in files), encoding="utf-8")
        _run([*command, f"@{listing}"])
    return out


def java(main, *arguments, classpath, options=(), status=0):
    """Run a main class, and return the finished process with its `stdout` and `stderr` as text."""
    command = [need_program("java"), *_QUICK_START, "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", *options]
    return _run([*command, "-cp", _joined(classpath), main, *arguments], status=status)


def xjc(schemas, out, jaxb="javax", *, options=()):
    """Run xjc 2.3 for javax, or 4 for jakarta, into the folder `out`, which is returned."""
    out.mkdir(parents=True, exist_ok=True)
    arguments = ["-quiet", "-no-header", "-extension", "-encoding", "UTF-8", "-d", out, *options, *schemas]
    local_only = ["-Djavax.xml.accessExternalSchema=file", "-Djavax.xml.accessExternalDTD=file"]
    java("com.sun.tools.xjc.XJCFacade", *arguments, classpath=jars(XJC[jaxb], *JAXB[jaxb]), options=local_only)
    return out


def _joined(classpath):
    return os.pathsep.join(map(str, classpath))


def _run(command, *, cwd=None, status=0):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == status, f"{Path(command[0]).name}:\n{done.stdout[-6000:]}{done.stderr[:6000]}"
    return done
