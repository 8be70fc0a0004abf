/* Each file here measures one kind of work, and adds its rows through one of these calls. */
#ifndef BENCH_ROWS_H
#define BENCH_ROWS_H

void add_spawn_rows(void);
void add_step_rows(void);
void add_sparse_rows(void);
void add_flip_row(void);
void add_solve_rows(void);
void add_hddl_rows(void);
void add_crafting_rows(void);
void add_worker_rows(void);
void add_diagram_rows(void);
void add_desire_rows(void);
void add_errand_rows(void);
void add_memory_row(void);
void add_scaling_rows(void);
void add_host_rows(void);
void add_strain_rows(void);
void add_thesis_rows(void);
void add_snapshot_rows(void);
void add_venue_rows(void);
void add_area_rows(void);
void add_commuter_rows(void);
void add_walk_rows(void);
void add_measure_rows(void);

/* The memory row runs this program again with this option, which must lead to the call below. */
#define MEMORY_CHILD_OPTION "--memory-child"
int run_memory_child(void);

#endif
