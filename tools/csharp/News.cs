using System;

namespace Throng
{
    /// <summary>One agent's part in a tick's events.</summary>
    public struct AgentNews
    {
        public ulong agent, key, target;
        public uint ended, begun, area;
        public ushort flags;
        public TargetKind targetKind;

        /// <summary>True if it has any of these flags, such as Constants.Began.</summary>
        public bool Has(int wanted) => (flags & wanted) != 0;
    }

    /// <summary>A checked view of a tick's events, for code that is not unsafe.</summary>
    public unsafe struct News
    {
        readonly World world;
        readonly ulong edition;

        internal News(World world)
        {
            this.world = world;
            edition = world.edition;
        }

        /// <summary>The arrays themselves, which last until the next tick.</summary>
        public Events Events => Current.events;
        public int Count => (int)Current.events.count;
        public int VisitCount => (int)Current.events.visitCount;
        public int QuestionCount => (int)Current.events.questionCount;
        /// <summary>Of every action begun in this tick; a report on one names it.</summary>
        public uint Serial => Current.events.serial;

        public AgentNews this[int i] => Row(ref Current.events, i);
        public Visit Visit(int i) => Current.events.visits[Within(i, world.events.visitCount)];
        public Question Question(int i) =>
        Current.events.questions[Within(i, world.events.questionCount)];

        World Current
        {
            get
            {
                if (edition != world.edition)
                    throw new InvalidOperationException("These events are over.");
                return world;
            }
        }

        static int Within(int i, ulong count)
        {
            if ((ulong)i >= count)
                throw new IndexOutOfRangeException();
            return i;
        }

        static AgentNews Row(ref Events e, int i)
        {
            AgentNews row;
            row.agent = e.agents[Within(i, e.count)];
            row.flags = e.flags[i];
            row.ended = e.ended[i];
            row.begun = e.begun[i];
            row.key = e.keys == null ? 0 : e.keys[i];
            row.area = e.areas == null ? Constants.None : e.areas[i];
            row.target = e.targets == null ? 0 : e.targets[i];
            row.targetKind = e.targets == null ? TargetKind.NoTarget : (TargetKind)e.targetKinds[i];
            return row;
        }
    }
}
