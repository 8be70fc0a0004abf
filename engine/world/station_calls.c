/* The public calls that measure gate lines and vehicles. */
#include "systems/world.h"

static void add_gate(throng_gate_line_stats *line, const throng_area_stats *gate) {
    line->gates++;
    line->open_gates += gate->open;
    line->served += gate->served;
    line->queue += gate->queue;
    line->mean_queue += gate->mean_queue;
    line->mean_wait += gate->mean_wait * (double)gate->served;
    line->mean_delay += gate->mean_delay * (double)gate->served;
    line->longest_wait = MAX(line->longest_wait, gate->longest_wait);
    line->use += gate->use;
}

throng_status throng_get_gate_line_stats(const throng_world *world, uint32_t line,
                                         throng_gate_line_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    if (!throng_gate_line_name(world->scenario, line))
        return REFUSE(error, "there is no gate line %u", line);
    *stats = (throng_gate_line_stats){0};
    uint32_t used = 0;
    FOR_EACH(area, world->scenario->stations.line_areas[line]) {
        throng_area_stats gate;
        if (throng_get_area_stats(world, *area, &gate, NULL) != THRONG_OK)
            continue; /* A host has destroyed it. */
        add_gate(stats, &gate);
        used += gate.open || gate.served > 0;
    }
    stats->mean_wait /= (double)MAX(stats->served, 1);
    stats->mean_delay /= (double)MAX(stats->served, 1);
    stats->use /= MAX(used, 1);
    return THRONG_OK;
}

throng_status throng_get_vehicle_stats(const throng_world *world, uint32_t vehicle,
                                       throng_vehicle_stats *stats, throng_error *error) {
    REQUIRE(error, world && stats);
    if (!throng_vehicle_name(world->scenario, vehicle))
        return REFUSE(error, "there is no vehicle %u", vehicle);
    const vehicle_state *state = &world->vehicles.states[vehicle];
    double tick_seconds = world->crowd.tick_seconds;
    *stats = (throng_vehicle_stats){.is_at_platform = state->is_at_platform,
                                    .waiting = count_waiting_for(world, vehicle),
                                    .departures = state->departures,
                                    .boarded = state->boarded,
                                    .alighted = state->alighted,
                                    .left_behind = state->left_behind,
                                    .most_left_behind = state->most_left_behind,
                                    .mean_dwell = (double)state->dwell * tick_seconds /
                                                  (double)MAX(state->departures, 1),
                                    .longest_dwell = (double)state->longest_dwell * tick_seconds};
    return THRONG_OK;
}
