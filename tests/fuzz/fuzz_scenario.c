/* The input is a scenario and, after form feeds, the files that it names. */
#include "fuzz/fuzz.h"

enum { AGENTS = 12, TICKS = 12, SOLVED_GOALS = 4 };

static void solve_goals(throng_scenario *scenario) {
    throng_solver *solver;
    if (!succeeds(throng_solver_create(scenario, small_world().work_limit, &solver, &last_error)))
        return;
    for (uint32_t goal = 0; goal < SOLVED_GOALS; goal++)
        succeeds(throng_solve(solver, goal, &(throng_plan){0}, &last_error));
    throng_solver_destroy(solver);
}

static void run(throng_scenario *scenario, throng_builder *builder, throng_planner planner) {
    throng_world_def def = small_world();
    def.planner = planner;
    def.agents = AGENTS;
    throng_world *world;
    if (!succeeds(throng_world_create(scenario, &def, &world, &last_error)))
        return;
    if (play(world, TICKS))
        play_beside_restored(world, builder, TICKS);
    throng_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    throng_builder *builder = read_scenario_text(load_of(data, size));
    throng_scenario *scenario;
    if (builder && succeeds(throng_compile(builder, &scenario, &last_error))) {
        for (size_t i = 0; throng_warning(scenario, i, &last_error); i++)
            INSIST(last_error.message[0]);
        solve_goals(scenario);
        run(scenario, builder, (throng_planner)(size % 3));
        throng_scenario_release(scenario);
    }
    throng_builder_destroy(builder);
    return 0;
}
