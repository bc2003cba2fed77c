"""Blank score sheets. Each stretch is a strip of numbered boxes, so one mark records clock and result."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kitgen.game.kit import Kit
from kitgen.game.lessons import LESSON_RULES, LESSONS, Lesson
from kitgen.game.rules import END_GAME_BITS, POSITION_NAMES, STRETCHES, Rules, bonus_shots
from kitgen.game.words import ordinal
from kitgen.render.canvas.color import WHITE, mix
from kitgen.render.canvas.page import draw_heading
from kitgen.render.canvas.paper import Box, across, below, beside, down, top_of
from kitgen.render.canvas.pdf import Pdf
from kitgen.render.canvas.tables import TableColumn, prose, table
from kitgen.render.canvas.text import SMALLEST
from kitgen.render.look import Look

SIDE_LETTERS = ("H", "V")
VISITORS_PACE = 30  # room for a team from another kit: about the fastest of the pros
_LONGEST_LINE = 32  # boxes: more would be too narrow for a pencil
_LONGEST_OVERTIME = 4 * _LONGEST_LINE
_HEAD = 14.0
_HALFTIME = STRETCHES // 2 + 1
_SIDES = ("Home", "Visitors")
_BOX_SCORE_ROWS = 14


class _ClockStrip(NamedTuple):
    title: str
    lines: Sequence[Sequence[int]]
    shuffle: bool
    remark: str
    fouls: Sequence[str]  # what each team foul brings, if the count starts anew here


def score_sheets_pdf(kit: Kit, look: Look, *, lessons: bool = True) -> bytes:
    """Draw the full game's sheet and its box score, and then a sheet for each of the lessons' clocks."""
    pdf = Pdf(look, "Score sheets")
    _full_game(pdf, kit)
    if lessons:
        _possessions(pdf, LESSONS[0])
        _bits(pdf, LESSONS[-1])
    return pdf.finish()


def _full_game(pdf: Pdf, kit: Kit) -> None:
    """Overtime is rare, so it shares the box score's page and leaves the stretches more room."""
    rules, fastest = kit.rules, max(team.pace for team in kit.teams)
    paces = (fastest, max(fastest, VISITORS_PACE))
    lines = _lines(sum(paces))
    strips = [_strip(rules, number, lines) for number in range(1, STRETCHES + 1)]
    strips[-1] = strips[-1]._replace(remark=f"End game in the last {END_GAME_BITS} bits.")
    subject = f"The full game · {rules.title}"
    how = (
        "Add the two paces, and draw a line after that box in every stretch. When the ball changes hands, "
        "count off 2 bits (1 after free throws) and 1 for each turn that kept it. Mark the last in the row "
        "of the team that had the ball: its new score, or a dash. At your line, count on from box 1 of the "
        "next stretch, but start the second half afresh. Team-foul boxes serve a whole "
        f"{rules.period_name}, and the last box holds for every later foul."
    )
    one_page = len(lines) <= 2 and pdf.look.theme.type_scale == 1
    for page in [strips] if one_page else [strips[: _HALFTIME - 1], strips[_HALFTIME - 1 :]]:
        room = _names(pdf, draw_heading(pdf, "Score sheet", subject), paces=True)
        _draw_strips(pdf, prose(pdf, room, how, 8), page)
        pdf.end_page()

    overtime = _lines(min(sum(map(rules.overtime_pace, paces)), _LONGEST_OVERTIME))
    room, height = draw_heading(pdf, "Box score and overtime", subject), _HEAD + 34 * len(overtime)
    _box_score(pdf, top_of(room, room.height - height - 6), rules)
    _draw_strips(pdf, room._replace(height=height), [_strip(rules, STRETCHES + 1, overtime)])
    pdf.end_page()


def _possessions(pdf: Pdf, lesson: Lesson) -> None:
    each = lesson.stretch_length // 2
    room = _names(pdf, draw_heading(pdf, "Score sheet", "Lessons 1 and 2 · possessions"))
    how = "Each box is one possession. Write the team’s new score in it, or a dash if it did not score."
    strips = [
        _strip(LESSON_RULES, at + 1, [range(first, first + each)])._replace(fouls=(), remark=_ball(at + 1))
        for at in range(STRETCHES + 1)
        for first in [at % STRETCHES * each + 1]
    ]
    _draw_strips(pdf, prose(pdf, room, how), strips)
    pdf.end_page()


def _bits(pdf: Pdf, lesson: Lesson) -> None:
    room = _names(pdf, draw_heading(pdf, "Score sheet", "Lessons 3 and 4 · bits"))
    how = (
        "Count off each turn’s bits, and mark the last of them in the row of the team with the ball: its new "
        "score, or a dash. At the end of a line go on in the next, and shuffle when the ball changes hands. "
        "Start each half and overtime afresh."
    )
    room, length = prose(pdf, room, how), lesson.stretch_length
    strips = [
        _strip(LESSON_RULES, at + 1, [range(first, first + length)])._replace(remark=_ball(at + 1))
        for at in range(STRETCHES + 1)
        for first in [at % (STRETCHES // 2) * length + 1]
    ]
    strips[-1] = strips[-1]._replace(remark="Team fouls carry on.")
    fouls = room._replace(height=104)
    _draw_strips(pdf, top_of(room, room.height - fouls.height - 10), strips)
    for side, place in zip(_SIDES, across(fouls, [1, 1], 14), strict=True):
        columns = [
            TableColumn(f"{side}: fouls in lesson 4", 3, "left"),
            TableColumn("Starter", 2),
            TableColumn("Substitute", 2),
        ]
        rows = [(f"{number}  {name}", "", "") for number, name in enumerate(POSITION_NAMES, 1)]
        for row in table(pdf, place, columns, rows, 18, heading_pitch=14):
            for cell in across(row, [3, 2, 2])[1:]:
                _fouls_in(pdf, cell, LESSON_RULES.foul_out)
    pdf.end_page()


def _box_score(pdf: Pdf, room: Box, rules: Rules) -> None:
    how = (
        "The box score is optional. Put ● for a made shot and ○ for a miss, and tally the rest. A REBOUND "
        "or a BLOCK is a missed shot too. The team sheets say who gets a rebound, assist, steal or block."
    )
    shares = {"Fouls": 7.4, "Twos": 9, "Threes": 7, "Free throws": 6.5, "Turn": 3}
    shares |= {"Reb": 3.6, "Ast": 3.2, "Stl": 2.5, "Blk": 2.5, "Points": 3.4}
    if not rules.threes:
        del shares["Threes"]
    room = prose(pdf, room, how)
    height = (room.height - 12) / 2
    for side, half in zip(_SIDES, (top_of(room, height), room.strip(0, height)), strict=True):
        columns = [TableColumn(side, 11, "left", "bold"), *(TableColumn(*each) for each in shares.items())]
        rows = [[""] * len(columns)] * _BOX_SCORE_ROWS + [["Team"] + [""] * len(shares)]
        lines = table(pdf, half, columns, rows, (half.height - 16) / len(rows), heading_pitch=16)
        widths = [column.share for column in columns]
        for cell in across(below(half, 16), widths)[1:]:
            pdf.line(cell.x, cell.y, cell.x, cell.top)
        for line in lines[:-1]:
            pdf.line(line.x, line.y, line.right, line.y)
            _fouls_in(pdf, across(line, widths)[1], rules.foul_out, rules.foul_trouble)


def _fouls_in(pdf: Pdf, cell: Box, count: int | None, trouble: int | None = None) -> None:
    if count:
        margin = max(cell.width - 13 * count, 5) / 2
        draw_foul_boxes(pdf, cell.inset(margin, cell.height / 2 - 6), count, trouble)


def _lines(boxes: int) -> list[range]:
    count = -(-boxes // _LONGEST_LINE)
    width = -(-boxes // count)
    return [range(1 + at * width, 1 + (at + 1) * width) for at in range(count)]


def _ball(stretch: int) -> str:
    return {1: "Home’s ball.", _HALFTIME: "Visitors’ ball."}.get(stretch, "")


def _strip(rules: Rules, stretch: int, lines: Sequence[Sequence[int]]) -> _ClockStrip:
    if stretch > STRETCHES:
        anew = rules.overtime_two_shots_from
        remark = f"Play row {STRETCHES} again." + ("" if anew else " Team fouls carry on.")
        return _ClockStrip("Overtime", lines, True, remark, _bonus(None, anew) if anew else ())
    fouls = _bonus(rules.one_and_one_from, rules.two_shots_from)
    shuffle = stretch == 1 or stretch in rules.shuffle_before
    period, within = divmod(stretch - 1, rules.period_stretches)
    remark = _ball(stretch)
    if not within and rules.periods < STRETCHES:
        remark = f"{ordinal(period + 1)} {rules.period_name}. {remark}"
    return _ClockStrip(f"Stretch {stretch}", lines, shuffle, remark.strip(), () if within else fouls)


def _bonus(one_and_one_from: int | None, two_shots_from: int) -> list[str]:
    first, fouls = one_and_one_from or two_shots_from, range(1, two_shots_from + 1)
    return [("", "1+1", "2 shots")[bonus_shots(foul, first, two_shots_from)] for foul in fouls]


def _names(pdf: Pdf, room: Box, *, paces: bool = False) -> Box:
    """Blanks for the teams and the final score."""
    pace, together = ([("Pace", 1.9)], [("Together", 2.4)]) if paces else ([], [])
    fields = [("Home", 5), *pace, ("Visitors", 5), *pace, *together, ("Final", 3.2)]
    row = top_of(room, 15)
    for (name, _), box in zip(fields, across(row, [share for _, share in fields], 7), strict=True):
        taken = pdf.text(box.x, box.y + 1, name, "display", 9)
        pdf.line(box.x + taken + 3, box.y, box.right, box.y, pdf.look.theme.muted)
    return below(room, 20)


def _draw_strips(pdf: Pdf, room: Box, strips: Sequence[_ClockStrip]) -> None:
    head = min(_HEAD + 8, max(_HEAD, room.height / sum(len(strip.lines) for strip in strips) / 3.5))
    pitch = min(66, (room.height - head * len(strips)) / sum(len(strip.lines) for strip in strips))
    for strip in strips:
        _draw_head(pdf, top_of(below(room, head - _HEAD + 1), _HEAD - 2.5), strip)
        room = below(room, head)
        for numbers in strip.lines:
            draw_clock_line(pdf, top_of(room, pitch - 2.5), numbers)
            room = below(room, pitch)


def _draw_head(pdf: Pdf, row: Box, strip: _ClockStrip) -> None:
    theme, y = pdf.look.theme, row.y + 2.6
    pdf.text(row.x + 10, y, strip.title, "display", 9.5)
    x = row.x + 54
    if strip.shuffle:
        pill = Box(x, row.y + 0.7, 38, row.height - 1.4)
        pdf.box(pill, WHITE, theme.accent, 0.8, radius=pill.height / 2)
        pdf.centered(pill, "SHUFFLE", SMALLEST, theme.accent)
        x = pill.right + 5
    x += pdf.text(x, y, strip.remark, "italic", 8)
    if strip.fouls:
        _draw_team_fouls(pdf, beside(row, x + 6 - row.x), strip.fouls)


def _draw_team_fouls(pdf: Pdf, room: Box, fouls: Sequence[str]) -> None:
    """Both teams' boxes. A box in the bonus says what is shot, and the last holds from then on."""
    theme, type = pdf.look.theme, pdf.look.type
    widths = [type.width(each, "display", SMALLEST) + 3 if each else 11.0 for each in fouls]
    lead, gap = type.width("Fouls by H", "bold", 7.5) + 2, 5
    if 2 * (sum(widths) + lead) + gap > room.width:  # a house rule's long count is tallied instead
        bonus = {each: fouls.index(each) + 1 for each in fouls if each}
        fouls, widths = ["", ", ".join(f"{each} from {at}" for each, at in bonus.items())], [32.0]
        widths.append(type.width(fouls[1], "display", SMALLEST) + 3)
    x = room.right - 2 * (sum(widths) + lead) - gap
    for letter in SIDE_LETTERS:
        pdf.text(x, room.y + 3, f"Fouls by {letter}", "bold", 7.5)
        x += lead
        for number, (brings, width) in enumerate(zip(fouls, widths, strict=True), 1):
            box = room._replace(x=x, width=width)
            pdf.box(box, theme.results.foul if brings else None, theme.ink if brings else theme.line)
            if brings or width < 32:
                pdf.centered(box, brings or str(number), SMALLEST, None if brings else _faint(pdf))
            x += width
        x += gap


def _faint(pdf: Pdf) -> str:
    """Return the color of numbers that a pencil writes over."""
    return mix(pdf.look.theme.muted, WHITE, 0.2)


def draw_clock_line(
    pdf: Pdf, box: Box, numbers: Sequence[int], marks: Mapping[tuple[int, int], str] | None = None
) -> None:
    """Draw numbered boxes in two rows, home over visitors. `marks` are pencilled in, by side and number."""
    theme, faint, grid = pdf.look.theme, _faint(pdf), beside(box, 10)
    pdf.box(grid.strip(0, grid.height / 2), theme.wash)
    for side, row in enumerate(down(grid, 2)):
        pdf.centered(row._replace(x=box.x, width=8), SIDE_LETTERS[side], 8, theme.muted)
        for number, cell in zip(numbers, across(row, [1] * len(numbers)), strict=True):
            if mark := marks and marks.get((side, number)):
                pdf.centered(cell, mark, min(11, cell.width * 0.75), theme.accent)
            else:
                pdf.text(cell.x + 1.2, cell.top - 6.2, str(number), size=SMALLEST, color=faint)
    for column in across(grid, [1] * len(numbers))[1:]:
        pdf.line(column.x, grid.y, column.x, grid.top)
    pdf.line(grid.x, grid.middle, grid.right, grid.middle)
    pdf.box(grid, stroke=theme.muted, weight=0.7)


def draw_foul_boxes(pdf: Pdf, room: Box, count: int, trouble: int | None = None) -> None:
    """Fill a room with a player's fouls. The last box is heavier, and all after `trouble` are shaded."""
    theme = pdf.look.theme

    def draw() -> None:
        *boxes, last = across(room._replace(x=0, y=0), [1] * count)
        for at, box in enumerate(boxes):
            pdf.box(box, theme.results.foul if trouble and at >= trouble else WHITE, theme.line)
        pdf.box(last, theme.results.foul, theme.ink, 0.7)

    with pdf.at(room.x, room.y):
        pdf.copied(("fouls", room.width, room.height, count, trouble), draw)
