"""The `commands` that play games. One game at the terminal is `interactive`, or `basic` for that game."""
