"""The `review` command."""

import gc
import signal
from contextlib import nullcontext, suppress
from pathlib import Path

import click

from st4rt_annot.cli.options import FILE
from st4rt_annot.console import log


@click.command()
@click.argument("mapping", type=FILE)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Listen on this port, and not on any free one.")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
def review(mapping: Path, port: int, browser: bool) -> None:
    """Decide the doubtful types and members of MAPPING in a browser.

    Each decision is saved into MAPPING at once. The address that is printed holds a secret: keep it to yourself.
    """
    from st4rt_annot.review.launch import browser_at
    from st4rt_annot.review.server import ReviewServer

    with ReviewServer(mapping, port) as server, suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # a background job cannot be sent Ctrl+C
        gc.freeze()  # what was read stays to the end, and searching it for garbage would stall decisions
        click.echo(server.url)
        log.info("Each decision is saved into %s at once. Press Ctrl+C to stop.", mapping)
        with browser_at(server.url) if browser else nullcontext():
            server.serve_forever()
    log.info("Run `st4rt-annot generate` to bring Java and specs up to date.")
