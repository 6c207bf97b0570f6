"""`python -m rollhold`, the same as the `rollhold` command."""

from rollhold.ui.cli import main

main()
