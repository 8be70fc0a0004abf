"""The page that `throng sweep --report` writes."""

import csv
import json
import os
import subprocess

from command_case import BUILD, ODD_TITLE
from page_case import PageCase
from selenium.webdriver.support.select import Select

SHOP = f"""throng: 1
name: "{ODD_TITLE}"
tick: 1
parameters: {{tills: 1, service: 4, note: none}}
actions: [{{name: Pay, takes: 1..<service>, gives: Paid}}]
areas: [{{name: Till, action: Pay, capacity: <tills>}}]
entries: [{{name: Door, goals: Paid, agents: 30}}]
"""
ODD_VALUE = "it's $(touch made) `x` &amp;\\ \"票"

# Where each mark of a plot's rows is, in the units of its axis.
READ_PLOT = """
const table = document.querySelector(arguments[0]);
const box = (e) => e.getBoundingClientRect(), middle = (e) => (box(e).left + box(e).right) / 2;
const labels = [...table.querySelectorAll("tfoot text")], ends = [labels[0], labels.at(-1)];
const [a, b] = ends.map((e) => Number(e.textContent.replace("−", "-"))), [x, y] = ends.map(middle);
const read = (pixel) => a + (b - a) * (pixel - x) / (y - x);
return [...table.querySelectorAll("tbody tr")].map((row) => {
    const at = (selector) => [...row.querySelectorAll(selector)].map((e) => read(middle(e)));
    const bar = row.querySelector(".interval"), {left} = box(bar.ownerSVGElement);
    return {mean: at(".mean")[0], zero: at(".zero")[0], runs: at(".run"), span: b - a,
            low: read(left + bar.x1.baseVal.value), high: read(left + bar.x2.baseVal.value)};
});"""


class SweepPage(PageCase):
    def sweep(self, *arguments, status=0, name="shop.yaml"):
        """Opens the page, and returns what --json printed."""
        rows, page = self.folder / "rows.csv", self.folder / "page.html"
        outputs = ("--out", rows, "--report", page, "--json", "--threads", 1)
        done = self.throng("sweep", self.write(SHOP, name), *arguments, *outputs, status=status)
        self.page.get(page.as_uri())
        self.find("#repeat")
        return json.loads(done.stdout)

    def section(self, name):
        script = """return [...document.querySelectorAll("section")]
            .find((e) => e.firstChild.textContent === arguments[0]).id"""
        return "#" + self.page.execute_script(script, name)

    def column(self, name, tills):
        with open(self.folder / "rows.csv", encoding="utf-8-sig") as file:
            return [float(row[name]) for row in csv.DictReader(file) if row["tills"] == tills]

    def test_differences_are_drawn_where_the_rows_put_them(self):
        found = self.sweep("--set", "tills=1..3", "--baseline", "tills=2", "--seeds", 6)
        name = "goals.Paid.mean"
        section = self.section(name)
        drawn = self.page.execute_script(READ_PLOT, f"{section} .differences")
        self.assertEqual(len(drawn), 2)
        for row, point in zip(drawn, found["points"][::2]):
            pairs = zip(self.column(name, point["set"]["tills"]), self.column(name, "2"))
            own = point["differences"][name]
            expected = [0, own["mean"], own["low"], own["high"], *(a - b for a, b in pairs)]
            marks = [row["zero"], row["mean"], row["low"], row["high"], *row["runs"]]
            for mark, value in zip(marks, expected, strict=True):
                self.assertAlmostEqual(mark, value, delta=row["span"] / 200)
        self.assertEqual(self.texts(f"{section} .verdict"), ["Worse (higher)", "Better (lower)"])
        self.expect("#verdicts tbody tr:first-child td:nth-child(3)", f"{name} +")
        self.expect("#verdicts tbody tr:last-child td:nth-child(2)", f"{name} −")
        self.assertEqual(self.figures("#constants")["finished"], "30")

    def test_a_number_has_a_curve_with_a_line_for_each_other_value(self):
        self.sweep("--set", "tills=4,1,2", "--set", "service=4,8", "--seeds", 3)
        section = self.section("goals.Paid.mean")
        self.find(f"{section} .curve .response")
        self.assertEqual(self.texts(f"{section} .legend span"), ["service=4", "service=8"])
        script = """return [...document.querySelectorAll(arguments[0])]
            .map((e) => [e.cx.baseVal.value, e.cy.baseVal.value])"""
        one, two, four = self.page.execute_script(script, f"{section} .curve g:last-child .mean")
        self.assertAlmostEqual(four[0] - two[0], 2 * (two[0] - one[0]), places=2)
        self.assertTrue(one[1] < two[1] < four[1])
        self.assertEqual(self.texts("#verdicts, .differences"), [])

    def test_any_other_result_can_be_chosen(self):
        self.sweep("--seeds", 1)
        Select(self.find("#others select")).select_by_visible_text("areas.Till.served")
        self.expect(f"{self.section('areas.Till.served')} tbody td:last-child", "30")

    def test_what_is_cut_off_or_unmet_is_said_and_not_called_better(self):
        options = ("--set", "tills=1,9", "--baseline", "tills=1", "--seconds", 30)
        self.sweep(*options, "--margin", "goals.Paid.mean=0.001", "--max-seeds", 4, status=3)
        self.expect(".caution", "not met at the limit of 4 seeds")
        self.expect(f"{self.section('goals.Paid.mean')} .verdict", "Lower*cut off in 4 pairs")
        self.expect(f"{self.section('evacuation_seconds')} .verdict", "baseline lacks it in 4")
        self.assertEqual(self.texts("#verdicts .better"), [])

    def test_names_stay_text_and_the_command_repeats_the_sweep(self):
        other = self.write(SHOP.replace("agents: 30", "agents: 40"), "it's b.yaml")
        options = (f"--set=note={ODD_VALUE},[a, b]", "--seeds", "7,2..3", "--optimal")
        baselines = ("--baseline", f"scenario={other}", "--baseline", f"note={ODD_VALUE}")
        found = self.sweep(other, *options, *baselines, "--confidence", 90, name="-a.yaml")
        self.assertEqual(self.texts("h1"), [ODD_TITLE])
        self.expect("#verdicts h2", ODD_VALUE)
        record = self.figures("#repeat")
        self.assertEqual(record["Seeds"], "7,2..3")
        self.assertIn(record["Throng"], self.throng("--version").stdout)
        self.assertNotIn(self.folder.name, (self.folder / "page.html").read_text())
        again = subprocess.run(
            ["sh", "-c", self.texts("#repeat pre")[0] + " --json --threads 1"],
            cwd=self.folder,
            env={**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"},
            capture_output=True,
            check=True,
        )
        self.assertEqual(json.loads(again.stdout), found)
        self.assertFalse((self.folder / "made").exists())
