"""Where the shipped templates and the user's cache are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries the templates inside the package; a checkout keeps them beside it.
TEMPLATES = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"


def cache_folder() -> Path:
    """The folder for results that can be computed again. It may not exist yet."""
    from platformdirs import user_cache_dir

    return Path(os.environ.get("ST4RT_ANNOT_CACHE") or user_cache_dir("st4rt-annot"))
