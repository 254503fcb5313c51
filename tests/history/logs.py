"""Files as BG Stats writes them: small ones by hand, and years of plays by chance."""

import json
import random
import uuid
from datetime import datetime, timedelta


def uuid_of(*parts):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(parts))).upper()


class Log:
    """People and games are made as they are first named. "Ann#2" is a second Ann."""

    def __init__(self, owner="host"):
        self.owner = owner
        self.players, self.games, self.plays = {}, {}, []

    def player(self, name, **fields):
        return self._record(self.players, name, {"isAnonymous": False, **fields})

    def game(self, name, **fields):
        return self._record(self.games, name, {"highestWins": True, "bggId": 0, **fields})

    def _record(self, records, name, fields):
        if name not in records:
            key = uuid_of(self.owner, records is self.games, name)
            records[name] = {"id": len(records) + 1, "uuid": key, "name": name.split("#")[0]}
            records[name] |= fields
        return records[name]["id"]

    def play(self, game, scores, winners=None, date=None, rows=(), **fields):
        """`scores` are by name, and the first player wins. `rows` have a label and cells."""
        date = date or f"{datetime(2024, 3, 1, 20) + timedelta(days=len(self.plays))}"
        winners = list(scores)[:1] if winners is None else winners
        keys = [uuid_of("score", name) for name in scores]
        play = {
            "uuid": uuid_of(self.owner, "play", len(self.plays)),
            "gameRefId": self.game(game),
            "playDate": date,
            "entryDate": date,
            "modificationDate": date,
            "durationMin": 30,
            "ignored": False,
            "usesTeams": False,
            "playerScores": [
                {
                    "playerRefId": self.player(name),
                    "score": None if score is None else str(score),
                    "winner": name in winners,
                    **{"newPlayer": False, "startPlayer": False, "rank": 0, "seatOrder": 0},
                    "metaData": json.dumps({"scoreUuid": key}),
                }
                for (name, score), key in zip(scores.items(), keys, strict=True)
            ],
        }
        if rows:
            written = [
                {"label": label, "scores": dict(zip(keys, map(str, cells), strict=False)), **more}
                for label, cells, *rest in rows
                for more in [rest[0] if rest else {}]
            ]
            play["scoresheet"] = json.dumps({"groups": [{"rows": written}]})
        self.plays.append(play | fields)
        return self.plays[-1]

    def text(self):
        players, games = list(self.players.values()), list(self.games.values())
        return json.dumps({"players": players, "games": games, "plays": self.plays})


def years_of_plays(count, seed=1):
    """The host is in every play. There is a game for each ten plays, and a favourite one."""
    chance, log = random.Random(seed), Log()
    guests = [f"Guest {number}" for number in range(1, 70)]
    games = [f"Game number {number}" for number in range(1, max(2, count // 10) + 1)]
    for number, game in enumerate(games, start=1):
        log.game(game, bggId=number, cooperative=number % 3 == 0, highestWins=number % 10 != 5)
    for number in range(count):
        game = games[0 if number % 5 == 0 else int(len(games) ** chance.random()) - 1]
        company = dict.fromkeys(
            guests[int(70 ** chance.random()) - 1] for _ in range(number % 5 + 1)
        )
        scores = {name: chance.randrange(20, 120) for name in ("Host", *company)}
        shares = [("Birds", 0), ("Eggs", 1), ("Food", 2), ("Bonus cards", 3)] * (number % 8 == 0)
        rows = [(label, [(score + n) // 4 for score in scores.values()]) for label, n in shares]
        date = datetime(2025, 12, 31, 21) - timedelta(hours=(count - number) * 87_600 // count)
        winners = [max(scores, key=scores.get)]
        if log.games[game]["cooperative"]:
            winners = list(scores) * chance.randrange(2)
        log.play(game, scores, winners, str(date), rows, durationMin=chance.randrange(20, 90))
    return log
