#include "trips.h"

#include "throng/stations.h"

static json_t *group_json(const throng_journey_group *group, bool is_cut_off) {
    return json_pack("{s:I, s:f, s:f, s:f, s:f, s:b}", "journeys", (json_int_t)group->count, "mean",
                     group->mean, "longest", group->longest, "mean_delay", group->mean_delay,
                     "total_delay", group->mean_delay * (double)group->count, "cut_off",
                     is_cut_off);
}

json_t *kinds_json(throng_world *world, bool is_cut_off) {
    const throng_journey_group *groups;
    size_t count;
    if (throng_group_journeys(world, THRONG_BY_KIND, &groups, &count, NULL) != THRONG_OK)
        return NULL;
    json_t *results = json_object();
    for (size_t i = 0; i < count; i++)
        if (groups[i].kind != THRONG_NONE)
            results = with_member(
                results,
                throng_name(throng_world_scenario(world), THRONG_AGENT_KIND, groups[i].kind),
                group_json(&groups[i], is_cut_off));
    return results;
}

/* A vehicle may have the same name as an entry or an area. */
static json_t *label_of_vehicle(const throng_scenario *scenario, uint32_t vehicle,
                                throng_kind rival) {
    const char *name = throng_vehicle_name(scenario, vehicle);
    bool is_taken = throng_find(scenario, rival, name, &(uint32_t){0}, NULL) == THRONG_OK;
    return json_sprintf("%s%s", name, is_taken ? " (vehicle)" : "");
}

static json_t *label_of_origin(const throng_scenario *scenario, const throng_journey_group *trip) {
    if (trip->from_vehicle != THRONG_NONE)
        return label_of_vehicle(scenario, trip->from_vehicle, THRONG_ENTRY);
    const char *entry = throng_name(scenario, THRONG_ENTRY, trip->from_entry);
    return json_string(entry ? entry : "(no entry)");
}

static json_t *label_of_destination(const throng_scenario *scenario,
                                    const throng_journey_group *trip) {
    if (trip->to_vehicle != THRONG_NONE)
        return label_of_vehicle(scenario, trip->to_vehicle, THRONG_AREA);
    return trip->to_area != THRONG_NONE
               ? json_string(throng_name(scenario, THRONG_AREA, trip->to_area))
               : json_sprintf("%s (goal)", throng_name(scenario, THRONG_GOAL, trip->to_goal));
}

static json_t *with_trip(json_t *results, const char *origin, const char *destination,
                         json_t *trip) {
    json_t *known = json_incref(json_object_get(results, origin));
    return with_member(results, origin,
                       with_member(known ? known : json_object(), destination, trip));
}

json_t *trips_json(throng_world *world, bool is_cut_off) {
    const throng_scenario *scenario = throng_world_scenario(world);
    const throng_journey_group *trips;
    size_t count;
    if (throng_group_journeys(world, THRONG_BY_TRIP, &trips, &count, NULL) != THRONG_OK)
        return NULL;
    json_t *results = json_object();
    for (size_t i = 0; i < count; i++) {
        json_t *from = label_of_origin(scenario, &trips[i]);
        json_t *to = label_of_destination(scenario, &trips[i]);
        results = with_trip(results, json_string_value(from), json_string_value(to),
                            group_json(&trips[i], is_cut_off));
        json_decref(from);
        json_decref(to);
    }
    return results;
}

/* The entries or the areas, with each vehicle in place of its doors. */
static json_t *place_labels(const throng_scenario *scenario, throng_kind kind) {
    json_t *labels = json_array();
    for (uint32_t i = 0; i < throng_count(scenario, kind); i++)
        if (!throng_is_vehicle_door(scenario, kind, i))
            labels = with_item(labels, json_string(throng_name(scenario, kind, i)));
    for (uint32_t i = 0; throng_vehicle_name(scenario, i); i++)
        labels = with_item(labels, label_of_vehicle(scenario, i, kind));
    return labels;
}

json_t *origin_labels(const throng_scenario *scenario) {
    return place_labels(scenario, THRONG_ENTRY);
}

json_t *destination_labels(const throng_scenario *scenario) {
    json_t *labels = place_labels(scenario, THRONG_AREA);
    throng_journey_group trip = {.to_area = THRONG_NONE, .to_vehicle = THRONG_NONE};
    for (; trip.to_goal < throng_count(scenario, THRONG_GOAL); trip.to_goal++)
        if (throng_gives_goal(scenario, trip.to_goal))
            labels = with_item(labels, label_of_destination(scenario, &trip));
    return labels;
}
