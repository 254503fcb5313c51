"""The link that opens one play in BG Stats. Only a reader's own tap follows it."""

from datetime import UTC, datetime
from urllib.parse import quote

import msgspec

from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, Player, ShelfGame
from tablekeeper.records.naming import team_of

ANONYMOUS_NAME = "Anonymous player"

_LINK = "https://app.bgstatsapp.com/createPlay.html?data="


def bgstats_link(play: Play, people: dict[str, Person], game: ShelfGame) -> str:
    def player(position: int, each: Player) -> dict[str, object]:
        person = resolved(people, each.person)
        return {
            "name": person.name if person else ANONYMOUS_NAME,
            "sourcePlayerId": person.id if person else f"anonymous-{position}",
            "winner": each.won,
            "startPlayer": each.started,
            **({} if each.score is None else {"score": each.score}),
            **({"team": team_of(each, play)} if each.team else {}),
        }

    data = {
        "sourceName": "Tablekeeper",
        "sourcePlayId": play.id,
        "playDate": f"{datetime.fromtimestamp(play.started, UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": minutes_of(play),
        "game": {
            "name": game.name,
            "sourceGameId": game.id,
            "highestWins": play.wins != "lowest",
            "noPoints": all(each.score is None for each in play.players),
            **({"bggId": game.bgg} if game.bgg else {}),
        },
        "players": [player(*each) for each in enumerate(play.players, start=1)],
    }
    return _LINK + quote(msgspec.json.encode(data), safe="")


def minutes_of(play: Play) -> int:
    return round((play.seconds or 0) / 60)
