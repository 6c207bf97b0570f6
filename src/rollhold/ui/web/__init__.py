"""The server for `rollhold host`, and the page that it serves."""
