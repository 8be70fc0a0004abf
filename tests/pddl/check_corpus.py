#!/usr/bin/env python3
"""check_corpus.py THRONG FOLDER: plans each PDDL problem that FOLDER/reference.tsv lists.

Every plan must be valid. Where the table has an optimal cost, --optimal must reach it.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path

from validator import Task


def check(throng, domain, problem, optimal_cost):
    options = ["--json", "--time-limit", "120"] + (["--optimal"] if optimal_cost else [])
    run = subprocess.run(
        [throng, "plan", domain, problem, *options], capture_output=True, text=True
    )
    if run.returncode != 0:
        raise ValueError(run.stdout + run.stderr)
    plan = json.loads(run.stdout)
    cost = Task(domain.read_text(), problem.read_text()).cost_of(plan["text"])
    if cost != plan["cost"] or (optimal_cost and cost != float(optimal_cost)):
        raise ValueError(f"costs {cost}, claims {plan['cost']}, and the best is {optimal_cost}")


def main(throng, folder):
    with open(folder / "reference.tsv") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["format"] == "pddl"]
    runs = {(row["domain"], row["problem"], "") for row in rows}
    runs |= {
        (r["domain"], r["problem"], r["optimal_cost"]) for r in rows if r["optimal_cost"] != "-"
    }
    failures = 0
    for name, problem, optimal_cost in sorted(runs):
        files = folder / "pddl" / name
        try:
            check(throng, files / "domain.pddl", files / problem, optimal_cost)
        except ValueError as cause:
            print(f"{name}/{problem}: {cause}")
            failures += 1
    print(f"{len(runs) - failures} of {len(runs)} PDDL plans are right")
    return failures > 0 or not runs


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])) if len(sys.argv) == 3 else __doc__)
