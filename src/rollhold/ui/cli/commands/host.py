"""`host`: serves the games to phones and browsers."""

import io
from contextlib import closing, suppress

import click
import segno

from rollhold.storage.store import Store
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.terminal.encoding import can_print
from rollhold.ui.web.hosting import Hosting
from rollhold.ui.web.server import PUPILS_PAGE


@click.command(
    epilog=options.examples(
        "host",
        "host --skunk",
        "host --adapter en0",
        "host --local --port 8000 --public-url https://dice.example.org",
    )
)
@click.option("--skunk", is_flag=True, help="Play Skunk with a whole class, on a projector.")
@click.option("--local", is_flag=True, help="Serve this machine alone.")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="By default, the last one used."
)
@click.option(
    "--public-url", default="", metavar="URL", help="Your HTTPS proxy's or tunnel's address."
)
@click.option(
    "--adapter", default="", metavar="NAME", help="The network for the link. It is remembered."
)
@click.option("--new-key", is_flag=True, help="Make a new link, and close every table.")
def host(
    skunk: bool, local: bool, port: int | None, public_url: str, adapter: str, new_key: bool
) -> None:
    """Let friends play from their phones and browsers, until Ctrl-C."""
    with closing(Hosting(Store(complain), local, port, public_url, new_key, adapter)) as hosting:
        for note in hosting.notes:
            complain(note)
        if skunk:
            _print_skunks_links(hosting)
        else:
            _print_tables_links(hosting)
        print("Anyone with the link can play and watch. Ctrl-C stops hosting.", flush=True)
        with suppress(KeyboardInterrupt):
            hosting.wait()
    again = "`rollhold host --skunk`" if skunk else "`rollhold host`"
    print(f"\nStopped. {again} goes on with the same link and {'class' if skunk else 'tables'}.")


def _print_tables_links(hosting: Hosting) -> None:
    print(f"Open this link to play: {hosting.link}")
    _print_qr_code(hosting.link)
    _print_other_links(hosting, "")
    print(f"Your own link, to remove a guest, close a table or play Skunk:\n  {hosting.hosts_link}")


def _print_skunks_links(hosting: Hosting) -> None:
    print(f"Pupils join at {hosting.pupils_link}")
    print(f"Open this for the projector, and keep it to yourself: {hosting.projectors_link}")
    if pupils := hosting.skunk.view.state.pupils:
        print(
            f"The last class, of {len(pupils)}, is still at the table. "
            "To begin afresh, choose Close table on the projector."
        )
    _print_other_links(hosting, PUPILS_PAGE)


def _print_other_links(hosting: Hosting, page: str) -> None:
    """Say which adapter the link is for, and list the others with the option that picks each."""
    links = {route: hosting.link_at(route.address) for route in hosting.addresses.routes}
    if others := {route: link for route, link in links.items() if link != hosting.link}:
        for route in links:
            if route not in others:
                print(f"That is for {route.adapter}.", end=" ")
        print("If a phone cannot open it, try another:")
        for (adapter, _), link in others.items():
            print(f'  {link}{page}  (--adapter "{adapter}")')


def _print_qr_code(link: str) -> None:
    """Print the link as a QR code: at half the height, if the terminal has half blocks."""
    code, text = segno.make(link, micro=False), io.StringIO()
    if not can_print("▀"):
        code.terminal(border=2)
        return
    code.terminal(text, border=2, compact=True)
    for line in text.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")  # a scanner needs these in any theme
