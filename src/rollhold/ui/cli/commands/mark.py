"""`mark`: opens the desk at which an assignment's class is marked."""

import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

import click

from rollhold.storage.store import Store
from rollhold.ui.cli import options
from rollhold.ui.cli.failures import complain
from rollhold.ui.web.desk import DeskServer


@click.command(epilog=options.examples("mark project3", "mark project3 --port 8000 --no-browser"))
@click.argument("folder")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default, 7177.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def mark(folder: str, port: int | None, no_browser: bool) -> None:
    """Mark a class in your browser, until Ctrl-C.

    FOLDER is an assignment's, to which `rollhold check` has added the work.
    """
    with closing(DeskServer(Path(options.from_home(folder)), Store(complain), port)) as server:
        print(f"Open this link to mark: {server.link}")
        print("Only this computer can. Each change is saved at once. Ctrl-C stops.", flush=True)
        if warning := server.desk.final.work.checker.grader.sandbox.warning:
            complain(warning)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            while True:
                server.desk.keep_up()
    print("\nStopped. `rollhold mark` goes on with the same link.")
