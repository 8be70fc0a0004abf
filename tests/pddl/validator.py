"""Checks a plan against a PDDL domain and problem by running it. Shares nothing with the engine."""

import itertools
import re


def parse(text):
    stack = [[]]
    for token in re.findall(r"[()]|\??[^\s()?]+", re.sub(r";.*", "", text.lower())):
        if token == "(":
            stack.append([])
        elif token == ")":
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(token)
    return stack[0]


def typed(items):
    """Yields (name, types) from "a b - t c"."""
    names = []
    rest = iter(items)
    for item in rest:
        if item != "-":
            names.append(item)
            continue
        kind = next(rest)
        yield from ((name, kind[1:] if isinstance(kind, list) else [kind]) for name in names)
        names = []
    yield from ((name, ["object"]) for name in names)


def ground(atom, binding):
    return tuple(binding.get(term, term) for term in atom)


class Task:
    def __init__(self, domain, problem):
        self.sections = parse(domain)[-1][2:] + parse(problem)[-1][2:]
        self.members = {}
        for name, kinds in [*typed(self.section(":constants")), *typed(self.section(":objects"))]:
            for kind in self.ancestors(kinds):
                self.members.setdefault(kind, set()).add(name)
        self.actions = {
            s[1]: dict(zip(s[2::2], s[3::2])) for s in self.sections if s[0] == ":action"
        }
        self.values = {tuple(a[1]): float(a[2]) for a in self.section(":init") if a[0] == "="}

    def section(self, key):
        return [item for s in self.sections if s[0] == key for item in s[1:]]

    def ancestors(self, kinds):
        found = {"object", *kinds}
        more = {
            p for kind, parents in typed(self.section(":types")) if kind in found for p in parents
        }
        return found if more <= found else self.ancestors(found | more)

    def objects(self, kinds):
        return set().union(*(self.members.get(kind, ()) for kind in kinds))

    def bindings(self, variables, binding):
        pairs = list(typed(variables))
        for values in itertools.product(*(self.objects(kinds) for _, kinds in pairs)):
            yield {**binding, **{name: value for (name, _), value in zip(pairs, values)}}

    def holds(self, formula, state, binding):
        head, *parts = formula or ["and"]
        if head in ("and", "or"):
            return (all if head == "and" else any)(self.holds(p, state, binding) for p in parts)
        if head in ("forall", "exists"):
            each = (self.holds(parts[1], state, b) for b in self.bindings(parts[0], binding))
            return (all if head == "forall" else any)(each)
        if head == "not":
            return not self.holds(parts[0], state, binding)
        if head == "imply":
            return self.holds(["or", ["not", parts[0]], parts[1]], state, binding)
        if head == "=":
            return len(set(ground(parts, binding))) == 1
        return ground(formula, binding) in state

    def outcomes(self, effect, state, binding):
        """Yields ("add", atom), ("delete", atom) and ("cost", amount)."""
        head, *parts = effect or ["and"]
        if head == "and":
            for part in parts:
                yield from self.outcomes(part, state, binding)
        elif head == "forall":
            for inner in self.bindings(parts[0], binding):
                yield from self.outcomes(parts[1], state, inner)
        elif head == "when":
            if self.holds(parts[0], state, binding):
                yield from self.outcomes(parts[1], state, binding)
        elif head == "increase":
            is_function = isinstance(parts[1], list)
            yield "cost", self.values[ground(parts[1], binding)] if is_function else float(parts[1])
        elif head == "not":
            yield "delete", ground(parts[0], binding)
        else:
            yield "add", ground(effect, binding)

    def cost_of(self, plan):
        """Raises ValueError unless the plan is valid."""
        state = {tuple(atom) for atom in self.section(":init") if atom[0] not in ("=", "not")}
        steps, cost = parse(plan), 0
        for name, *arguments in steps:
            action = self.actions[name]
            parameters = list(typed(action.get(":parameters", [])))
            binding = {variable: value for (variable, _), value in zip(parameters, arguments)}
            if len(arguments) != len(parameters) or not (
                all(binding[variable] in self.objects(kinds) for variable, kinds in parameters)
                and self.holds(action.get(":precondition"), state, binding)
            ):
                raise ValueError(f"({name} {' '.join(arguments)}) cannot be done")
            outcomes = list(self.outcomes(action.get(":effect"), state, binding))
            state = state - {atom for kind, atom in outcomes if kind == "delete"}
            state |= {atom for kind, atom in outcomes if kind == "add"}
            cost += sum(amount for kind, amount in outcomes if kind == "cost")
        if not self.holds(self.section(":goal")[0], state, {}):
            raise ValueError("the goal does not hold at the end")
        return cost if self.section(":metric") else len(steps)
