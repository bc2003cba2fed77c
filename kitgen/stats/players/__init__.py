"""From tables to one line of season totals for each player and team.

`reader` leads. `player_tables` and `column_mends` choose the tables, `seasons` and `people` the rows.
`lines` takes `row_numbers` through `basis` (totals or averages), `shots` and `whole_shots`, and `roster`
adds the rows up. `box_scores` finds the results in rows for each game. A `grade_sheet` holds grades
in place of statistics.
"""
