"""A league's pages: `season_sheets`, the `bracket` and the `quick_chart`.

A dynasty adds the `off_season` rules, with `improvement_cards` and `ledger_sheets`, and a `dynasty_report`.
"""
