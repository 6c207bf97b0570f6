"""`host`: serves the games to phones and browsers."""

import sys
from contextlib import closing, suppress
from itertools import zip_longest

import click
import segno

from rollhold.storage.store import Store
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.output import in_black_on_white, say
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
        print(_qr_code(link))
        for other in others:
            print(f"Or, on another of this computer's networks: {other}")
        print("Anyone with the link can play and watch. Ctrl-C stops hosting.", flush=True)
        with suppress(KeyboardInterrupt):
            hosting.wait()
    say("\nStopped. `rollhold host` goes on with the same link and tables.")


def _qr_code(link: str) -> str:
    """Two rows of squares to a line, or one where the terminal has no half blocks."""
    rows = [list(row) for row in segno.make(link, micro=False).matrix_iter(border=2)]
    encoding = sys.stdout.encoding or "ascii"
    if "▀".encode(encoding, "replace").decode(encoding) == "▀":
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = [
            "".join(" ▄▀█"[2 * top + low] for top, low in zip(*pair, strict=True)) for pair in pairs
        ]
    else:
        lines = ["".join("##" if dark else "  " for dark in row) for row in rows]
    return "\n".join(in_black_on_white(line) for line in lines)
