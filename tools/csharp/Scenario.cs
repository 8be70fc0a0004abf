using System;

namespace Throng
{
    /// <summary>A compiled scenario. Any number of worlds may share it, and outlive it.</summary>
    public unsafe partial class Scenario
    {
        /// <summary>Takes over the caller's hold on a scenario.</summary>
        public Scenario(IntPtr handle) => Handle = handle;

        public string[] Warnings => Interop.ListWarnings(Handle, Native.throng_warning);

        public static Scenario Load(string path, params string[] settings)
        {
            using (var builder = Builder.Read(path, settings))
                return builder.Compile();
        }

        /// <summary>From the contents of a scenario file, such as a TextAsset's bytes.</summary>
        public static Scenario Parse(byte[] contents, params string[] settings)
        {
            using (var builder = Builder.Parse(contents, settings))
                return builder.Compile();
        }
    }

    /// <summary>Follows a world through its edits.</summary>
    sealed class ScenarioInForce : Scenario
    {
        readonly World world;

        public ScenarioInForce(World world) : base(IntPtr.Zero) => this.world = world;

        public override IntPtr Handle => Native.throng_world_scenario(world.Handle);

        public override void Dispose()
        {
        }
    }
}
