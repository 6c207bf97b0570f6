"""Talks to the server with no browser."""

import http.client
import json
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed


def ask(client, verb, wanted, **fields):
    """Send a request, and read until some news has the wanted text."""
    client.send(json.dumps({"do": verb, **fields}))
    while wanted not in (news := client.recv(20)):
        pass
    return json.loads(news)


def is_told_on_closing(page, reason):
    with pytest.raises(ConnectionClosed, match=reason):
        while page.recv(20):
            pass
    return True


def get(hosting, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", hosting.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()
