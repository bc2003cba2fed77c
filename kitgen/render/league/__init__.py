"""A league's pages: `season_sheets`, the `bracket` and the `quick_chart`.

A dynasty adds the `off_season` rules, cards and ledgers, and a `dynasty_report`.
"""
