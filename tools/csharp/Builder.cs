using System;
using static Throng.Interop;
using static Throng.Native;

namespace Throng
{
    /// <summary>A scenario's definitions. Each of `settings` is "parameter=value".</summary>
    public unsafe partial class Builder
    {
        public Builder()
        {
            IntPtr handle;
            Error error;
            Check(throng_builder_create(null, &handle, &error), &error);
            Handle = handle;
        }

        Builder(string path, byte[] contents, string[] settings)
        {
            IntPtr handle;
            Error error;
            using (var pins = new Pins())
            {
                LoadDef def = pins.Source(path, contents);
                def.settings = pins.Texts(settings);
                def.settingCount = (ulong)settings.Length;
                Check(throng_read(&def, &handle, &error), &error);
            }
            Handle = handle;
        }

        public static Builder Read(string path, params string[] settings)
        {
            return new Builder(path, null, settings);
        }

        public static Builder Parse(byte[] contents, params string[] settings)
        {
            return new Builder(null, contents, settings);
        }

        public Scenario Compile()
        {
            IntPtr scenario;
            Error error;
            Check(throng_compile(Handle, &scenario, &error), &error);
            return new Scenario(scenario);
        }
    }
}
