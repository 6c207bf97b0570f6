"""Charts, for the window and for files alike. The only importer of matplotlib."""
