/* The public calls that read lines, shapes and levels. */
#include "systems/world.h"
#include "walk/walk.h"

static double seconds_of_paces(const throng_world *world, uint64_t paces) {
    return (double)paces * world->crowd.tick_seconds / world->floor.walk->paces_a_tick;
}

static bool is_warm(const throng_world *world) {
    return world->crowd.tick > world->warmup_tick;
}

static throng_status check_measure(const throng_world *world, uint32_t index, bool wants_line,
                                   throng_error *error) {
    const throng_measure_def *def = throng_measure_of(world->scenario, index);
    if (!def)
        return REFUSE(error, "there is no measure %u", index);
    if ((def->line_count > 0) != wants_line)
        return REFUSE(error, "the measure '%s' is not a %s", def->name,
                      wants_line ? "line" : "shape");
    return world->floor.walk ? THRONG_OK
                             : REFUSE(error, "nothing is measured in a world where nobody walks");
}

throng_status throng_get_line_stats(const throng_world *world, uint32_t measure,
                                    throng_line_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    TRY(check_measure(world, measure, true, error));
    const throng_walk *walk = world->floor.walk;
    const line_record *record = &walk->readings.all[measure].line;
    double window = seconds_of_paces(world, walk->readings.set->all.items[measure].window_paces);
    *stats = (throng_line_stats){
        .forward_flow = (double)crossings_in_window(walk, measure, FORWARD) / window,
        .backward_flow = (double)crossings_in_window(walk, measure, BACKWARD) / window,
        .first = -1,
        .last = -1};
    if (!is_warm(world) || record->first == 0)
        return THRONG_OK;
    stats->forward = record->crossings[FORWARD];
    stats->backward = record->crossings[BACKWARD];
    stats->peak_flow = (double)record->most_in_window / window;
    stats->first = seconds_of_paces(world, record->first);
    stats->last = seconds_of_paces(world, record->last);
    if (record->last > record->first)
        stats->mean_flow =
            (double)(stats->forward + stats->backward - 1) / (stats->last - stats->first);
    return THRONG_OK;
}

static double speed_of(const throng_world *world, double metres, double steps) {
    return steps > 0 ? metres / steps / seconds_of_paces(world, 1) : -1;
}

throng_status throng_get_shape_stats(const throng_world *world, uint32_t measure,
                                     throng_shape_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    TRY(check_measure(world, measure, false, error));
    const throng_walk *walk = world->floor.walk;
    const reading *own = &walk->readings.all[measure];
    shape_record record = is_warm(world) ? own->shape : (shape_record){0};
    double square_metres = walk->readings.set->all.items[measure].square_metres;
    double tick_seconds = world->crowd.tick_seconds;
    *stats = (throng_shape_stats){
        .square_metres = square_metres,
        .people = own->people,
        .density = (double)own->people / square_metres,
        .speed = speed_of(world, (double)own->step_units / STEP_UNITS_PER_METRE,
                          (double)own->timed_people),
        .mean_density = record.density_sum / (double)MAX(walk->steps - record.since, 1),
        .peak_density = record.peak_density,
        .peak_at = record.peak_density > 0 ? (double)record.peak_step * tick_seconds : -1,
        .mean_speed = speed_of(world, record.metres, record.timed_people),
        .seconds_above = (double)record.steps_above * tick_seconds};
    return THRONG_OK;
}

size_t throng_list_levels(const throng_world *world, throng_level_stats *stats, size_t room) {
    const throng_walk *walk = world ? world->floor.walk : NULL;
    if (!walk)
        return 0;
    uint64_t alarm = world->evacuation.alarm_tick * walk->paces_a_tick;
    for (size_t i = 0; stats && i < MIN(room, walk->walkers.level_count); i++) {
        const level_crowd *level = &walk->walkers.levels[i];
        uint64_t until = level->record.occupied_until;
        stats[i] = (throng_level_stats){
            .people = level->people,
            .most_people = MAX(level->record.most_people, level->people),
            .clearance_seconds = level->people > 0 || until == 0
                                     ? -1
                                     : seconds_of_paces(world, until - MIN(alarm, until))};
    }
    return walk->walkers.level_count;
}
