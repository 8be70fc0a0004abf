"""The viewer's Edit tab offers what the scenario reader takes, and writes what was asked for."""

import base64
import json
import re
import subprocess

import yaml
from command_case import EXAMPLES, ODD_NAME, ROOT
from selenium.webdriver import Keys
from test_viewer import ViewerCase

SHOP = """name: Shop # Its title.
throng: 1
facts: Rich, Poor
floor: 0..20, 0..10
actions:
  # The first.
  - name: Pay
    takes: 2 # Seconds.

  # The second.
  - {name: Wave}
  -
    name: Nod
areas: [{name: Till, action: Pay, at: [9, 5]}, {name: Spare, action: Pay, at: [9, 8]}]
entries:
- {name: Door, goals: Pay, agents: 3, at: [0..2, 0..10]}
"""


def readers_forms():
    """The keys of each table that the reader checks a map against, with a * on those required."""
    forms = {}
    for path in (ROOT / "engine/formats").rglob("*.c"):
        if "form_key " not in path.read_text():
            continue
        folders = [f"-I{ROOT / each}" for each in ("", "engine", "engine/include")]
        code = subprocess.check_output(["cc", "-E", "-P", *folders, path], text=True)
        tables = dict(re.findall(r"const form_key (\w+)\[\] = \{(.*?)\};", code, re.S))
        for noun, table in re.findall(r'struct form\) ?\{"([^"]+)", (\w+),', code):
            rows = re.findall(r'\{(?:\.name = )?("\w+"|kind->key)([^{}]*)\}', tables.pop(table, ""))
            keys = {key.strip('"') + "*" * (".required" in rest) for key, rest in rows}
            forms[noun] = forms.get(noun, set()) | keys
        assert not tables, f"{path} has tables that no form names: {list(tables)}"
    # An import looks ahead at other sections with this one.
    del forms["an item"]
    # One table serves timetables and rates.
    shared = forms["a time"] - {"kind->key*"}
    return {**forms, "a time": shared | {"agents*"}, "a rate": shared | {"rate*"}}


class EditCase(ViewerCase):
    def start(self, text, **options):
        self.view(self.write(text, **options), "--paused")
        self.press("edit-tab")
        self.find("[data-item='Settings']")

    def text(self):
        source = self.ask("source")
        return base64.b64decode(source["bytes"]).decode(source["encoding"])

    def scenario(self):
        return yaml.load(self.text(), yaml.BaseLoader)

    def open_card(self, *titles):
        selector = ""
        for title in titles:
            selector += f" [data-item='{title}']"
            if not self.find(selector).get_attribute("open"):
                self.click(f"{selector} > summary")
        return selector

    def add(self, noun, within="#form", **keys):
        """Returns what the page has against it, or nothing once it is added."""
        self.click(f"{within} [data-add='{noun}']")
        for key, typed in keys.items():
            field = self.find(f".new-item [name='{key}']")
            self.page.execute_script("arguments[0].value = arguments[1]", field, typed)
        field.send_keys(Keys.ENTER)
        self.until(lambda: self.texts(".new-item .verdict") != [""])
        refusal = "".join(self.texts(".new-item .verdict"))
        if refusal:
            field.send_keys(Keys.ESCAPE)
        return refusal

    def remove(self, *titles):
        card = self.open_card(*titles)
        self.click(f"{card} > .removal button")
        self.until(lambda: self.texts(f"{card} > .removal .verdict") != [""])
        return "".join(self.texts(f"{card} > .removal .verdict"))


class EveryKey(EditCase):
    def test_the_page_knows_the_same_keys_as_the_reader(self):
        script = (ROOT / "tools/viewer/web/keys.js").read_text().replace("export ", "")
        forms = self.page.execute_script(f"{script}; return KEY_FORMS")
        offered = {noun: set(form["keys"].split()) for noun, form in forms.items()}
        self.assertEqual(offered, readers_forms())
        held = [{**form.get("lists", {}), **form.get("maps", {})} for form in forms.values()]
        reached = {noun for keys in held for noun in keys.values()}
        self.assertEqual(reached, set(forms) - {"a scenario"})

    def test_every_key_of_a_bare_scenario_s_sections_is_offered(self):
        self.start("throng: 1\nfloor: 0..5, 0..5\n")
        forms = {noun: {key.strip("*") for key in keys} for noun, keys in readers_forms().items()}
        names = "return [...document.querySelectorAll(arguments[0])].map((e) => e.name)"
        sections = [each.get_attribute("data-section") for each in self.all("[data-section]")]
        fields = []
        for card in ("Settings", "The floor"):
            self.find(f"{self.open_card(card)} textarea")
            fields += self.page.execute_script(names, f"[data-item='{card}'] textarea")
        self.assertCountEqual(sections + fields, [*forms["a scenario"], *forms["a floor"]])
        nouns = [each.get_attribute("data-add") for each in self.all("[data-add]:not([hidden])")]
        self.assertGreater(len(nouns), 25)
        for noun in set(nouns) - {"a parameter", "a table"}:
            self.page.execute_script("arguments[0].click()", self.find(f"[data-add='{noun}']"))
            self.assertCountEqual(
                self.page.execute_script(names, ".new-item textarea"), forms[noun]
            )
            self.find(".new-item textarea").send_keys(Keys.ESCAPE)

    def all(self, selector):
        return self.page.find_elements("css selector", selector)


class Changing(EditCase):
    def grow(self):
        self.assertEqual(self.add("a parameter", name="size", value="2"), "")
        self.assertEqual(self.add("a parameter", name="other one", value="a, b: c"), "")
        self.assertIn("already", self.add("a parameter", name="SIZE", value="3"))
        self.assertEqual(self.add("a fact", name="Coins", range="0..9"), "")
        self.assertEqual(self.add("ground", name="Pillar", at="4..5, 4..5", closed="true"), "")
        self.assertEqual(self.add("a measure", name=ODD_NAME, line="LINESTRING (6 0, 6 10)"), "")
        self.assertEqual(self.add("an entry", name="Back", goals="Pay", at="19, 1"), "")
        self.assertEqual(self.add("a task", name="Shop", methods="[{do: Pay}]"), "")
        self.assertEqual(self.add("a method", self.open_card("Shop"), do="Wave, Pay"), "")
        self.assertEqual(self.add("a batch", self.open_card("Till"), least="2"), "")
        self.assertEqual(self.add("a time", self.open_card("Back"), at="5 s", agents="<size>"), "")
        self.assertEqual(self.edit("Settings", "starts", "08:00"), "Applied.")
        self.assertEqual(self.edit("The floor", "radius", "0.22"), "Applied.")
        scenario = self.scenario()
        pillar = {"name": "Pillar", "at": "4..5, 4..5", "closed": "true"}
        expected = {
            "parameters": {"size": "2", "other one": "a, b: c"},
            "facts": ["Rich, Poor", {"name": "Coins", "range": "0..9"}],
            "floor": {"shape": "0..20, 0..10", "ground": [pillar], "radius": "0.22"},
            "measures": [{"name": ODD_NAME, "line": "LINESTRING (6 0, 6 10)"}],
            "tasks": [{"name": "Shop", "methods": [{"do": "Pay"}, {"do": "Wave, Pay"}]}],
            "starts": "08:00",
        }
        self.assertEqual({key: scenario[key] for key in expected}, expected)
        self.assertEqual(scenario["areas"][0]["batch"], {"least": "2"})
        self.assertEqual(scenario["entries"][1]["timetable"], [{"at": "5 s", "agents": "<size>"}])
        self.expect("[data-section='measures'] summary", ODD_NAME)

    def test_sections_items_and_keys_that_the_file_lacks_can_be_added(self):
        self.start(SHOP.replace("\n", "\r\n"))
        self.grow()
        self.assertEqual(
            re.findall("#.*\n", self.text()), re.findall("#.*\n", SHOP.replace("\n", "\r\n"))
        )
        self.assertNotRegex(self.text(), "[^\r]\n")
        self.assertIn(ODD_NAME, self.run_json(self.download(), "--seconds", 1)["measures"])

    def test_a_file_in_json_takes_the_same_changes(self):
        self.start(json.dumps(yaml.load(SHOP, yaml.BaseLoader), indent=2))
        self.grow()

    def test_removing_an_item_leaves_the_rest_as_written(self):
        self.start(SHOP)
        self.assertIn("Pay", self.remove("Pay"))
        self.assertEqual(self.text(), SHOP)
        expected = SHOP
        for title, gone in (
            ("Wave", "  - {name: Wave}\n"),
            ("Nod", "  -\n    name: Nod\n"),
            ("Till", "{name: Till, action: Pay, at: [9, 5]}, "),
            ("Door", SHOP[SHOP.index("entries:") :]),
            ("All facts", "facts: Rich, Poor\n"),
        ):
            self.assertEqual(self.remove(title), "")
            expected = expected.replace(gone, "")
            self.assertEqual(self.text(), expected)
        self.assertEqual(self.edit("Settings", "name", ""), "Applied.")
        self.assertEqual(self.text(), expected.replace("name: Shop ", ""))

    def test_an_open_card_stays_with_its_item_as_others_go_and_it_is_renamed(self):
        self.start(SHOP)
        self.open_card("Nod")
        self.assertEqual(self.remove("Wave"), "")
        field = self.find("[data-item='Nod'] [name='name']")
        field.send_keys("s", Keys.ENTER)
        self.expect("[data-item='Nods'] .verdict", "Applied.")
        self.assertEqual(self.page.switch_to.active_element, field)
        self.assertEqual(self.edit("Nods", "cost", "3"), "Applied.")
        self.assertEqual(self.scenario()["actions"][1:], [{"name": "Nods", "cost": "3"}])

    def test_a_new_item_with_a_mistake_changes_nothing(self):
        self.start(SHOP)
        self.assertIn("'action'", self.add("an area", name="Bar"))
        self.assertEqual(self.text(), SHOP)

    def test_a_station_s_stairs_gates_and_vehicles_can_be_changed(self):
        self.start((EXAMPLES / "metro.yaml").read_text())
        self.assertEqual(self.edit("BlueStairs", "width", "2"), "Applied.")
        self.assertEqual(self.edit("Gates", "depth", "1.5"), "Applied.")
        self.assertEqual(self.edit("Red", "dwell", "1 min"), "Applied.")
        self.assertEqual(self.remove("BlueUp"), "")
        scenario = self.scenario()
        self.assertEqual(scenario["floor"]["stairs"][0]["width"], "2")
        self.assertNotIn("BlueUp", [each["name"] for each in scenario["floor"]["escalators"]])
        self.assertEqual(scenario["gate_lines"][0]["depth"], "1.5")
        self.assertEqual(scenario["vehicles"][0]["dwell"], "1 min")
