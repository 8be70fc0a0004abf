using System;

namespace Throng
{
    /// <summary>Owns a C object until it is disposed. Later calls are refused.</summary>
    public abstract class Owner : IDisposable
    {
        /// <summary>For calls through Native.</summary>
        public virtual IntPtr Handle { get; protected set; }

        protected abstract void Free();

        public virtual void Dispose()
        {
            Free();
            Handle = IntPtr.Zero;
        }
    }
}
