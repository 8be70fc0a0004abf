using System;
using System.Collections.Generic;
using static Throng.Interop;
using static Throng.Native;

namespace Throng
{
    /// <summary>A page at Address that shows a world. It needs libthrong_viewer.</summary>
    public unsafe partial class Viewer
    {
        World world;
        ulong seenEdition;
        MarkSource markSource;

        /// <summary>What the map draws, if the viewer was made with kinds of mark. The kind of each
        /// is a place in that list.</summary>
        public readonly List<ViewerMark> Marks = new List<ViewerMark>();

        /// <summary>With markKinds, Marks replaces the settings' context and mark hook.</summary>
        public Viewer(World world, ViewerDef? settings = null, MarkStyle[] markKinds = null)
        {
            ViewerDef def = settings ?? ViewerDef.Default();
            using (var pins = new Pins())
            {
                if (markKinds != null)
                {
                    markSource = new MarkSource(Marks);
                    markSource.Serve(&def, markKinds, pins);
                }
                IntPtr handle;
                Error error;
                Check(throng_viewer_attach(world.Handle, &def, &handle, &error), &error);
                Handle = handle;
            }
            this.world = world;
        }

        /// <summary>Shows another world, as after a restore.</summary>
        public void Reattach(World other)
        {
            Error error;
            Check(throng_viewer_reattach(Handle, other.Handle, &error), &error);
            world = other;
        }

        /// <summary>Answers the page. Call it between ticks, at least once a frame.</summary>
        public void Update()
        {
            if (world.Handle == IntPtr.Zero)
                throw new ObjectDisposedException(nameof(World));
            Events events = world.events;
            bool isNew = world.edition != seenEdition && world.edition == world.editionOfEvents;
            seenEdition = world.edition;
            Error error;
            Check(throng_viewer_update(Handle, isNew ? &events : null, &error), &error);
        }

        /// <summary>False while the page has paused, but true once for each Step.</summary>
        public bool MayTick() => throng_viewer_may_tick(Handle) != 0;
    }
}
