"""What a player of a past play is called today."""

from tablekeeper.api.text import Message, Wording, _
from tablekeeper.records.live import resolved
from tablekeeper.records.model import Person, Play, Player


def name_of(player: Player, people: dict[str, Person]) -> str:
    """Empty for nobody in particular, and for somebody who has been removed."""
    if player.person not in people:
        return player.name
    person = resolved(people, player.person)
    return person.name if person else ""


def shown_name(player: Player, play: Play, people: dict[str, Person], words: Wording) -> str:
    return name_of(player, people) or words(unnamed(play, player.seat))


def unnamed(play: Play, seat: int) -> Message:
    """A seat stands for its one player, but not for a member of its team."""
    alone = play.source == "table" and sum(each.seat == seat for each in play.players) == 1
    return _("Seat {number}", number=seat) if alone else _("Anonymous")


def team_of(player: Player, play: Play) -> str:
    """At this table a team is its seat. Its name then was its members', who may since have gone."""
    return str(player.seat) if player.team and play.source == "table" else player.team
