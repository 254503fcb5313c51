"""As much of BG Stats' file format as the table reads and writes. An export and a `.bgsplay` agree.

Each `id` and `...RefId` means something only within one file. A date is local time, in no stated
zone. `meta_data` and `scoresheet` are JSON inside a string.
"""

from msgspec import Raw, Struct

from tablekeeper.api.game import WonBy
from tablekeeper.api.text import Text
from tablekeeper.records.model import Status

Words = str | int | float | None
"""Text, which a program that rewrote the file may have made into a number."""


class Part(Struct, rename="camel", kw_only=True):
    pass


class File(Part):
    """Each record is decoded by itself, so that an odd one costs only itself."""

    games: list[Raw]
    players: list[Raw]
    plays: list[Raw]
    locations: list[Raw] | None = None


class Game(Part):
    id: int
    uuid: str | None = None
    name: Words = None
    modification_date: str | None = None
    bgg_id: int | None = 0
    bgg_name: Words = ""
    cooperative: bool | None = False
    highest_wins: bool | None = True
    no_points: bool | None = False
    uses_teams: bool | None = False
    is_base_game: int | bool | None = 0
    is_expansion: int | bool | None = 0


class Named(Part):
    """A player or a location."""

    id: int
    uuid: str | None = None
    name: Words = None
    modification_date: str | None = None


class Player(Named):
    is_anonymous: bool | None = False


class Score(Part):
    player_ref_id: int
    score: Words = None
    winner: bool | None = False
    start_player: bool | None = False
    new_player: bool | None = False
    seat_order: int | None = 0
    rank: Words = 0
    team: Words = ""
    anonymous_name: Words = ""
    meta_data: str | None = None


class Play(Part):
    game_ref_id: int
    play_date: str
    player_scores: list[Score] | None = None
    uuid: str | None = None
    entry_date: str | None = None
    modification_date: str | None = None
    duration_min: int | float | None = 0
    ignored: bool | None = False
    uses_teams: bool | None = False
    manual_winner: bool | None = True
    rounds: int | None = 0
    location_ref_id: int | None = None
    comments: Words = ""
    scoresheet: str | None = None
    meta_data: str | None = None


class Row(Part):
    label: Words = None
    scores: dict[str, Words] = {}
    """By each player's `ScoreNotes.score_uuid`."""
    negative: bool = False
    """Its scores are stored without their sign."""
    ignored_for_total: bool = False
    show_with_expansions: list[int] = []
    min_player_count: int = 0
    max_player_count: int = 0


class Group(Part):
    label: Words = None
    rows: list[Row] = []
    show_with_expansions: list[int] = []
    max_player_count: int = 0
    max_real_player_count: int = 0


class Sheet(Part):
    groups: list[Group] = []
    rounds: list[Group] = []


class ScoreNotes(Part):
    """A score's `meta_data`."""

    score_uuid: str = ""


class OwnNotes(Part):
    """What the format has no place for, so that a play comes whole to another table."""

    status: Status
    wins: WonBy
    seconds: int | None
    struck: bool
    lost_play: bool
    game: str
    preset: str | None
    title: Text
    preset_label: Text


class PlayNotes(Part):
    """A play's `meta_data`."""

    tablekeeper: OwnNotes | None = None
