"""People's own challenges, in the forms in which spreadsheets and editors save them."""

import csv
import io
import unicodedata

import pytest

from tablekeeper.games.adigma.paper.spreadsheet import read_challenges
from tests.paper.kit import SAMPLE, play, printed, refusal

TEXT = SAMPLE.read_text(encoding="utf-8")
HEADINGS, *ROWS = csv.reader(io.StringIO(TEXT))
TOP = "Challenge,Solution,Points\n"


def saved(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def as_played(challenges):
    """Question, solution and points, in the order in which they come up at the table."""
    pdf = printed("adigma-challenges", challenges=challenges)
    return [
        [shown.words, solution, str(points)]
        for each in play(pdf)
        for shown, solution, points in each
    ]


def read(tmp_path, content, notes=None):
    path = tmp_path / "own.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    challenges = read_challenges(path, ([] if notes is None else notes).append)
    return [[c.puzzle.question, c.puzzle.solution, str(c.points)] for c in challenges]


def test_rows_come_up_in_order_with_their_solutions_behind_them_and_the_pack_is_filled_up():
    played = as_played(TEXT)
    assert played[: len(ROWS)] == [[cell.replace("\n", " ") for cell in row] for row in ROWS]
    assert len(played) == 25
    assert "8 of your own, then 17 medium" in printed("adigma-challenges", challenges=TEXT).said


def test_other_alphabets_and_marks_of_markup_print_as_they_are():
    rows = [
        ["Ποια είναι η πρωτεύουσα;", "Αθήνα", "1"],
        ["Скільки ніг у їжака?", "Четыре", "2"],
        ["Łódź, İstanbul, Győr, Hà Nội?", "½ × ¾ ≠ π", "3"],
        ["<b>x</b> &amp; {0} (\\) %s", "=1+1", "19"],
    ]
    assert as_played(saved([HEADINGS, *rows]))[:4] == rows


def test_a_sign_that_cannot_be_printed_costs_a_challenge_only_itself():
    own = TOP + "🎤 Who sang 🎤🎤 it?,Abba 👩\u200d🚀,1\nRing\x07 a bell?,Yes,2"
    assert as_played(own)[:2] == [["Who sang it?", "Abba", "1"], ["Ring a bell?", "Yes", "2"]]
    said = printed("adigma-challenges", challenges=own).said
    assert 'The challenge in row 2 is printed without "🎤" (U+1F3A4), which' in said
    assert "The solution in row 2 is printed without" in said
    assert "(U+0007)" in said


def test_choices_stay_apart_when_an_emoji_is_left_out(tmp_path):
    own = "Question,A,B,Answer\nWhich has a horn?,Unicorn 🦄,Horse,A"
    question, solution = "Which has a horn?\nA)\u00a0Unicorn   B)\u00a0Horse", "A)\u00a0Unicorn"
    assert read(tmp_path, own) == [[question, solution, "2"]]


def test_round_cards_grow_to_hold_long_solutions():
    rows = [["Why?", " ".join(["Because"] * words), "2"] for words in (2, 10, 30)]
    for count in (2, 3):
        assert as_played(saved([HEADINGS, *rows[:count]]))[:count] == rows[:count]


def test_a_long_file_makes_as_many_packs_as_it_needs():
    rows = [[f"Question {n}", f"Answer {n}", "2"] for n in range(26)]
    played = as_played(saved([HEADINGS, *rows]))
    assert (played[:26], len(played)) == (rows, 50)


VARIANTS = {
    "semicolons": saved([HEADINGS, *ROWS], delimiter=";"),
    "tabs": saved([HEADINGS, *ROWS], delimiter="\t"),
    "bars": saved([HEADINGS, *ROWS], delimiter="|"),
    "all quoted": saved([HEADINGS, *ROWS], quoting=csv.QUOTE_ALL),
    "separator hint": "sep=;\n" + saved([HEADINGS, *ROWS], delimiter=";"),
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "windows": TEXT.replace("\n", "\r\n"),
    "old mac line ends": TEXT.replace("\n", "\r"),
    "loose accents": unicodedata.normalize("NFD", TEXT),
    "title": f'"Gran\'s" quiz; 2nd try, with answers\n\n,,\n{TEXT}',
    "empty rows": saved([[], HEADINGS, ["", "", ""], *ROWS[:3], [], [" "], *ROWS[3:], [], []]),
    "capitals": saved([["CHALLENGE", "solution", "PoInTs"], *ROWS]),
    "other headings": saved([[" Questions ", "Answer:", "Score (1-3)"], *ROWS]),
    "other order": saved([row[::-1] for row in (HEADINGS, *ROWS)]),
    "empty columns": saved([["", *row, "", ""] for row in (HEADINGS, *ROWS)]),
    "headings again": saved([HEADINGS, *ROWS[:4], HEADINGS, *ROWS[4:]]),
    "padding": saved([HEADINGS, *([f" {q}\u00a0", f"\u200b{s} ", f" {p}"] for q, s, p in ROWS)]),
    "spaces after quotes": TEXT.replace('",', '" , '),
    "decimal points": saved([HEADINGS, *([q, s, f"{p},00"] for q, s, p in ROWS)], delimiter=";"),
    "points in words": saved([HEADINGS, *([q, s, f"{p} Points"] for q, s, p in ROWS)]),
    "no last line end": TEXT.rstrip(),
    "points with exponents": saved([HEADINGS, *([q, s, f"{p}.0E+00"] for q, s, p in ROWS)]),
    "numbered": saved([["Question #", "Text", "Answer", "Pts"], *([1, *row] for row in ROWS)]),
    "new headings over old": saved([HEADINGS, ["Question", "Outcome"], *ROWS]),
    "new headings over others": saved([HEADINGS[:2], HEADINGS[::-1], *(r[::-1] for r in ROWS)]),
    "markdown": "# Quiz\n\n| **Challenge** | Solution | Points |\n|:--|---|--:|\n"
    + "".join("| {} | **{}** | {} |".format(*row).replace("\n", "<br>") + "\n" for row in ROWS)
    + "\nHave fun!",
    **{
        headings: saved([headings.split(","), *ROWS])
        for headings in (
            "Question,Correct Answer,Points",
            "question_text,Correct,Score",
            "Question - max 120 characters,Right answer,Value",
            "Q,A,Pts",
            "Pregunta,Respuesta correcta,Puntos",
            "Acertijos,Solución,Valor",
            "Frage,Lösung,Punkte",
            "Aufgaben,Richtige Antwort,Wert",
            "Énigme,Bonne réponse,Points",
            "Question,Réponse,Points",
        )
    },
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(tmp_path, name):
    assert read(tmp_path, VARIANTS[name]) == ROWS


def test_points_may_be_left_out_and_a_column_that_is_not_used_is_named(tmp_path):
    notes = []
    assert read(tmp_path, "Question,Answer,Pionts\nWhy?,Because,3", notes) == [
        ["Why?", "Because", "2"]
    ]
    assert '"Pionts"' in notes[0]


FISH = "Fish?\nA)\u00a0Otter   B)\u00a0Pike   C)\u00a0Newt"


@pytest.mark.parametrize("answer", ["B", "b)", "(B)", "2", "2.0", "pike", "B. Pike", "{}"])
@pytest.mark.parametrize("column", ["{letter}", "Option {letter}", "Answer {n}", "Antwort {n}"])
def test_choices_are_printed_and_the_answer_is_spelt_out(tmp_path, column, answer):
    columns = [column.format(letter=letter, n=n) for n, letter in enumerate("ABCD", start=1)]
    text = f"Question,{','.join(columns)},Correct\nFish?,Otter,Pike,Newt,,{answer}\nWhy?,,,,,B"
    assert read(tmp_path, text.format(columns[1])) == [
        [FISH, "B)\u00a0Pike", "2"],
        ["Why?", "B", "2"],
    ]


@pytest.mark.parametrize(
    ("second", "solutions"),
    [
        ("Otter", ["B) 3", "A) Otter"]),
        ("1", ["C) 4", "A) Otter"]),
        ("1;2", ["C) 4", "A) Otter / B) Pike"]),
    ],
)
def test_the_other_rows_tell_whether_a_number_is_a_choice_or_its_place(tmp_path, second, solutions):
    rows = read(tmp_path, f"Question,A,B,C,Answer\nSum?,2,3,4,3\nFur?,Otter,Pike,Newt,{second}")
    assert [row[1].replace("\u00a0", " ") for row in rows] == solutions


def test_choices_that_look_like_headings_are_still_choices(tmp_path):
    assert read(tmp_path, "Question,A,B,Answer\nA game?,Clue,Key,A")[0][1] == "A)\u00a0Clue"


def test_choices_may_be_counted_from_0(tmp_path):
    text = "Question,A,B,C,Answer\nFish?,Otter,Pike,Newt,1\nFur?,Otter,Pike,Newt,0"
    assert [row[1][3:] for row in read(tmp_path, text)] == ["Pike", "Otter"]


def test_wrong_answers_become_choices_with_the_right_one_in_any_place(tmp_path):
    rows = "".join(f"Fish {n}?,Pike,Otter,Newt\n" for n in range(20))
    found = read(tmp_path, f"Question,Correct Answer,Incorrect Answer 1,Wrong 2\n{rows}")
    assert all(solution in question and "Newt" in question for question, solution, _ in found)
    assert {solution for _, solution, _ in found} == {f"{letter})\u00a0Pike" for letter in "ABC"}


@pytest.mark.parametrize("row", ["Capital of Peru, Lima, 3", "Capital of Peru,What is Lima?,3"])
def test_a_row_is_not_taken_for_a_cut_sentence_without_cause(tmp_path, row):
    assert read(tmp_path, TOP + row) == [[cell.strip() for cell in row.split(",")]]


FAULTS = {
    "comma before a question": (TOP + "If you halve 14, what is left?,7", "row 2 seems to be cut"),
    "comma in an order": (TOP + "Take 14, and halve it,7", 'between "Take 14" and "and halve it"'),
    "comma in a number": (TOP + "What is 1,000 less 993?,7", "row 2 seems to be cut in two"),
    "only numbers": ("Question,Body,Answer\n1,Why?,x\n2,How?,y", "has only the rows' numbers"),
    "choices with no answer": ("Question,A,B,Outcome\nFish?,Otter,Pike,B", "over the solutions"),
    "no such choice": ("Question,A,B,Answer\nFish?,Otter,Pike,C", "is none of its choices"),
    "choice or place": ("Question,A,B,Answer\nSum?,2,3,2", 'may mean "A) 2" or "B) 3"'),
    "one strange heading": (
        "Gran, her quiz\nQuestion;Outcome\na;b",
        'row 2 has the headings "Question" and "Outcome". Rename the one over the solutions to',
    ),
    "no solution": (TOP + "a,b\n\nc,,1", "row 4 has no solution"),
    "short row": (TOP + "a", "row 2 has no solution"),
    "no challenge": (TOP + ",b,1", "row 2 has no challenge"),
    "rows are not lines": ("Quiz\n" + TOP + '"a\nb",c\nd,', "row 4 has no solution"),
    "hidden hint": ("sep=,\n" + TOP + "a,", "row 2 has no solution"),
    "long challenge": (TOP + "word " * 120 + ",b", "row 2 has a challenge that will not fit"),
    "long solution": (TOP + "a," + "W" * 400, "row 2 has a solution that will not fit"),
    "many lines": (TOP + '"a\nb\nc\nd\ne\nf",g', "use fewer lines"),
    "huge cell": (TOP + "a" * 200_000 + ",b", "row 2 has a cell that is far too long"),
    "only an emoji": (TOP + "a,🦄", 'row 2 has the solution "🦄", of which nothing can be printed'),
    "half a point": (TOP + "a,b,1.5", 'row 2 has "1.5" as its points'),
    "a thousand points": (TOP + "a,b,1.000", 'row 2 has "1.000" as its points'),
    "no points": (TOP + "a,b,0", "from 1 to 19"),
    "too many points": (TOP + "a,b,20", "from 1 to 19"),
    "bare comma": (TOP + "One, two,three,1", 'row 2 has "1" beyond the last heading'),
    "bare comma, spare columns": ("Challenge,Solution,,\nOne, two,three,,", "beyond the last"),
    "open quote": (TOP + 'a,b\n"c,d\ne,f\n', "row 3 has a quote out of place"),
    "formula": (TOP + "#NAME?,4", "row 2 has the spreadsheet's error #NAME?"),
    "cyrillic code page": ((TOP + "Сколько?,Два").encode("cp1251"), "own.csv:2: is not UTF-8"),
    "mac roman": ((TOP + "a,Málaga").encode("mac_roman"), '"CSV UTF-8"'),
    "no headings": ("a,b,1\n", 'row 1 has "a", "b" and "1". If those are headings, rename'),
    "two solutions": ("Challenge,Answer,Solution\na,b,c", "row 1 heads two Solution columns"),
    "only headings": (TOP, "has no challenges"),
    "empty": ("", "has no columns"),
    "not text": (b"PK\x03\x04\x00\x00", "is not UTF-8 text"),
    "too many": (TOP + "a,b\n" * 1001, "over 1000 challenges"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_refused_with_its_place_and_nothing_is_written(name):
    content, words = FAULTS[name]
    message = refusal("adigma-challenges", challenges=content)
    assert message.startswith("own.csv:")
    assert words in message


def test_a_workbook_is_to_be_saved_as_csv():
    assert '"CSV UTF-8"' in refusal("adigma-challenges", "--challenges", "quiz.XLSX")
