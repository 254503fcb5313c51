"""Moments of Any game for the display."""

from tablekeeper.engine.commands.lobby import NameSeat
from tests.any.table import playing

NAMES = ("Zoë", "Arun", "Mabel", "Bartholomew Featherstonehaugh", "Kim", "Lu", "Olga", "Tam")
CATEGORIES = "order = 'together'; rows = ['Birds', 'Bonus cards at the end of the game']"
FIVE = "chance 6; chance 6; chance 2; chance 4; chance 6; press roll; wait 0.1"
SCORED = "keys 1 12#; keys 2 *7#; wait 9"

# By name: the preset or settings, the number of players, and what they do.
MOMENTS = {
    "chess": ("Chess 3+2", 2, "wait 7; press 1; wait 33"),
    "hold": ("Five dice", 3, f"{FIVE}; keys 1 125"),
    "buzzed": ("Quiz buzzer", 3, f"{SCORED}; press 3; wait 2"),
    "points": ("Lowest to 100", 4, "keys table 13#0#9#4#7#1; wait 9"),
    "flagged": ("One-minute turn", 5, f"{SCORED}; wait 66"),
    "typing": ("Word game", 2, "keys 2 *123"),
    "counting up": ("Two dice", 5, f"{SCORED}; wait 4000"),
    "two dice": ("Two dice", 4, "chance 3; chance 5; press roll"),
    "before a roll": ("Five dice", 5, "cell 2 1 3; wait 9"),
    "score": ("dice = '5d6'; rolls = 3", 2, f"{FIVE}; keys 1 #"),
    "offers": ("Five dice", 2, f"{FIVE}; keys 1 #"),
    "categories": (CATEGORIES, 8, "keys table 40#38#21#7#1234567#12"),
    "lining up": ("Passing", 4, "keys table ####; press 4; press 2"),
    "no score": ("Co-op", 8, "wait 1"),
    "who won": ("Who won", 8, "press menu; keys 1 *5##124"),
    "lost": ("Co-op", 3, "press menu; keys 1 *5##0#"),
    "on time": ("Chess 3+2", 2, "wait 181"),
    "eight buzzers": ("Quiz buzzer", 8, SCORED),
    "buzzers": ("Quiz buzzer", 3, SCORED),
    "d20": ("Role-playing dice", 1, "chance 17; press roll"),
    "dropped": ("dice = '4d6kh3'", 2, "press roll"),
    "rolled a while ago": ("", 2, "chance 3; chance 5; press roll; wait 6"),
    "mixed": ("dice = '2d20kl1+d100+d4+500'", 2, "press roll"),
    "words": ("dice = '5d[sword,shield,blank]'; rolls = 2", 2, "press roll; wait 0.1; keys 1 24"),
    "one word": ("dice = 'd[heads,tails]'; clock = 'off'", 2, "press roll"),
    "a hundred": ("dice = '100d1000'; seconds = 86400", 2, "press roll"),
    "long name": ("clock = 'game'; target = 9", 5, f"{SCORED}; press 1; press 2; press 3"),
    "asked": ("", 5, "keys table #99999#*99999#; wait 9"),
    "asked after a roll": ("Two dice", 2, "press roll; keys table #"),
    "refused": ("Chess 10+0", 2, "press 2"),
    "won": ("target = 9", 5, f"{SCORED}; press 1; press 2; press 3; press 4; wait 70; press 5"),
    "unscored": ("Chess 3+2", 2, "wait 9; press 1; wait 75; press menu; keys 1 *5#"),
}


def at(name):
    rules, players, script = MOMENTS[name]
    settings, preset = (rules, None) if "=" in rules or not rules else ("", rules)
    rig = playing(settings, tuple(range(1, players + 1)), preset)
    for seat, player in enumerate(NAMES[:players], start=1):
        rig.table.submit(NameSeat(seat, player))
    return rig.play(f"{script}; wait 0.1")
