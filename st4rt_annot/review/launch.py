"""Open a secret address in the user's browser without showing it to other users of the machine."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from st4rt_annot.templating import template


@contextmanager
def browser_at(url: str) -> Iterator[None]:
    """Anyone can list a browser's arguments, so it is given a file that only the user can read, which leads on."""
    with TemporaryDirectory(prefix="st4rt-annot-") as folder:
        forward = Path(folder, "review.html")
        forward.write_text(template("report/forward.html.jinja").render(url=url), encoding="utf-8")
        # Some browsers return only when they are closed, and need the server meanwhile.
        threading.Thread(target=webbrowser.open, args=(forward.as_uri(),), daemon=True).start()
        yield
