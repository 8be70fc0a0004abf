using System;
using static Throng.Interop;
using static Throng.Native;

namespace Throng
{
    /// <summary>
    /// A running crowd. Each method is the C call of the same name, and makes no garbage unless it
    /// takes text, returns an array or throws. A batch is the first `count` items of its arrays;
    /// its call skips stale items, and returns false if there were any. Use a world from one thread
    /// at a time.
    /// </summary>
    public unsafe partial class World
    {
        internal Events events;
        internal ulong edition; // Rises whenever the last events end.
        internal ulong editionOfEvents;

        /// <summary>The one in force, even after an edit. The world owns it.</summary>
        public Scenario Scenario { get; }

        World(IntPtr handle)
        {
            Handle = handle;
            Scenario = new ScenarioInForce(this);
        }

        public World(Scenario scenario, WorldDef? def = null) : this(Create(scenario, def))
        {
        }

        static IntPtr Create(Scenario scenario, WorldDef? settings)
        {
            WorldDef def = settings ?? WorldDef.Default();
            IntPtr handle;
            Error error;
            Check(throng_world_create(scenario.Handle, &def, &handle, &error), &error);
            return handle;
        }

        public static World Restore(Builder builder, byte[] snapshot, WorldDef? settings = null)
        {
            WorldDef def = settings ?? WorldDef.Default();
            IntPtr handle;
            Error error;
            ulong size = (ulong)snapshot.Length;
            fixed (byte* bytes = snapshot)
            {
                Check(throng_restore(builder.Handle, &def, bytes, size, &handle, &error), &error);
            }
            return new World(handle);
        }

        /// <summary>The settings that the world runs with.</summary>
        public WorldDef GetDef()
        {
            WorldDef def = WorldDef.Default();
            Error error;
            Check(throng_get_def(Handle, &def, &error), &error);
            return def;
        }

        public byte[] Save()
        {
            ulong size;
            Error error;
            Check(throng_save(Handle, null, 0, &size, &error), &error);
            var snapshot = new byte[size];
            fixed (byte* bytes = snapshot)
            {
                Check(throng_save(Handle, bytes, size, &size, &error), &error);
            }
            Array.Resize(ref snapshot, (int)size);
            return snapshot;
        }

        /// <summary>What SetNote gave the world that was saved, or null.</summary>
        public static string SnapshotNote(byte[] snapshot)
        {
            fixed (byte* bytes = snapshot)
            {
                return FromUtf8(throng_snapshot_note(bytes, (ulong)snapshot.Length));
            }
        }

        public override void Dispose()
        {
            edition++;
            base.Dispose();
        }

        public News Tick()
        {
            Error error;
            edition++;
            fixed (Events* fresh = &events)
            {
                Check(throng_tick(Handle, fresh, &error), &error);
            }
            editionOfEvents = edition;
            return new News(this);
        }

        public void Reserve(int agents)
        {
            Error error;
            edition++;
            Check(throng_reserve(Handle, (ulong)agents, &error), &error);
        }

        public void Edit(Builder builder)
        {
            Error error;
            edition++;
            Check(throng_edit(Handle, builder.Handle, &error), &error);
        }

        /// <summary>`cells` has a row for each y. The corner is that of least x and y.</summary>
        public void SetGrid(uint field, float[,] cells, double x, double y, double cellSize)
        {
            Error error;
            var grid = new Grid { x = x, y = y, cellSize = cellSize };
            grid.rows = (uint)cells.GetLength(0);
            grid.columns = (uint)cells.GetLength(1);
            fixed (float* first = cells)
            {
                grid.cells = first;
                Check(throng_set_grid(Handle, field, &grid, &error), &error);
            }
        }

        /// <summary>`agents` receives the new ids. It and `keys` may be null.</summary>
        public void Spawn(ulong[] agents, int count, uint entry, ulong[] keys = null)
        {
            SpawnDef def = SpawnDef.Default();
            def.entry = entry;
            Spawn(def, agents, count, keys);
        }

        public void Spawn(ulong[] agents, int count, uint goal, string facts, Then then,
                          ulong[] keys = null)
        {
            SpawnDef def = SpawnDef.Default();
            def.goal = goal;
            def.then = then;
            fixed (byte* text = ToUtf8(facts))
            {
                def.facts = text;
                Spawn(def, agents, count, keys);
            }
        }

        /// <summary>An agent for each row. With no entry, they idle unless a row has a goal.</summary>
        public void Spawn(ulong[] agents, Columns rows, uint entry = Constants.None,
                          ulong[] keys = null)
        {
            SpawnDef def = SpawnDef.Default();
            def.entry = entry;
            def.population = rows.Population;
            Spawn(def, agents, rows.Rows, keys);
        }

        void Spawn(SpawnDef def, ulong[] agents, int count, ulong[] keys)
        {
            Error error;
            Fit(agents, count);
            Fit(keys, count);
            def.count = (ulong)count;
            fixed (ulong* ids = agents, own = keys)
            {
                def.keys = own;
                Check(throng_spawn(Handle, &def, ids, &error), &error);
            }
        }
    }
}
