#include "places/holders.h"

/* Among the agent's first `count` targets. */
static bool is_named(const places *places, uint32_t row, referent named, uint32_t count) {
    for (uint32_t target = 0; target < count; target++)
        if (*target_at(places, row, target) == named)
            return true;
    return false;
}

bool places_has_referent(const places *places, uint32_t row, referent named) {
    return is_named(places, row, named, target_count(places->domain));
}

static void add_holder(places *places, uint32_t row, uint32_t area) {
    bit_set(places->holder_ranges[area].bits, range_bit(row));
    if (++places->holders[area] == places->venue->areas[area].holds)
        places_update_share(places, area);
}

static void drop_holder(places *places, uint32_t area) {
    if (places->holders[area]-- == places->venue->areas[area].holds)
        places_update_share(places, area);
    if (places->holders[area] == 0)
        places->holder_ranges[area] = (row_ranges){0};
}

/* An agent counts once, however many of its targets name the area. */
void places_write_target(places *places, uint32_t row, uint32_t target, referent named) {
    referent old = *target_at(places, row, target);
    if (referent_kind(named) == THRONG_AREA_TARGET && !places_has_referent(places, row, named))
        add_holder(places, row, referent_number(named));
    *target_at(places, row, target) = named;
    if (referent_kind(old) == THRONG_AREA_TARGET && !places_has_referent(places, row, old))
        drop_holder(places, referent_number(old));
}

void places_count_holder(places *places, uint32_t row) {
    for (uint32_t target = 0; target < target_count(places->domain); target++) {
        referent named = *target_at(places, row, target);
        if (referent_kind(named) == THRONG_AREA_TARGET && !is_named(places, row, named, target))
            add_holder(places, row, referent_number(named));
    }
}

void places_for_holders(places *places, uint32_t area,
                        void let_go(void *context, uint32_t row, referent named), void *context) {
    const row_ranges ranges = places->holder_ranges[area];
    referent named = referent_of(THRONG_AREA_TARGET, area);
    size_t rows = places->columns->used;
    for (uint32_t target = 0; target < target_count(places->domain); target++)
        FOR_MARKED(bit, ranges.bits, places->holders[area] > 0 ? LENGTH(ranges.bits) : 0)
            FOR_RANGES_OF_BIT(first, bit, rows) {
                uint64_t found[RANGE_WORDS];
                size_t words = MIN(rows - first, RANGE_ROWS) / 64;
                size_t count = places->kernels->find_equal(
                    target_at(places, (uint32_t)first, target), words, named, found);
                FOR_MARKED(index, found, count > 0 ? words : 0)
                    let_go(context, (uint32_t)(first + index), named);
            }
}
