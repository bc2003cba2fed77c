"""Play beyond one game: a `season`, `quick` results from a chart, and a `dynasty` of many seasons."""
