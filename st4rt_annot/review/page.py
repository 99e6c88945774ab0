"""One self-contained page, for the static report and for the review server."""

from base64 import b64encode
from hashlib import sha256

import msgspec
from msgspec import Struct

from st4rt_annot.locations import TEMPLATES
from st4rt_annot.mapping.model import Settings
from st4rt_annot.review.outline import Row
from st4rt_annot.review.view import View
from st4rt_annot.templating import template

# The scripts share one scope, in this order.
_SCRIPTS = ("dom", "model", "overview", "list", "detail", "server", "editing", "finder", "main")
_STYLES = ("base", "overview", "list", "detail", "dialogs")


class Page(Struct, frozen=True):
    rows: list[Row]
    queue: list[int]
    view: View
    revision: str | None = None  # of the mapping file, if a server takes decisions


def title_of(settings: Settings) -> tuple[str, str]:
    """What is mapped, and to what."""
    schemas, ontologies = (
        f"{paths[0].name} and {len(paths) - 1} more" if paths[1:] else "".join(path.name for path in paths)
        for paths in (settings.schemas, settings.ontologies)
    )
    return schemas, ontologies or "no ontology"


def render_page(settings: Settings, page: Page) -> str:
    script = "".join(_asset(f"{name}.js") for name in _SCRIPTS)
    style = "".join(_asset(f"{name}.css") for name in _STYLES)
    # Without "<", nothing in the data can end the script element that holds it.
    data = msgspec.json.encode(page).replace(b"<", rb"\u003c").decode()
    source, target = title_of(settings)
    return template("report/page.html.jinja").render(
        source=source,
        target=target,
        live=page.revision is not None,
        policy=f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'",
        script=script,
        style=style,
        data=data,
    )


def _asset(name: str) -> str:
    return (TEMPLATES / "report" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
