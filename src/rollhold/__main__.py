"""`python -m rollhold`, the same as the `rollhold` command."""

from rollhold.cli import main

main()
