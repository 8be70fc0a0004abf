/* Counting those who cross lines, in every pace, so that the tick's length does not matter. */
#include "walk/links/connectors.h"

/* One who gets this far from a line has finished crossing it, or has turned back. */
#define CLEAR_METRES 1.0F

static uint64_t part_at(const measure *line, uint64_t pace) {
    return pace * WINDOW_PARTS / line->window_paces;
}

/* The part that holds the pace which ended at `record->last`. */
static uint64_t last_part(const measure *line, const line_record *record) {
    return part_at(line, MAX(record->last, 1) - 1);
}

/* Adds up the window that ends before a part. */
static uint64_t sum_window(const measure *line, const line_record *record, uint64_t end, int way) {
    uint64_t sum = 0;
    for (uint64_t part = end - MIN(end, WINDOW_PARTS); part < MIN(end, last_part(line, record) + 1);
         part++)
        sum += record->parts[part % KEPT_PARTS][way];
    return sum;
}

uint64_t crossings_in_window(const throng_walk *walk, uint32_t line, int way) {
    const measure *own = &walk->readings.set->all.items[line];
    return sum_window(own, &walk->readings.all[line].line, part_at(own, walk->paces), way);
}

/* The walk's clock is already at the end of the pace. */
static void record_crossing(const throng_walk *walk, uint32_t line, int way) {
    const measure *own = &walk->readings.set->all.items[line];
    line_record *record = &walk->readings.all[line].line;
    uint64_t part = part_at(own, walk->paces - 1), before = last_part(own, record);
    for (uint64_t stale = before + 1; stale <= MIN(part, before + KEPT_PARTS); stale++)
        memset(record->parts[stale % KEPT_PARTS], 0, sizeof *record->parts);
    record->parts[part % KEPT_PARTS][way]++;
    record->crossings[way]++;
    record->first = record->first > 0 ? record->first : walk->paces;
    record->last = walk->paces;
    uint64_t in_window =
        sum_window(own, record, part + 1, FORWARD) + sum_window(own, record, part + 1, BACKWARD);
    record->most_in_window = MAX(record->most_in_window, in_window);
}

static uint32_t first_crosser_from(const reading *own, uint32_t row) {
    uint32_t first = 0;
    for (uint32_t above = own->crosser_count; first < above;) {
        uint32_t middle = first + (above - first) / 2;
        if (own->crossers[middle].row < row)
            first = middle + 1;
        else
            above = middle;
    }
    return first;
}

static void cross(const throng_walk *walk, const measure_span *span, uint32_t row, int way) {
    const measure *line = &walk->readings.set->all.items[span->measure];
    reading *own = &walk->readings.all[span->measure];
    uint32_t segment = span->edges.first - line->segments.first;
    uint32_t index = first_crosser_from(own, row);
    crosser *known = &own->crossers[index];
    if (index < own->crosser_count && known->row == row) {
        known->segment = segment;
        known->is_back = way != known->way;
        return;
    }
    record_crossing(walk, span->measure, way);
    if (own->crosser_count == line->most_nearby)
        return;
    memmove(known + 1, known, (own->crosser_count++ - index) * sizeof *known);
    *known = (crosser){row, segment, .way = (uint8_t)way};
}

/* Gives WAYS for a move that does not cross. A point on a line is to its right, so a move through
 * the end that two segments share crosses only one of them. */
static inline int way_across(const edge *segment, vec from, vec to) {
    bool starts_left = side_of(segment, from.x, from.y) > 0;
    const edge move = {from, to, 0};
    if (starts_left == (side_of(segment, to.x, to.y) > 0) ||
        (side_of(&move, segment->a.x, segment->a.y) > 0) ==
            (side_of(&move, segment->b.x, segment->b.y) > 0))
        return WAYS;
    return starts_left ? FORWARD : BACKWARD;
}

static void forget_those_clear(const throng_walk *walk, uint32_t index) {
    const measure_set *set = walk->readings.set;
    const measure *line = &set->all.items[index];
    reading *own = &walk->readings.all[index];
    uint32_t kept = 0;
    FOR_ARRAY(each, own->crossers, own->crosser_count) {
        throng_position at = walk_position(walk, each->row);
        if (at.level == THRONG_NONE)
            continue;
        const edge *segment = &set->segments.items[line->segments.first + each->segment];
        vec point = terrain_point(&walk->terrain, (throng_point){at.x, at.y}, line->level);
        if (squared_distance_between(segment->a, segment->b, point) < CLEAR_METRES * CLEAR_METRES)
            own->crossers[kept++] = *each;
        else if (each->is_back)
            record_crossing(walk, index, !each->way);
    }
    own->crosser_count = kept;
}

/* A line may reach over another level's plot. */
static void count_in_span(const throng_walk *walk, const measure_span *span, box plot) {
    const walkers *w = &walk->walkers;
    const edge *segment = &walk->readings.set->segments.items[span->edges.first];
    for (uint32_t slot = walkers_first_from(w, span->strip, span->west);
         slot < w->strip_starts[span->strip + 1] && w->x[slot] < span->east; slot++) {
        vec from = {w->x[slot], w->y[slot]};
        int way = way_across(segment, from, slot_position(w, slot));
        if (way != WAYS && box_holds(plot, from))
            cross(walk, span, w->gait.rows[slot], way);
    }
}

static void count_at_lines(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_walk *walk = context;
    const measure_set *set = walk->readings.set;
    for (uint32_t index = (uint32_t)begin; index < end; index++) {
        const measure *line = &set->all.items[index];
        if (!is_line(line))
            continue;
        FOR_SLICE(span, set->spans.items, line->spans)
            count_in_span(walk, span, terrain_level_bounds(&walk->terrain, line->level));
        forget_those_clear(walk, index);
    }
}

static bool has_lines(const throng_walk *walk) {
    return walk->readings.set && walk->readings.set->segments.count > 0;
}

void count_steered_crossings(throng_walk *walk) {
    const measure_set *set = walk->readings.set;
    if (has_lines(walk))
        parallel_for(walk->team, set->all.count, set->spans.count, count_at_lines, walk);
}

/* Spans hold only for short steps, so a long move is taken as several. */
static void count_move_on(const throng_walk *walk, uint32_t level, uint32_t row, vec from, vec to) {
    const measure_set *set = walk->readings.set;
    for (uint32_t left = (uint32_t)(vec_distance(from, to) / LONGEST_STEP) + 1; left > 0; left--) {
        vec next = left == 1 ? to : vec_along(from, vec_from(from, to), 1 / (float)left);
        FOR_SPANS_AT(span, set, from) {
            const measure *line = &set->all.items[span->measure];
            int way = is_line(line) && line->level == level
                          ? way_across(&set->segments.items[span->edges.first], from, next)
                          : WAYS;
            if (way != WAYS)
                cross(walk, span, row, way);
        }
        from = next;
    }
}

void count_crossings_of_move(const throng_walk *walk, uint32_t row, vec from, vec to) {
    if (has_lines(walk))
        count_move_on(walk, terrain_position(&walk->terrain, from).level, row, from, to);
}

static void note_rider(void *context, uint32_t row) {
    throng_walk *walk = context;
    readings *own = &walk->readings;
    own->riders.items[own->riders.count++] = (rider_start){row, rider_position(walk, row)};
}

bool note_riders(throng_walk *walk) {
    if (!has_lines(walk))
        return true;
    size_t most = 0;
    FOR_EACH(each, walk->connectors.all)
        most += each->riders.count;
    walk->readings.riders.count = 0;
    if (!VECTOR_RESERVE(&walk->memory, &walk->readings.riders, most))
        return false;
    walk_visit_riders(walk, note_rider, walk);
    return true;
}

static void count_ride_on(const throng_walk *walk, uint32_t level, const rider_start *start,
                          throng_position end) {
    count_move_on(walk, level, start->row,
                  terrain_point(&walk->terrain, (throng_point){start->at.x, start->at.y}, level),
                  terrain_point(&walk->terrain, (throng_point){end.x, end.y}, level));
}

void count_riders_crossings(throng_walk *walk) {
    FOR_EACH(start, walk->readings.riders) {
        throng_position end = walk_position(walk, start->row);
        if (end.level == THRONG_NONE)
            continue;
        count_ride_on(walk, end.level, start, end);
        if (end.level != start->at.level)
            count_ride_on(walk, start->at.level, start, end);
    }
}
