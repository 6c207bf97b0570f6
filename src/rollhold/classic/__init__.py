"""The handouts' classes, under the handouts' own camelCase names."""

from rollhold.classic.gvdie import GVdie
from rollhold.classic.pig import Pig
from rollhold.classic.sevens import Sevens

__all__ = ["GVdie", "Pig", "Sevens"]
