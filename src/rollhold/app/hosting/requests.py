"""What a guest has sent. Nothing in it is trusted."""

import hashlib
import json
import re
from typing import TypeVar

from rollhold.errors import RollholdError

Value = TypeVar("Value")
MOST_SECRETS = 60


class Request:
    def __init__(self, text: str) -> None:
        try:
            self._fields = json.loads(text)
        except (ValueError, RecursionError):
            self._fields = None
        self.verb = self.get("do", str)

    def has(self, name: str) -> bool:
        return name in self._fields

    def get(self, name: str, kind: type[Value]) -> Value:
        value = self._fields.get(name) if isinstance(self._fields, dict) else None
        if type(value) is not kind:
            raise RollholdError(f"That request has no proper {name}.")
        return value

    @property
    def secret(self) -> str:
        return _digest(self.get("secret", str))

    @property
    def secrets(self) -> set[str]:
        return set(map(_digest, self.get("secrets", list)[-MOST_SECRETS:]))


def _digest(secret: object) -> str:
    """A guest's device makes a secret for each seat that it takes. We keep only this."""
    if not isinstance(secret, str) or not re.fullmatch(r"[0-9a-f]{32}", secret):
        raise RollholdError("That request has no proper secret.")
    return hashlib.sha256(secret.encode()).hexdigest()
