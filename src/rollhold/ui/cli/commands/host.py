"""`host`: serves the games to phones and browsers."""

import io
from contextlib import closing, suppress

import click
import segno

from rollhold.storage.store import Store
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import can_print, say
from rollhold.ui.web.hosting import Hosting


@click.command(
    epilog=options.examples(
        "host", "host --local --port 8000 --public-url https://dice.example.org"
    )
)
@click.option("--local", is_flag=True, help="Serve this machine alone.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="By default, the last one used."
)
@click.option(
    "--public-url", default="", metavar="URL", help="Your HTTPS proxy's or tunnel's address."
)
@click.option("--new-key", is_flag=True, help="Make a new link, so that the old one stops working.")
def host(local: bool, port: int | None, public_url: str, new_key: bool) -> None:
    """Let friends play from their phones and browsers, until Ctrl-C."""
    with closing(Hosting(Store(complain), local, port, public_url, new_key)) as hosting:
        for note in hosting.notes:
            complain(note)
        link, *others = hosting.links
        print(f"Open this link to play: {link}")
        _print_qr_code(link)
        for other in others:
            print(f"Or, on another of this computer's networks: {other}")
        print("Anyone with the link can play and watch. Ctrl-C stops hosting.", flush=True)
        with suppress(KeyboardInterrupt):
            hosting.wait()
    say("\nStopped. `rollhold host` goes on with the same link and tables.")


def _print_qr_code(link: str) -> None:
    """Print the link as a QR code: at half the height, if the terminal has half blocks."""
    code, text = segno.make(link, micro=False), io.StringIO()
    if not can_print("▀"):
        code.terminal(border=2)
        return
    code.terminal(text, border=2, compact=True)
    for line in text.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")  # a scanner needs these in any theme
