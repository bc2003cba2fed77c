"""Lists of subscribers going in, and the mail merge coming out."""

import csv
import io

from kitgen.stats.inputs import Upload


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_list(*rows):
    return Upload("list.csv", as_csv(rows))


def listing(count):
    return as_list(
        ("email", "name", "status"), *((f"r{at}@example.com", f"R{at}", "active") for at in range(count))
    )


def merge_rows(folder):
    with (folder / "mail-merge.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
