"""What xjc makes of the real standards. It is kept in the user's cache, because xjc is slow."""

from hashlib import sha256
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_dir

from tests.jvm import XJC, xjc
from tests.support import standard


def xjc_sources(name, jaxb):
    """A folder that tests must not change."""
    schemas = standard(name)["schema"]
    key = sha256(repr((XJC[jaxb], [path.read_bytes() for path in schemas])).encode()).hexdigest()[:16]
    folder = Path(user_cache_dir("st4rt-annot-tests"), f"xjc-{Path(name).name}-{jaxb}-{key}")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "done").exists():
            # -nv: FSM has lists of lists, which XML Schema forbids.
            xjc(schemas, folder / "java", jaxb, options=["-nv", "-XautoNameResolution"])
            (folder / "done").touch()
    return folder / "java"
