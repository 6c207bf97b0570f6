"""The colours of the window and the charts. Text has a contrast of 4.5 to 1 or more."""

from typing import NamedTuple


class Colours(NamedTuple):
    page: str
    panel: str
    line: str
    text: str
    muted: str
    players: tuple[str, ...]  # the first two are orange and blue, for colour-blind eyes
    accent: str
    on_accent: str  # text on the accent, or on a player's colour
    wash: str  # a pale tint of the accent, to go behind text
    felt: str
    felt_edge: str
    inaccuracy: str  # this and the next two colour errors in a review
    mistake: str
    blunder: str
    on_felt: str = "#FFFFFF"
    gold: str = "#FFD877"  # marks on the felt
    disaster: str = "#7A1D16"  # the felt, when a score is wiped
    die: str = "#FCFAF3"
    pip: str = "#22262B"
    red_pip: str = "#C0281C"


LIGHT = Colours(
    page="#F3F0E8",
    panel="#FFFFFF",
    line="#D8D3C5",
    text="#22262B",
    muted="#596068",
    players=("#B4421C", "#1F5FAE", "#7B3FA0", "#2B6E2F", "#A8246B", "#7A5A00"),
    accent="#1F6650",
    on_accent="#FFFFFF",
    wash="#DFEDE6",
    felt="#236B55",
    felt_edge="#174A3B",
    inaccuracy="#6F5A00",
    mistake="#A04A00",
    blunder="#B4161C",
)
DARK = Colours(
    page="#15181C",
    panel="#21252B",
    line="#3A414B",
    text="#ECEFF3",
    muted="#A7AFBA",
    players=("#FF9C74", "#7FB9FF", "#CFA6F2", "#8FD68B", "#FF9AC8", "#E6C65C"),
    accent="#74D2AE",
    on_accent="#15181C",
    wash="#263D37",
    felt="#1B5142",
    felt_edge="#11342B",
    inaccuracy="#E6D25C",
    mistake="#FFB061",
    blunder="#FF9090",
)
