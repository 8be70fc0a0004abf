// Runs the station for a minute. The host adds a passenger of its own, and follows her.
using System;
using Throng;

static class Station
{
    static void Main(string[] arguments)
    {
        WorldDef def = WorldDef.Default();
        def.agents = 100000;
        using (var scenario = Scenario.Load(arguments.Length > 0 ? arguments[0] : "station.yaml"))
        using (var world = new World(scenario, def))
        {
            var her = new ulong[1];
            uint goal = scenario.Find(Kind.Goal, "Boarded3");
            world.Spawn(her, 1, goal, "Outside, HasTicket", Then.Leave);

            for (int frame = 0; frame < 600; frame++)
            {
                // In Unity, this is the body of FixedUpdate.
                News news = world.Tick();
                for (int i = 0; i < news.Count; i++)
                    if (news[i].agent == her[0] && news[i].Has(Constants.Began))
                        Console.WriteLine($"{frame} {scenario.Name(Kind.Action, news[i].begun)}");
            }

            Stats stats = world.GetStats();
            Console.WriteLine($"{stats.finished} finished, digest {stats.digest:x16}");
        }
    }
}
