// What the wrappers share: booleans, text and errors.
using System;
using System.Collections.Generic;
using System.Text;
using static Throng.Native;

namespace Throng
{
    /// <summary>C's one-byte bool. A struct that held C#'s own would not be blittable.</summary>
    public struct Bool
    {
        readonly byte value;

        Bool(bool value) => this.value = Convert.ToByte(value);

        public static implicit operator bool(Bool b) => b.value != 0;
        public static implicit operator Bool(bool b) => new Bool(b);
        public override string ToString() => ((bool)this).ToString();
    }

    public sealed class ThrongException : Exception
    {
        public readonly Status Status;
        /// <summary>From 1; 0 where the cause is not in a file.</summary>
        public readonly uint Line, Column;

        internal ThrongException(Status status, uint line, uint column, string message)
            : base(Interop.Placed(line, column, message))
        {
            Status = status;
            Line = line;
            Column = column;
        }
    }

    public static unsafe class Interop
    {
        /// <summary>UTF-8 with a zero after it, or null for null.</summary>
        public static byte[] ToUtf8(string text)
        {
            return text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string FromUtf8(byte* text)
        {
            if (text == null)
                return null;
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static void Check(Status status, Error* error)
        {
            if (status != Status.Ok)
                throw new ThrongException(status, error->line, error->column,
                                          FromUtf8(error->message));
        }

        /// <summary>False for Ok and for Stale. For the statuses that Native returns.</summary>
        public static bool Failed(this Status status) => throng_failed(status) != 0;

        /// <summary>For a batch: false if some items were stale.</summary>
        public static bool CheckBatch(Status status, Error* error)
        {
            if (status != Status.Ok && status.Failed())
                Check(status, error);
            return status == Status.Ok;
        }

        internal delegate byte WarningCall(IntPtr handle, ulong index, Error* warning);

        internal static string[] ListWarnings(IntPtr handle, WarningCall call)
        {
            var found = new List<string>();
            Error warning;
            while (call(handle, (ulong)found.Count, &warning) != 0)
                found.Add(Placed(warning.line, warning.column, FromUtf8(warning.message)));
            return found.ToArray();
        }

        internal static string Placed(uint line, uint column, string message)
        {
            return line == 0 ? message : $"{line}:{column}: {message}";
        }

        /// <summary>Throws if the array is there, but has fewer items than this.</summary>
        internal static void Fit(Array items, long count)
        {
            if (count < 0 || items?.Length < count)
                throw new ArgumentOutOfRangeException(nameof(count), "An array is too short.");
        }
    }
}
