using System;
using System.Collections.Generic;

namespace Throng
{
    /// <summary>
    /// The columns of a population, each with a cell for every agent. An empty cell is NaN, null or
    /// the largest number of its type. The arrays stay pinned until this is disposed.
    /// </summary>
    public sealed unsafe class Columns : IDisposable
    {
        readonly Pins pins = new Pins();
        readonly List<PopulationColumn> columns = new List<PopulationColumn>();

        public int Rows { get; private set; }

        /// <summary>For a definition's `population`.</summary>
        public Population Population
        {
            get
            {
                var population = new Population { rows = (ulong)Rows };
                population.columns = (PopulationColumn*)pins.Items(columns.ToArray());
                population.columnCount = (ulong)columns.Count;
                return population;
            }
        }

        public Columns Add(string name, byte[] cells) => Add(name, CellType.Uint8, cells);
        public Columns Add(string name, ushort[] cells) => Add(name, CellType.Uint16, cells);
        public Columns Add(string name, uint[] cells) => Add(name, CellType.Uint32, cells);
        public Columns Add(string name, float[] cells) => Add(name, CellType.Float, cells);
        public Columns Add(string name, double[] cells) => Add(name, CellType.Double, cells);

        public Columns Add(string name, bool[] cells)
        {
            return Add(name, Array.ConvertAll(cells, Convert.ToByte));
        }

        /// <summary>The names of kinds, goals or areas.</summary>
        public Columns Add(string name, string[] names)
        {
            var numbers = new Dictionary<string, uint>();
            var labels = new List<string>();
            var cells = new uint[names.Length];
            for (int i = 0; i < names.Length; i++)
            {
                if (string.IsNullOrEmpty(names[i]))
                    cells[i] = Constants.None;
                else if (!numbers.TryGetValue(names[i], out cells[i]))
                {
                    numbers[names[i]] = cells[i] = (uint)labels.Count;
                    labels.Add(names[i]);
                }
            }
            return Add(name, CellType.Uint32, cells, labels.ToArray());
        }

        Columns Add(string name, CellType type, Array cells, params string[] labels)
        {
            if (columns.Count > 0 && cells.Length != Rows)
                throw new ArgumentException("The columns must have one length.", nameof(cells));
            Rows = cells.Length;
            var column = new PopulationColumn { name = pins.Text(name), type = type };
            column.cells = pins.Items(cells);
            column.labels = pins.Texts(labels);
            column.labelCount = (ulong)labels.Length;
            columns.Add(column);
            return this;
        }

        public void Dispose()
        {
            pins.Dispose();
            columns.Clear();
            Rows = 0;
        }
    }
}
