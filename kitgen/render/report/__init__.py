"""report.pdf. `document` draws `verdict`, `charts`, `head_to_head` and `team_pages` down one `flow`."""
