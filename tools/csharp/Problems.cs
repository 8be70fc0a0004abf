// What works outside any world.
using System;
using static Throng.Interop;
using static Throng.Native;

namespace Throng
{
    /// <summary>Works out one agent's whole plan.</summary>
    public unsafe partial class Solver
    {
        public Solver(Scenario scenario, ulong workLimit = Constants.DefaultWorkLimit)
        {
            IntPtr handle;
            Error error;
            Check(throng_solver_create(scenario.Handle, workLimit, &handle, &error), &error);
            Handle = handle;
        }

        /// <summary>As Solve, with the tasks that led to each step as a tree.</summary>
        public PlanNode[] Decompose(uint goal, out Plan plan)
        {
            Plan found;
            PlanNode* nodes;
            ulong count;
            Error error;
            Check(throng_decompose(Handle, goal, &found, &nodes, &count, &error), &error);
            plan = found;
            var copy = new PlanNode[count];
            for (ulong i = 0; i < count; i++)
                copy[i] = nodes[i];
            return copy;
        }
    }

    /// <summary>A PDDL or HDDL domain and problem.</summary>
    public unsafe partial class Pddl
    {
        public Pddl(string domainPath, string problemPath)
        {
            IntPtr handle;
            Error error;
            using (var pins = new Pins())
            {
                LoadDef domain = pins.Source(domainPath), problem = pins.Source(problemPath);
                Check(throng_pddl_read(&domain, &problem, &handle, null, &error), &error);
            }
            Handle = handle;
        }

        /// <summary>Adds the problem's reachable facts and actions to a scenario.</summary>
        public void Import(ImportDef def, Builder builder)
        {
            Error error;
            Check(throng_pddl_import(Handle, &def, builder.Handle, &error), &error);
        }
    }

    /// <summary>An influence diagram, from a Hugin, GeNIe or BIFXML file.</summary>
    public unsafe partial class Diagram
    {
        public Diagram(string path)
        {
            IntPtr handle;
            Error error;
            using (var pins = new Pins())
            {
                LoadDef def = pins.Source(path);
                Check(throng_read_diagram(&def, &handle, &error), &error);
            }
            Handle = handle;
        }

        public string[] Warnings => ListWarnings(Handle, throng_diagram_warning);

        // mcs takes two arrays of tuples for different types, so this takes any array.
        static Evidence* Pinned(Pins pins, Array evidence)
        {
            var seen = new Evidence[evidence.Length];
            for (int i = 0; i < seen.Length; i++)
            {
                var pair = (ValueTuple<string, string>)evidence.GetValue(i);
                seen[i].node = pins.Text(pair.Item1);
                seen[i].state = pins.Text(pair.Item2);
            }
            return (Evidence*)pins.Items(seen);
        }

        /// <summary>The best option of the first open decision.</summary>
        public string Decide(params(string node, string state)[] evidence)
        {
            Decision decision;
            Error error;
            ulong count = (ulong)evidence.Length;
            using (var pins = new Pins())
            {
                Evidence* seen = Pinned(pins, evidence);
                Check(throng_decide(Handle, seen, count, &decision, null, &error), &error);
            }
            Node decided = throng_diagram_nodes(Handle, &count)[decision.node];
            return FromUtf8(decided.states[decision.best]);
        }

        /// <summary>What each utility node adds to each option of that decision.</summary>
        public UtilityPart[] SplitUtilities(params(string node, string state)[] evidence)
        {
            Error error;
            ulong given = (ulong)evidence.Length, count;
            using (var pins = new Pins())
            {
                Evidence* seen = Pinned(pins, evidence);
                Check(throng_split_utilities(Handle, seen, given, null, 0, &count, &error), &error);
                var parts = new UtilityPart[count];
                var room = (UtilityPart*)pins.Items(parts);
                Check(throng_split_utilities(Handle, seen, given, room, count, &count, &error),
                      &error);
                return parts;
            }
        }
    }

    /// <summary>Walkers on a floor from a WKT or Moving AI file.</summary>
    public unsafe partial class Walk
    {
        public Walk(string floorPath, WalkDef def)
        {
            IntPtr handle;
            Error error;
            using (var pins = new Pins())
            {
                LoadDef file = pins.Source(floorPath);
                Check(throng_read_floor(&file, &def, &handle, &error), &error);
            }
            Handle = handle;
        }
    }
}
