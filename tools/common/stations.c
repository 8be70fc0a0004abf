#include "stations.h"

#include "failure.h"

static json_t *gate_line_json(const throng_world *world, uint32_t line) {
    throng_gate_line_stats stats;
    expect_ok(throng_get_gate_line_stats(world, line, &stats, NULL));
    return json_pack("{s:I, s:I, s:I, s:I, s:f, s:f, s:f, s:f, s:f}", "gates",
                     (json_int_t)stats.gates, "open_gates", (json_int_t)stats.open_gates, "served",
                     (json_int_t)stats.served, "queue", (json_int_t)stats.queue, "mean_queue",
                     stats.mean_queue, "mean_wait", stats.mean_wait, "longest_wait",
                     stats.longest_wait, "mean_delay", stats.mean_delay, "use", stats.use);
}

static json_t *vehicle_json(const throng_world *world, uint32_t vehicle) {
    throng_vehicle_stats stats;
    expect_ok(throng_get_vehicle_stats(world, vehicle, &stats, NULL));
    return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:f, s:f}", "departures",
                     (json_int_t)stats.departures, "boarded", (json_int_t)stats.boarded, "alighted",
                     (json_int_t)stats.alighted, "left_behind", (json_int_t)stats.left_behind,
                     "most_left_behind", (json_int_t)stats.most_left_behind, "waiting",
                     (json_int_t)stats.waiting, "mean_dwell", stats.mean_dwell, "longest_dwell",
                     stats.longest_dwell);
}

static json_t *with_section(json_t *results, const throng_world *world, const char *key,
                            const char *(*name_of)(const throng_scenario *, uint32_t),
                            json_t *(*result_of)(const throng_world *, uint32_t)) {
    const throng_scenario *scenario = throng_world_scenario(world);
    if (!name_of(scenario, 0))
        return results;
    json_t *section = json_object();
    for (uint32_t i = 0; name_of(scenario, i); i++)
        section = with_member(section, name_of(scenario, i), result_of(world, i));
    return with_member(results, key, section);
}

json_t *with_station_results(json_t *results, const throng_world *world) {
    results = with_section(results, world, "gate_lines", throng_gate_line_name, gate_line_json);
    return with_section(results, world, "vehicles", throng_vehicle_name, vehicle_json);
}

void forget_present_stations(json_t *results, const throng_scenario *scenario) {
    const char *name;
    for (uint32_t line = 0; (name = throng_gate_line_name(scenario, line)); line++)
        json_object_del(json_object_get(results, "gate_lines"), name);
    for (uint32_t vehicle = 0; (name = throng_vehicle_name(scenario, vehicle)); vehicle++)
        json_object_del(json_object_get(results, "vehicles"), name);
}
