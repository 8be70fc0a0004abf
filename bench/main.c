/* throng-bench takes Google Benchmark's options. Rows under target/ and venue/ have a speed or
 * memory target, and those under million/ are slow ones at full size. docs/performance.md says what
 * the others are for. */
#include "harness/shim.h"
#include "rows/rows.h"

#include <string.h>

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], MEMORY_CHILD_OPTION) == 0)
        return run_memory_child();

    add_spawn_rows();
    add_step_rows();
    add_sparse_rows();
    add_flip_row();
    add_solve_rows();
    add_hddl_rows();
    add_crafting_rows();
    add_worker_rows();
    add_errand_rows();
    add_memory_row();
    add_scaling_rows();
    add_walk_rows();
    add_measure_rows();
    add_diagram_rows();
    add_desire_rows();
    add_host_rows();
    add_strain_rows();
    add_thesis_rows();
    add_snapshot_rows();
    add_venue_rows();
    add_area_rows();
    add_commuter_rows();
    return bench_run(argc, argv);
}
