// CallTimes.exe AGENTS: the best time of each call, in nanoseconds, for call_times.py.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using Throng;

static class CallTimes
{
    static readonly Dictionary<string, long> best = new Dictionary<string, long>();

    static void Time(string name, Action call)
    {
        long start = Stopwatch.GetTimestamp();
        call();
        long elapsed = (Stopwatch.GetTimestamp() - start) * 1000000000 / Stopwatch.Frequency;
        best[name] = best.ContainsKey(name) ? Math.Min(best[name], elapsed) : elapsed;
    }

    static void TimeCalls(Scenario scenario, World world, int count)
    {
        uint goal = scenario.Find(Kind.Goal, "Live"), fact = scenario.Find(Kind.Fact, "Tired");
        var agents = new ulong[count];
        var numbers = new uint[count];
        var infos = new AgentInfo[count];
        var statuses = new byte[count];
        for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 1;)
        {
            Time("spawn", () => world.Spawn(agents, count, goal, null, Then.Leave));
            uint serial = world.Tick().Serial;
            for (int i = 0; i < count; i++)
                numbers[i] = serial;
            Time("complete", () => world.Complete(agents, numbers, count, statuses));
            Time("tick", () => world.Tick());
            Time("get_agents", () => world.GetAgents(agents, count, infos));
            Time("get_fact", () => world.GetFact(agents, count, fact, numbers));
            Time("set_fact", () => world.SetFact(agents, count, fact, 1, statuses));
            Time("set_goal", () => world.SetGoal(agents, count, goal, Then.Stay, statuses));
            Time("remove", () => world.Remove(agents, count, statuses));
            world.Tick();
        }
    }

    static void Main(string[] arguments)
    {
        WorldDef def = WorldDef.Default();
        def.threads = 1;
        using (var scenario = Scenario.Load("bench/scenarios/hosted.yaml"))
        using (var world = new World(scenario, def))
            TimeCalls(scenario, world, int.Parse(arguments[0]));
        foreach (var call in best)
            Console.WriteLine($"{call.Key} {call.Value}");
    }
}
