// Tests.exe LAYOUT: the generated declarations against C, and the wrappers' promises.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Throng;

static unsafe class Tests
{
    const string Shop =
        @"
throng: 1
facts: Tired
actions:
  - {name: Pay, gives: Paid, takes: host}
  - {name: Café, needs: Tired, gives: -Tired}
";
    const string Town =
        @"
throng: 1
tick: 1
targets: Home, Foe
actions:
  - {name: Sleep, target: Home, choose: nearest, takes: 9}
  - {name: Chase, target: Foe, takes: 9}
  - {name: Dig, consumes: {Ore: 2}, takes: 2}
areas:
  - {name: Hut, action: Sleep, holds: 1, at: [1, 0]}
  - {name: Hall, action: Sleep, at: [9, 0]}
  - {name: Mine, action: Dig, stock: {Ore: 5}}
entries: [{name: Gate, goals: Sleep, at: [0, 0]}]
";
    static string layoutPath;

    static void Equal<T>(T actual, T expected, string what)
    {
        if (!actual.Equals(expected))
            throw new Exception($"{what} is {actual}, and not {expected}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static Scenario Parse(string text) => Scenario.Parse(Encoding.UTF8.GetBytes(text));

    static int SizeOf(Type type)
    {
        if (type.IsPointer)
            return IntPtr.Size;
        return Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
    }

    public static void EveryStructIsLaidOutAsInC()
    {
        string[] lines = File.ReadAllLines(layoutPath);
        Equal(lines.Any(line => line.StartsWith("Events.flags ")), true, "the list's being whole");
        foreach (string[] words in lines.Select(line => line.Split(' ')))
        {
            string[] names = words[0].Split('.');
            Type type = typeof(World).Assembly.GetType("Throng." + names[0], true);
            if (names.Length == 1)
            {
                Equal(SizeOf(type), int.Parse(words[1]), "the size of " + words[0]);
                // Only a blittable array can be pinned.
                GCHandle.Alloc(Array.CreateInstance(type, 1), GCHandleType.Pinned).Free();
                continue;
            }
            int size = SizeOf(type.GetField(names[1]).FieldType);
            Equal($"{Marshal.OffsetOf(type, names[1])}", words[1], "the offset of " + words[0]);
            Equal($"{size}", words[2], "the size of " + words[0]);
        }
    }

    public static void EveryFunctionIsInItsLibrary() => Marshal.PrelinkAll(typeof(Native));

    public static void ErrorsAreExceptionsWithAPlace()
    {
        var mistake = Throws<ThrongException>(() => Parse("throng: 1\nactoins: []\n"));
        Equal(mistake.Status, Status.BadInput, "the status");
        Equal(mistake.Line, 2u, "the line");
        using (var scenario = Parse(Shop))
        {
            Equal(scenario.Name(Kind.Action, scenario.Find(Kind.Action, "Café")), "Café", "a name");
            mistake = Throws<ThrongException>(() => scenario.Find(Kind.Action, "Paay"));
            Equal(mistake.Message.Contains("Pay"), true, "a suggestion");
        }
    }

    public static void AHostAnswersAndQueuesGoals()
    {
        string task = "tasks: [{name: Ask, choose: host, methods: [{do: []}, {do: Pay}]}]";
        using (var scenario = Parse(Shop + task))
        using (var world = new World(scenario))
        {
            var agents = new ulong[1];
            uint goal = scenario.Find(Kind.Goal, "Ask");
            world.Spawn(agents, 1, goal, null, Then.Leave);
            world.QueueGoal(agents, 1, goal, Then.Stay);
            Question asked = world.Tick().Question(0);
            world.Answer(agents, new[] { asked.serial }, new uint[] { 1 }, 1);
            Equal(world.Tick()[0].begun, scenario.Find(Kind.Action, "Pay"), "the action");
            var lengths = new uint[1];
            world.CountOrders(agents, 1, lengths);
            Equal(lengths[0], 1u, "the queue's length");
        }
    }

    public static void AHostSetsANumberThatAnActionTakes()
    {
        string yaml = "throng: 1\ntick: 1\nglobals: [{name: Price, value: 9}]\n"
                      + "actions: [{name: Pay, takes: 2 * Price}]";
        using (var scenario = Parse(yaml))
        using (var world = new World(scenario))
        {
            uint price = scenario.Find(Kind.Global, "Price");
            world.SetNumber(price, 0.5f);
            Equal(world.GetNumber(price), 0.5f, "the number");
            world.Spawn(new ulong[1], 1, scenario.Find(Kind.Goal, "Pay"), null, Then.Leave);
            world.Tick();
            Equal(world.Tick()[0].ended, 0u, "the action that has ended");
        }
    }

    public static void AMissingFileFailsButAStaleAgentDoesNot()
    {
        Status status = Throws<ThrongException>(() => new Diagram("missing.net")).Status;
        Equal(status, Status.FileError, "the status");
        Equal(status.Failed(), true, "a file error is a failure");
        Equal(Status.Stale.Failed(), false, "a stale agent is a failure");
    }

    public static void MisuseThrowsAndNeverCrashes()
    {
        using (var scenario = Parse(Shop))
        {
            var world = new World(scenario);
            var agents = new ulong[2];
            uint goal = scenario.Find(Kind.Goal, "Paid");
            Throws<ArgumentOutOfRangeException>(() => world.Spawn(agents, 3, goal, null,
                                                                  Then.Leave));
            Throws<ArgumentOutOfRangeException>(() => world.Complete(agents, new uint[1], 2));
            Throws<ThrongException>(() => world.Remove(null, 2));
            world.Spawn(agents, 2, goal, null, Then.Leave);
            News news = world.Tick();
            Throws<IndexOutOfRangeException>(() => news[2].Has(0));
            Throws<IndexOutOfRangeException>(() => news[-1].Has(0));

            var statuses = new byte[2];
            uint[] serials = { news.Serial, news.Serial + 1 };
            Equal(world.Complete(agents, serials, 2, statuses), false, "a late report");
            Equal(string.Join(" ", statuses.Select(s => (Status)s)), "Ok Stale", "the statuses");
            Equal(world.Tick()[0].Has(Constants.Left), true, "leaving");
            Throws<InvalidOperationException>(() => news[0].Has(0));
            world.Dispose();
            world.Dispose();
            Throws<ThrongException>(() => world.Tick());
        }
    }

    public static void AFrameMakesNoGarbage()
    {
        const int Crowd = 100;
        using (var scenario = Parse(Shop))
        using (var world = new World(scenario))
        {
            var agents = new ulong[Crowd];
            var serials = new uint[Crowd];
            var infos = new AgentInfo[Crowd];
            uint goal = scenario.Find(Kind.Goal, "Paid"), fact = scenario.Find(Kind.Fact, "Tired");
            long before = 0;
            for (int frame = 0; frame < 1000; frame++)
            {
                if (frame == 1)
                    before = GC.GetAllocatedBytesForCurrentThread();
                world.Spawn(agents, Crowd, goal, null, Then.Leave);
                world.SetFact(agents, Crowd, fact, 1);
                News news = world.Tick();
                for (int i = 0, begun = 0; i < news.Count; i++)
                    if (news[i].Has(Constants.Began))
                        serials[begun++] = news.Serial;
                world.GetAgents(agents, Crowd, infos);
                world.Complete(agents, serials, Crowd);
            }
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0, "the garbage");
            Equal(world.GetStats().finished, 999ul * Crowd, "the number finished");
            GC.KeepAlive(new byte[1]);
            Equal(GC.GetAllocatedBytesForCurrentThread() > before, true, "the count's working");
        }
    }

    public static void ARestoredAndEditedWorldGoesOn()
    {
        using (var builder = Builder.Parse(Encoding.UTF8.GetBytes(Shop)))
        using (var scenario = builder.Compile())
        using (var world = new World(scenario))
        using (var pins = new Pins())
        {
            world.Spawn(null, 5, scenario.Find(Kind.Goal, "Paid"), null, Then.Leave);
            world.Tick();
            using (var restored = World.Restore(builder, world.Save()))
                Equal(restored.GetStats().digest, world.GetStats().digest, "the digest");
            ActionDef dance = ActionDef.Default();
            dance.name = pins.Text("Dance");
            builder.AddAction(dance);
            world.Edit(builder);
            Equal(world.Scenario.Name(Kind.Action, 2), "Dance", "the new action");
            Equal(world.CountHeads().Single().agents, 5ul, "the headcount");
        }
    }

    public static void MindsSenseWhatTheHostSetsAndChoose()
    {
        using (var scenario = Scenario.Load("tests/fixtures/sheep.yaml"))
        using (var world = new World(scenario))
        {
            var sheep = new ulong[3];
            var choices = new uint[3];
            var grass = new float[3];
            world.Spawn(sheep, 3, Constants.None, null, Then.Stay);
            world.SetAttribute(sheep, 3, scenario.Find(Kind.Attribute,
                                                       "X"), new[] { 0.5f, 10.5f, 20.5f });
            var wolves = new[] { new Hazard { x = 20, strength = 1 } };
            world.SetHazards(scenario.Find(Kind.Field, "Wolves"), wolves, 1);
            world.SetGrid(scenario.Find(Kind.Field,
                                        "Meadow"), new float[, ] { { 0, 7 } }, -4.5, -5, 10);
            world.Tick();
            world.GetAttribute(sheep, 3, scenario.Find(Kind.Attribute, "Grass"), grass);
            Equal(string.Join(" ", grass), "0 7 0", "the grass");
            world.GetChoices(sheep, 3, choices);
            string names = string.Join(" ", choices.Select(c => scenario.Name(Kind.Choice, c)));
            Equal(names, "Roam Graze Flee", "the choices");
            Equal(world.GetDeciderStats(0).evaluations, 3ul, "the evaluations");
        }
    }

    public static void WalkersAreListedAsFarAsThereIsRoom()
    {
        const string Room = "throng: 1\nfloor: 0..9, 0..9\n";
        const string Door = "entries: [{name: Door, at: [6..8, 1..3], agents: 3}]";
        using (var scenario = Parse(Room + Door))
        using (var world = new World(scenario))
        {
            world.Tick();
            var walkers = new Walker[2];
            Equal(world.ListWalkers(walkers), 3, "the number of walkers");
            Equal(walkers.All(w => Math.Abs(w.at.x - 7) <= 1), true, "their being at the door");
        }
    }

    public static void CountersAndPhasesCanBeRead()
    {
        using (var scenario = Scenario.Load("examples/station.yaml"))
        using (var world = new World(scenario))
        {
            world.TimePhases(true);
            world.Tick();
            Equal(world.GetSpans().Last().endNanoseconds > 0, true, "a phase's having ended");
            Equal(world.GetCounters().active, world.GetStats().active, "the number active");
        }
    }

    public static void EachRowOfAPopulationIsAnAgent()
    {
        using (var scenario = Parse(Shop))
        using (var world = new World(scenario))
        using (var rows = new Columns())
        {
            ulong[] agents = new ulong[2];
            uint[] values = new uint[2];
            uint tired = scenario.Find(Kind.Fact, "Tired");
            rows.Add("Tired", new[] { false, true }).Add("goal", new[] { null, "Café" });
            world.Spawn(agents, rows);
            world.GetFact(agents, 2, tired, values);
            Equal(string.Join(" ", values), "0 1", "the rows' facts");
            world.Tick();
            Equal(world.GetStats().idle, 1UL, "the number with no goal");
            world.SetFacts(agents, 2, tired, new uint[] { 1, 0 });
            world.GetFact(agents, 2, tired, values);
            Equal(string.Join(" ", values), "1 0", "the facts that were set");
            Throws<ArgumentException>(() => rows.Add("Paid", new byte[3]));
        }
    }

    public static unsafe void AreasComeAndGo()
    {
        using (var scenario = Parse("throng: 1\nactions: [{name: Shop, takes: 5}]\n"))
        using (var world = new World(scenario))
        using (var pins = new Pins())
        {
            AreaDef def = AreaDef.Default();
            def.name = pins.Text("Stall");
            def.actions = pins.Text("Shop");
            uint stall = world.CreateArea(def);
            world.MoveArea(stall, new double[] { 5, 6 }, 1);
            Equal(world.AreaShape(world.FindArea("Stall")).xy[1], 6.0, "where it has moved to");
            uint[] ids = new uint[2];
            Equal(world.ListAreas(ids), 1, "the number of areas");
            world.DestroyArea(ids[0]);
            Equal(world.HasArea(stall), false, "whether it is left");
        }
    }

    public static void TargetsAreSetReadAndForgotten()
    {
        using (var scenario = Parse(Town))
        using (var world = new World(scenario))
        {
            ulong[] agents = new ulong[2], ids = new ulong[2];
            byte[] kinds = new byte[2];
            uint foe = scenario.Find(Kind.Target, "Foe");
            world.Spawn(agents, 2, scenario.Find(Kind.Goal, "Chase"), null, Then.Stay);
            world.SetTargets(agents, 2, foe, TargetKind.ObjectTarget, new ulong[] { 77, 78 });
            News news = world.Tick();
            Equal(news[1].targetKind, TargetKind.ObjectTarget, "the kind of an action's aim");
            Equal(news[1].target, 78UL, "an action's aim");

            world.ForgetObjects(new ulong[] { 77 }, 1);
            world.GetTargets(agents, 2, foe, kinds, ids);
            Equal((TargetKind)kinds[0], TargetKind.NoTarget, "a forgotten target");
            Equal((TargetKind)kinds[1], TargetKind.ObjectTarget, "the other's kind");
            Equal(ids[1], 78UL, "the other's id");
            Equal(world.Tick()[0].Has(Constants.Displaced), true, "its being displaced");

            world.SetTargets(agents, 2, foe, TargetKind.NoTarget, null);
            world.GetTargets(agents, 2, foe, kinds, ids);
            Equal((TargetKind)kinds[1], TargetKind.NoTarget, "a target that was let go");
            Throws<ArgumentException>(() => world.GetTargets(agents, 2, foe, kinds, new ulong[1]));
        }
    }

    public static void StockIsReservedAndThenConsumed()
    {
        using (var scenario = Parse(Town))
        using (var world = new World(scenario))
        {
            uint[] mine = { world.FindArea("Mine") };
            uint ore = scenario.Find(Kind.Good, "Ore");
            ulong[] amounts = new ulong[1];
            world.Spawn(new ulong[1], 1, scenario.Find(Kind.Goal, "Dig"), null, Then.Stay);
            world.Tick();
            world.GetReserved(mine, 1, ore, amounts);
            Equal(amounts[0], 2UL, "what is reserved");
            Throws<ThrongException>(() => world.AddStock(mine, 1, ore, new long[] { -4 }));
            world.AddStock(mine, 1, ore, new long[] { 10 });
            for (int tick = 0; tick < 3; tick++)
                world.Tick();
            world.GetStock(mine, 1, ore, amounts);
            Equal(amounts[0], 13UL, "the stock");
        }
    }

    public static void AnAgentWhoseAreaIsFailedGoesToAnother()
    {
        WorldDef def = WorldDef.Default();
        def.hostMoves = true;
        using (var scenario = Parse(Town))
        using (var world = new World(scenario, def))
        {
            ulong[] agents = new ulong[1];
            world.Spawn(agents, 1, scenario.Find(Kind.Entry, "Gate"));
            News news = world.Tick();
            uint[] serials = { news.Serial };
            Equal(news[0].area, world.FindArea("Hut"), "the first area");
            Equal(world.FailArea(agents, serials, 1), true, "the report's being taken");
            Equal(world.Tick()[0].area, world.FindArea("Hall"), "the second area");
            Equal(world.FailArea(agents, serials, 1), false, "a stale report's being taken");
            Equal((bool)world.GetDef().hostMoves, true, "the setting");
        }
    }

    public static void AScenarioHasWarningsAndAPlanItsTree()
    {
        using (var scenario = Parse("throng: 1\nactions: [{name: Pay, gives: Paid}]\n"))
        using (var solver = new Solver(scenario))
        {
            Equal(scenario.Warnings.Single().Contains("Paid"), true, "a warning's naming the fact");
            Plan plan;
            PlanNode[] nodes = solver.Decompose(scenario.Find(Kind.Goal, "Paid"), out plan);
            Equal(nodes.Count(node => node.step == 0), 1, "the nodes of the step");
            Equal(plan.count, 1UL, "the number of steps");
        }
    }

    public static void ADiagramDecides()
    {
        using (var diagram = new Diagram("examples/picnic.net"))
            Equal(diagram.Decide(("Sky", "grey")), "yes", "the best option");
    }

    public static void AnOptionsUtilityHasParts()
    {
        using (var diagram = new Diagram("examples/picnic.net"))
        {
            var parts = diagram.SplitUtilities(("Sky", "grey")).Where(part => part.option == 0);
            Equal(Math.Round(parts.Sum(part => part.utility), 6), 66.5, "the sum");
        }
    }

    public static void AnAgentIsExplained()
    {
        using (var scenario = Scenario.Load("examples/station.yaml"))
        using (var world = new World(scenario))
        {
            world.Tick();
            Explanation why = world.Explain(world.AgentAt(0));
            var methods = why.Plans[0].Tasks[0].Methods;
            Equal(methods.Count(method => method.verdict == Verdict.MethodTaken), 1, "those taken");
            Equal(why.Text.StartsWith("Agent 0 is acting"), true, "the text's naming the agent");
        }
    }

    public static void AViewerServesItsPage()
    {
        using (var scenario = Scenario.Load("examples/station.yaml"))
        using (var world = new World(scenario))
        using (var viewer = new Viewer(world))
        using (var client = new System.Net.WebClient { Proxy = null })
        {
            world.Tick();
            client.Headers["Content-Type"] = "application/json";
            var frame = client.UploadStringTaskAsync(viewer.Address + "frame", "{}");
            while (!frame.Wait(1))
                viewer.Update();
            string agents = $"\"agents\":{world.GetStats().active},";
            Equal(frame.Result.Contains(agents), true, "the page's knowing the crowd");
        }
    }

    public static void AViewerDrawsMarksByKind()
    {
        var kinds = new[] { new MarkStyle { name = "Fire" }, new MarkStyle { name = "Hut" } };
        using (var scenario = Scenario.Load("examples/street.yaml"))
        using (var world = new World(scenario))
        using (var viewer = new Viewer(world, markKinds: kinds))
        using (var client = new System.Net.WebClient { Proxy = null })
        {
            viewer.Marks.Add(new ViewerMark { x = 1, y = 2, radius = 3, kind = 1 });
            GC.Collect();
            client.Headers["Content-Type"] = "application/json";
            string question = "{'viewport': {'window': {'west': 0, 'south': 0, 'east': 9, " +
                              "'north': 9}, 'columns': 1, 'rows': 1, 'mostDots': 9}}";
            string address = viewer.Address + "frame";
            var frame = client.UploadStringTaskAsync(address, question.Replace('\'', '"'));
            while (!frame.Wait(1))
                viewer.Update();
            Equal(frame.Result.Contains("[1.0,2.0,3.0]}]"), true,
                  "the last kind's having the mark");
        }
    }

    static int Main(string[] arguments)
    {
        layoutPath = arguments[0];
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Public | BindingFlags.Static);
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try { test.Invoke(null, null); }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"{test.Name}: {failure.InnerException}");
                failed++;
            }
        }
        Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
        return failed;
    }
}
