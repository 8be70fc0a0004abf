#include "houses.h"

static bool read_trait(const region *region, throng_agent agent, trait trait, float *value) {
    return throng_get_attribute(region->world, &agent, 1, region->model.attributes[trait], value,
                                NULL) == THRONG_OK;
}

bool find_resident(const region *region, throng_agent agent, spot *at) {
    float values[EFFORT];
    for (trait each = TOWN_X; each < EFFORT; each++)
        if (!read_trait(region, agent, each, &values[each]))
            return false;
    *at = (spot){values[TOWN_X] + values[X], values[TOWN_Y] + values[Y]};
    return true;
}

house *build_houses(const region *region) {
    house *houses = allocate_or_exit(region->resident_count, sizeof *houses);
    inspect_houses(houses, region);
    for (size_t i = 0; i < region->resident_count; i++)
        houses[i].at = houses[i].resident_at;
    return houses;
}

/* Preparing makes a house stronger, but does not undo its damage. */
void inspect_houses(house *houses, const region *region) {
    for (size_t i = 0; i < region->resident_count; i++) {
        house *each = &houses[i];
        float before = each->resistance;
        if (each->is_settled)
            continue;
        each->is_settled = region->states[i] >= STATES;
        if (!find_resident(region, region->agents[i], &each->resident_at) ||
            !read_trait(region, region->agents[i], RESISTANCE, &each->resistance))
            continue;
        if (each->resistance <= 0)
            each->condition = BURNT;
        else if (each->resistance < before && each->condition == STANDING)
            each->condition = DAMAGED;
    }
}
