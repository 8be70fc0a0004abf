"""throng plan --dot, as Graphviz itself reads and draws it."""

import json
import subprocess

from command_case import EXAMPLES, ODD_NAME, CommandCase


class Dot(CommandCase):
    def tree(self, *arguments):
        """Nested lists: the text that is drawn in a node, and then its children from the left."""
        text = self.throng("plan", *arguments, "--dot").stdout
        drawn = subprocess.run(
            ["dot", "-Tjson"], input=text.encode(), capture_output=True, check=True
        )
        graph = json.loads(drawn.stdout)
        nodes, edges = graph["objects"], graph.get("edges", [])
        self.assertEqual(len(edges), len(nodes) - 1)

        def grow(index):
            children = [edge["head"] for edge in edges if edge["tail"] == index]
            children.sort(key=lambda child: float(nodes[child]["pos"].split(",")[0]))
            lines = [part["text"] for part in nodes[index]["_ldraw_"] if part["op"] == "T"]
            return [" / ".join(lines), *map(grow, children)]

        return grow(0)

    def test_needs_hang_under_what_they_are_for(self):
        state = "InsideStation, Train3Almost"
        self.assertEqual(
            self.tree(EXAMPLES / "station.yaml", "--goal", "Boarded3", "--state", state),
            [
                "Boarded3",
                ["AtPlatform3", ["1. GoToPlatform3"]],
                ["Train3Here", ["2. WaitAtPlatform3 / until Train3Here"]],
                ["3. BoardTrain3"],
            ],
        )

    def test_each_run_of_a_task_is_a_node(self):
        path = self.write("""throng: 1
actions: [{name: Cook}, {name: Eat}]
tasks:
  - {name: Meal, methods: [{do: [Cook, Eat]}]}
  - {name: Day, methods: [{do: [Meal, Meal]}]}
  - {name: Life, methods: [{do: [Eat, Life]}]}
""")
        self.assertEqual(
            self.tree(path, "--goal", "Day"),
            [
                "Day",
                ["Meal", ["1. Cook"], ["2. Eat"]],
                ["Meal", ["3. Cook"], ["4. Eat"]],
            ],
        )
        self.assertEqual(self.tree(path, "--goal", "Eat"), ["Eat", ["1. Eat"]])
        self.assertIn("Eat / then again from step", str(self.tree(path, "--goal", "Life")))

    def test_names_stay_text(self):
        name = ODD_NAME + "\\"
        actions = [{"name": name, "gives": "A, amp"}]
        path = self.write(json.dumps({"throng": 1, "actions": actions}))
        self.assertEqual(self.tree(path, "--goal", "A & amp"), ["A & amp", ["A", [f"1. {name}"]]])

    def test_an_hddl_plan_shows_its_methods(self):
        tree = self.tree(EXAMPLES / "courier/domain.hddl", EXAMPLES / "courier/problem.hddl")
        self.assertEqual(tree[1][0], "deliver Flowers Harbour / method fetch-and-bring")
        self.assertEqual(
            tree[1][1],
            [
                "reach Market / method by-way-of",
                ["reach Depot / method already-there"],
                ["1. ride Depot Market"],
            ],
        )

    def test_a_pddl_plan_is_flat(self):
        domain = "(define (domain d) (:predicates (lit)) (:action light :effect (lit)))"
        problem = "(define (problem p) (:domain d) (:init) (:goal (lit)))"
        tree = self.tree(self.write(domain, "d.pddl"), self.write(problem, "p.pddl"))
        self.assertEqual(tree, ["Plan", ["1. light"]])

    def test_without_a_plan_nothing_reaches_graphviz(self):
        done = self.throng("plan", EXAMPLES / "toll.yaml", "--goal", "Boarded", "--dot", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("needs", done.stderr)
