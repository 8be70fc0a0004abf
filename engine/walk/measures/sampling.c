/* Counting the people in shapes. Parked walkers are counted as they come and go, so a seated crowd
 * costs nothing in each step. */
#include "walk/links/connectors.h"

typedef enum presence { PARKS, UNPARKS, IS_THERE } presence;

static void count_at(const throng_walk *walk, vec at, presence how) {
    const measure_set *set = walk->readings.set;
    FOR_SPANS_AT(span, set, at) {
        if (is_line(&set->all.items[span->measure]))
            continue;
        const shape_part part = part_of(set, span);
        uint64_t inside =
            walk->kernels->find_occupancy(&part, &(walker_steps){&at.x, &at.y, &at.x, &at.y, 1})
                .people;
        reading *own = &walk->readings.all[span->measure];
        *(how == IS_THERE ? &own->people : &own->parked) += how == UNPARKS ? -inside : inside;
    }
}

void count_parked(void *context, vec at, parking_change change) {
    const throng_walk *walk = context;
    if (change != ALL_UNPARK)
        count_at(walk, at, change == ONE_PARKS ? PARKS : UNPARKS);
    else
        FOR_ARRAY(own, walk->readings.all, walk->readings.set->all.count)
            own->parked = 0;
}

static void sample_spans(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_walk *walk = context;
    const walkers *w = &walk->walkers;
    const measure_set *set = walk->readings.set;
    for (size_t i = begin; i < end; i++) {
        uint32_t index = set->by_strip[i];
        const measure_span *span = &set->spans.items[index];
        if (is_line(&set->all.items[span->measure]))
            continue;
        uint32_t first = walkers_first_from(w, span->strip, span->west);
        const walker_steps steps = {w->x + first, w->y + first, w->next_x + first,
                                    w->next_y + first,
                                    walkers_first_from(w, span->strip, span->east) - first};
        const shape_part part = part_of(set, span);
        walk->readings.by_span[index] = walk->kernels->find_occupancy(&part, &steps);
    }
}

/* A density is over the floor alone, so a rider counts only while it is over that. */
static void count_rider(void *context, uint32_t row) {
    const throng_walk *walk = context;
    throng_position position = rider_position(walk, row);
    vec at = terrain_point(&walk->terrain, (throng_point){position.x, position.y}, position.level);
    if (region_holds(&walk->terrain.levels.items[position.level], at))
        count_at(walk, at, IS_THERE);
}

static void count_people(throng_walk *walk) {
    const walkers *w = &walk->walkers;
    const measure_set *set = walk->readings.set;
    bool has_sorted = w->sorted > w->parked;
    if (has_sorted)
        parallel_for(walk->team, set->spans.count, set->spans.count + w->sorted - w->parked,
                     sample_spans, walk);
    for (size_t i = 0; i < set->all.count; i++) {
        reading *own = &walk->readings.all[i];
        own->people = own->parked;
        own->step_units = 0;
        if (has_sorted && !is_line(&set->all.items[i]))
            FOR_SLICE(found, walk->readings.by_span, set->all.items[i].spans) {
                own->people += found->people;
                own->step_units += found->step_units;
            }
        own->timed_people = own->people;
    }
    for (uint32_t slot = (uint32_t)w->sorted; slot < w->count; slot++)
        if (w->next_y[slot] != VACATED)
            count_at(walk, slot_position(w, slot), IS_THERE);
    walk_visit_riders(walk, count_rider, walk);
}

static void record_sample(const measure *shape, reading *own, uint64_t step) {
    shape_record *record = &own->shape;
    double density = (double)own->people / shape->square_metres;
    record->peak_step = density > record->peak_density ? step : record->peak_step;
    record->peak_density = MAX(record->peak_density, density);
    record->density_sum += density;
    record->steps_above += density > shape->above;
    record->metres += (double)own->step_units / STEP_UNITS_PER_METRE;
    record->timed_people += (double)own->timed_people;
}

void sample_shapes(throng_walk *walk) {
    const measure_set *set = walk->readings.set;
    if (!set)
        return;
    count_people(walk);
    for (size_t i = 0; i < set->all.count; i++)
        if (!is_line(&set->all.items[i]))
            record_sample(&set->all.items[i], &walk->readings.all[i], walk->steps);
}
