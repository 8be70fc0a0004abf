/* Whether an entry can hold its starting crowd. */
#include "crowd/durations.h"
#include "scenario/scenario.h"
#include "walk/packing.h"

/* A crowd that is plainly too large for a lattice of more spots than this is not packed, which
 * would only make its refusal slow. Packing never gains as much as the factor on open floor. */
enum { MOST_IDLY_PACKED = 100000, MOST_GAIN = 2 };

static double mean_radius(const throng_scenario *scenario, uint32_t kind) {
    FOR_EACH(own, scenario->walking_kinds)
        if (own->kind == kind && is_given(&own->radius))
            return mean_value(&own->radius);
    return (scenario->floor.least_radius + scenario->floor.most_radius) / 2;
}

/* The radius of a body that takes up as much room as the entry's do on average. */
static float typical_radius(const throng_scenario *scenario, const entry *entry) {
    double squares = 0, agents = 0, before = 0;
    FOR_ARRAY(party, entry->parties, entry->party_count) {
        double share = (party->sum - before) * party->size;
        double radius = mean_radius(scenario, entry->recipes[party->kind].kind);
        squares += share * radius * radius;
        agents += share;
        before = party->sum;
    }
    return (float)(agents > 0 ? sqrt(squares / agents) : mean_radius(scenario, THRONG_NONE));
}

static size_t count_lattice(const throng_walk *walk, uint32_t site, float radius, uint64_t enough) {
    scatter points = scatter_over(&walk->sites.items[site], radius, 0);
    size_t room = 0;
    for (vec point; room < enough && scatter_next(&points, &point);)
        room += terrain_has_room(&walk->terrain, point, MIN(radius, RADIUS_AT_WALLS)) &&
                !walk_is_in_pocket(walk, site, point);
    return room;
}

throng_status check_entry_room(const throng_scenario *scenario, const throng_walk *walk,
                               uint32_t entry, uint64_t agents, source_location where,
                               throng_error *error) {
    uint32_t site = scenario->floor.first_gate + entry;
    float radius = typical_radius(scenario, &scenario->entries[entry]);
    bool is_cramped = walk->sites.items[site].is_cramped;
    size_t room = is_cramped ? 0 : count_lattice(walk, site, radius, agents), packed = 0;
    if (room < agents && (room < MOST_IDLY_PACKED || agents < MOST_GAIN * room)) {
        memory scratch = memory_from(&scenario->memory.allocator);
        TRY_MEMORY(error, walk_count_packed(walk, &scratch, site, radius, agents, &packed));
    }
    if (MAX(room, packed) < agents)
        return REFUSE_AT(error, where,
                         "the entry '%s' has room for %zu agents, but %llu start there; give it a "
                         "larger shape, or let them arrive by 'rate' or 'timetable'",
                         scenario->floor.sites.items[site].name, MAX(room, packed),
                         (unsigned long long)agents);
    return THRONG_OK;
}
