/* Getting on to the floor. Those who come in by a site wait outside until there is room. */
#include "walk/links/connectors.h"
#include "walk/packing.h"

#include "base/definition.h"

#define SIDE_BY_SIDE (WIDEST_PAIR + 0.05F)

/* How many free spots a site is asked for in one round: so many, and more for each who got in. */
enum { FIRST_TRIES = 48, TRIES_EACH = 48 };
enum { PREFETCHED_SPOTS = 16 };

static gateway *open_gateway(throng_walk *walk, uint32_t site, float radius, size_t tries) {
    gateway *gate = &walk->gateways.items[site];
    if (gate->round != walk->rounds) {
        uint64_t salt = draw(walk_salt(walk, FOR_GATE, walk->rounds), site);
        *gate = (gateway){scatter_over(&walk->sites.items[site], radius, salt), walk->rounds, tries,
                          gate->draws_each};
    }
    return gate;
}

typedef enum trial { FITS, DOES_NOT_FIT, NO_SPOT_LEFT } trial;

/* Takes the survey's spots first, and then the gateway's untested ones. */
static trial try_next_spot(throng_walk *walk, const walker *walker, survey *survey, vec *at) {
    if (survey->next == survey->count) {
        if (!scatter_next(&walk->gateways.items[walker->gate].points, at))
            return NO_SPOT_LEFT;
        return walk_has_room(walk, *at, walker) && !walk_is_in_pocket(walk, walker->gate, *at)
                   ? FITS
                   : DOES_NOT_FIT;
    }
    if (survey->next + PREFETCHED_SPOTS < survey->count)
        walkers_prefetch_insert(&walk->walkers, survey->spots[survey->next + PREFETCHED_SPOTS].at);
    const spot *next = &survey->spots[survey->next++];
    *at = next->at;
    return walker->centimetres <= next->fitting.widest ? FITS : DOES_NOT_FIT;
}

static bool come_in(throng_walk *walk, uint32_t row, survey *survey) {
    const walker *walker = &walk->walkers.rows[row];
    gateway *gate = open_gateway(walk, walker->gate, radius_of(walker), FIRST_TRIES);
    vec at;
    trial result = DOES_NOT_FIT;
    while (gate->tries > 0 && (result = try_next_spot(walk, walker, survey, &at)) == DOES_NOT_FIT)
        gate->tries--;
    if (result != FITS)
        return false;
    walkers_insert(&walk->walkers, row, at);
    gate->tries += TRIES_EACH;
    return true;
}

/* Tries the points of the compass around someone who is there already. */
static bool come_in_beside(throng_walk *walk, uint32_t row, uint32_t companion) {
    static const vec sides[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    walkers *w = &walk->walkers;
    const region *entry = &walk->sites.items[w->rows[row].gate].region;
    for (size_t i = 0; w->slots[companion] < OUTSIDE && i < 3 * LENGTH(sides); i++) {
        size_t ring = 1 + i / LENGTH(sides);
        vec at = vec_along(slot_position(w, w->slots[companion]), sides[i % LENGTH(sides)],
                           (float)ring * SIDE_BY_SIDE);
        if (region_holds(entry, at) && walk_has_room(walk, at, &w->rows[row]) &&
            !walk_is_in_pocket(walk, w->rows[row].gate, at)) {
            walkers_insert(w, row, at);
            return true;
        }
    }
    return false;
}

void walk_wait_outside(throng_walk *walk, uint32_t row, uint64_t ready) {
    walker *walker = &walk->walkers.rows[row];
    walkers_remove(&walk->walkers, row, OUTSIDE);
    walker->ready = (uint32_t)ready;
    ASSERT(walker->is_listed || walk->outside.count < walk->outside.capacity, "room was reserved");
    if (!walker->is_listed)
        walk->outside.items[walk->outside.count++] = row;
    walker->is_listed = true;
}

void walk_admit(throng_walk *walk) {
    size_t kept = 0;
    walk->rounds++;
    for (size_t i = 0; i < walk->outside.count; i++) {
        uint32_t row = walk->outside.items[i];
        walker *walker = &walk->walkers.rows[row];
        walker->is_listed = walk->walkers.slots[row] == OUTSIDE &&
                            !(is_ready(walk, walker) && come_in(walk, row, &(survey){0}));
        walk->outside.items[kept] = row;
        kept += walker->is_listed;
    }
    walk->outside.count = kept;
}

bool walk_reserve(throng_walk *walk, size_t rows, size_t more) {
    return walkers_reserve_rows(&walk->walkers, &walk->memory, rows) &&
           walkers_reserve_newcomers(&walk->walkers, &walk->memory, more);
}

static float radius_for(const throng_walk *walk, const throng_put_def *def, size_t i) {
    return def->radii ? def->radii[i] : (float)walk->calibration.radius;
}

static uint8_t centimetres_of(float radius) {
    return (uint8_t)(radius * 100 + 0.5F);
}

/* Those who come in together stand off the scatter's points, and may be in one another's way. */
static bool is_worth_surveying(const throng_put_def *def, size_t done) {
    return def->site != THRONG_NONE && !def->together &&
           def->count - done >= LEAST_SURVEYED_NEWCOMERS;
}

static throng_status check_put(throng_walk *walk, const throng_put_def *def, throng_error *error) {
    size_t rows = 0;
    for (size_t i = 0; i < def->count; i++) {
        float radius = radius_for(walk, def, i);
        if (!(radius >= (float)THRONG_MIN_RADIUS && radius <= (float)THRONG_MAX_RADIUS))
            return REFUSE(error, "a radius must be from %g to %g m, not %g", THRONG_MIN_RADIUS,
                          THRONG_MAX_RADIUS, radius);
        if (def->walkers[i] >= THRONG_MAX_AGENTS)
            return REFUSE(error, "walkers are numbered below %d", THRONG_MAX_AGENTS);
        rows = MAX(rows, (size_t)def->walkers[i] + 1);
    }
    TRY(walk_check_speeds(def->speeds, def->speeds ? def->count : 0, error));
    bool has_memory =
        walk_update_terrain(walk) && walk_reserve(walk, rows, def->count) &&
        VECTOR_RESERVE(&walk->memory, &walk->outside, walk->outside.count + def->count) &&
        (walk->spots || !is_worth_surveying(def, 0) ||
         (walk->spots = memory_allocate(&walk->memory, MOST_SURVEYED_SPOTS, sizeof(spot))));
    return MEMORY_STATUS(error, has_memory);
}

static throng_status put_one(throng_walk *walk, const throng_put_def *def, size_t i, survey *survey,
                             throng_error *error) {
    uint32_t row = def->walkers[i];
    walker *walker = &walk->walkers.rows[row];
    if (walk->walkers.slots[row] != ABSENT)
        return REFUSE(error, "walker %u is there already", row);
    if (passenger_stage_of(walk, row) != NOT_PASSENGER)
        *passenger_at(walk, row) = (passenger){0};
    *walker = (struct walker){.site = THRONG_NONE,
                              .leader = THRONG_NONE,
                              .speed = def->speeds ? def->speeds[i] : 1.2F,
                              .centimetres = centimetres_of(radius_for(walk, def, i)),
                              .is_listed = walker->is_listed};
    if (def->site != THRONG_NONE) {
        walker->gate = def->site;
        bool is_beside = def->together && i > 0 && come_in_beside(walk, row, def->walkers[i - 1]);
        if (!is_beside && !come_in(walk, row, survey))
            walk_wait_outside(walk, row, walk->paces);
        return THRONG_OK;
    }
    vec at = terrain_point(&walk->terrain, def->points[i], def->level);
    if (!box_holds(terrain_level_bounds(&walk->terrain, def->level), at) ||
        !walk_has_room(walk, at, walker))
        return REFUSE(error, "walker %u has no room at (%.10g %.10g)", row, def->points[i].x,
                      def->points[i].y);
    walkers_insert(&walk->walkers, row, at);
    return THRONG_OK;
}

/* Opens the site's gateway, and returns an empty survey for these newcomers. */
static survey open_for(throng_walk *walk, const throng_put_def *def) {
    float narrowest = (float)THRONG_MAX_RADIUS, widest = 0;
    for (size_t i = 0; i < def->count; i++) {
        narrowest = MIN(narrowest, radius_for(walk, def, i));
        widest = MAX(widest, radius_for(walk, def, i));
    }
    open_gateway(walk, def->site, widest, FIRST_TRIES + def->count * TRIES_EACH);
    return (survey){{centimetres_of(narrowest), centimetres_of(widest)},
                    .spots = walk->spots,
                    .is_floor_empty = walk->walkers.count == 0};
}

throng_status throng_walk_put(throng_walk *walk, const throng_put_def *def, throng_error *error) {
    ACCEPT_DEF(error, def, throng_default_put());
    REQUIRE(error, walk && (def->walkers || def->count == 0));
    REQUIRE(error, def->site == THRONG_NONE ? def->points && def->level < walk->terrain.levels.count
                                            : def->site < walk->sites.count);
    TRY(check_put(walk, def, error));
    walk->rounds++;
    survey ahead = def->site != THRONG_NONE ? open_for(walk, def) : (survey){0};
    for (size_t i = 0; i < def->count; i++) {
        if (ahead.next == ahead.count && is_worth_surveying(def, i))
            survey_gateway(walk, &walk->gateways.items[def->site], def->count - i, &ahead);
        throng_status status = put_one(walk, def, i, &ahead, error);
        while (status != THRONG_OK && i > 0)
            walkers_remove(&walk->walkers, def->walkers[--i], ABSENT);
        TRY(status);
    }
    /* A world puts its crowd down in batches, and packs it after the last. */
    if (walk->base || def->site == THRONG_NONE || walk_pack_crowds(walk, def->walkers, def->count))
        return THRONG_OK;
    for (size_t i = 0; i < def->count; i++)
        walkers_remove(&walk->walkers, def->walkers[i], ABSENT);
    return OUT_OF_MEMORY(error);
}
