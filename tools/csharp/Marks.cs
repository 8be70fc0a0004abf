using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>How some of a viewer's marks look. The members are MarkKind's.</summary>
    public struct MarkStyle
    {
        public string name;
        public MarkShape shape;
        public uint colour;
        public bool isZone;
    }

    /// <summary>Answers a viewer's mark hook from a list.</summary>
    sealed unsafe class MarkSource
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte Hook(IntPtr context, ulong index, ViewerMark* mark);

        /// <summary>Unity's compiler knows this by its name, and needs it on a hook.</summary>
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type hook) {}
        }

        static readonly Hook hook = GiveMark;
        GCHandle list;

        public MarkSource(List<ViewerMark> marks) => list = GCHandle.Alloc(marks);

        ~MarkSource() => list.Free();

        public void Serve(ViewerDef* def, MarkStyle[] styles, Pins pins)
        {
            var kinds = new MarkKind[styles.Length];
            for (int i = 0; i < kinds.Length; i++)
            {
                kinds[i].name = pins.Text(styles[i].name);
                kinds[i].shape = styles[i].shape;
                kinds[i].colour = styles[i].colour;
                kinds[i].isZone = styles[i].isZone;
            }
            def->markKinds = (MarkKind*)pins.Items(kinds);
            def->markKindCount = (ulong)kinds.Length;
            def->context = GCHandle.ToIntPtr(list).ToPointer();
            def->mark = Marshal.GetFunctionPointerForDelegate(hook);
        }

        [MonoPInvokeCallback(typeof(Hook))]
        static byte GiveMark(IntPtr context, ulong index, ViewerMark* mark)
        {
            var marks = (List<ViewerMark>)GCHandle.FromIntPtr(context).Target;
            if (index >= (ulong)marks.Count)
                return 0;
            *mark = marks[(int)index];
            return 1;
        }
    }
}
