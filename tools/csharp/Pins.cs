using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Throng
{
    /// <summary>Text and arrays for the pointers in a definition, until it is disposed.</summary>
    public sealed unsafe class Pins : IDisposable
    {
        readonly List<GCHandle> held = new List<GCHandle>();

        public void* Items(Array items)
        {
            if (items == null)
                return null;
            GCHandle pin = GCHandle.Alloc(items, GCHandleType.Pinned);
            held.Add(pin);
            return pin.AddrOfPinnedObject().ToPointer();
        }

        public byte* Text(string text) => (byte*)Items(Interop.ToUtf8(text));

        public byte** Texts(string[] texts)
        {
            return (byte**)Items(Array.ConvertAll(texts, text => new IntPtr(Text(text))));
        }

        internal LoadDef Source(string path, byte[] contents = null)
        {
            LoadDef def = LoadDef.Default();
            def.path = Text(path);
            def.text = (byte*)Items(contents);
            def.textBytes = (ulong)(contents?.Length ?? 0);
            return def;
        }

        public void Dispose()
        {
            held.ForEach(pin => pin.Free());
            held.Clear();
        }
    }
}
