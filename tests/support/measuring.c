#include "support/measuring.h"

#include "support/strollers.h"

#include <math.h>

#define TURN 6.283185307179586

static text write_point(double x, double y) {
    return text_format("%.6f %.6f", round(x * 64) / 64, round(y * 64) / 64);
}

/* Corners in order of angle round a middle never cross one another. */
static text write_ring(dice *d, throng_point middle, double least, double most) {
    text ring = {""}, first = {""};
    for (int i = 0, corners = roll_between(d, 5, 14); i < corners; i++) {
        double angle = TURN * (i + roll(d, 50) / 100.0) / corners;
        double reach = least + (most - least) * roll(d, 101) / 100;
        text corner = write_point(middle.x + reach * cos(angle), middle.y + reach * sin(angle));
        first = i == 0 ? corner : first;
        text_join(&ring, ", ", corner.chars);
    }
    return text_format("(%s, %s)", ring.chars, first.chars);
}

text write_random_measures(dice d, double east, double north, int levels) {
    text line = {""};
    for (int i = 0, points = roll_between(&d, 2, 4); i < points; i++)
        text_join(
            &line, ", ",
            write_point(east * roll_between(&d, 20, 80) / 100, north * i / (points - 1)).chars);
    throng_point middle = {east / 2, north / 2};
    text outer = write_ring(&d, middle, east / 4, east * 0.7);
    text hole = write_ring(&d, middle, east / 30, east / 12);
    double x = east * roll_between(&d, 10, 40) / 100, y = north * roll_between(&d, 10, 90) / 100;
    int line_level = roll(&d, levels), shape_level = roll(&d, levels);
    return text_format(
        "measures:\n  - {name: Bent, level: %d, window: 5, line: \"LINESTRING (%s)\"}\n"
        "  - {name: Straight, line: \"LINESTRING (%s, %s)\"}\n"
        "  - {name: Star, level: %d, above: 0.02, shape: \"POLYGON (%s, %s)\"}\n"
        "  - {name: Box, at: [-3..%g, 0..%g]}\n",
        line_level, line.chars, write_point(-30, y).chars, write_point(east + 30, y).chars,
        shape_level, outer.chars, hole.chars, round(x) + 1, round(north / 2));
}

static double turn_of(throng_point a, throng_point b, throng_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double metres_to(const throng_point *segment, throng_point at) {
    double east = segment[1].x - segment->x, north = segment[1].y - segment->y;
    double share =
        ((at.x - segment->x) * east + (at.y - segment->y) * north) / (east * east + north * north);
    share = fmin(fmax(share, 0), 1);
    return hypot(segment->x + share * east - at.x, segment->y + share * north - at.y);
}

/* By the winding number, since a level's parts may overlap. Only holes wind the other way. */
static bool is_in(const throng_polygons *shape, throng_point at) {
    int depth = 0;
    const throng_point *points = shape->points;
    for (size_t ring = 0; ring < (shape->rings ? shape->ring_count : 1); ring++) {
        size_t count = shape->rings ? shape->rings[ring].point_count : shape->point_count;
        bool is_inside = false;
        for (size_t i = 0; i < count; i++) {
            throng_point a = points[i], b = points[(i + 1) % count];
            is_inside ^= (a.y <= at.y) != (b.y <= at.y) && (turn_of(a, b, at) > 0) == (b.y > a.y);
        }
        depth += !is_inside ? 0 : shape->rings && shape->rings[ring].is_hole ? -1 : 1;
        points += count;
    }
    return depth > 0;
}

static uint64_t count_in(const stage *s, const throng_measure_def *def, double shift) {
    const throng_walker *walkers;
    const throng_polygons *level = throng_level_of(throng_world_scenario(s->world), def->level);
    uint64_t people = 0;
    for (size_t i = strollers_of(s, &walkers); i-- > 0;) {
        throng_point at = {walkers[i].at.x + shift, walkers[i].at.y};
        people += walkers[i].at.level == def->level && is_in(&def->shape, at) &&
                  (walkers[i].stairs == THRONG_NONE || is_in(level, at));
    }
    return people;
}

static const throng_measure_def *measure_in(const stage *s, uint32_t measure) {
    return throng_measure_of(throng_world_scenario(s->world), measure);
}

static double seconds_so_far(const stage *s) {
    return (double)(s->events.tick + 1) * throng_tick_seconds(throng_world_scenario(s->world));
}

static void count_crossing(struct followed_measure *line, int way, double seconds) {
    *(way > 0 ? &line->forward : &line->backward) += 1;
    line->first = line->first > 0 ? line->first : seconds;
    line->last = seconds;
}

static void follow_line(measure_oracle *oracle, const stage *s, uint32_t measure,
                        const throng_walker *walker) {
    const throng_measure_def *def = measure_in(s, measure);
    throng_position before = oracle->last[walker->number];
    throng_point from = {before.x, before.y}, to = {walker->at.x, walker->at.y};
    line_passage *own = &oracle->passages[measure][walker->number];
    bool is_on_level = before.level == def->level || walker->at.level == def->level;
    for (size_t i = 0; is_on_level && i + 1 < def->line_count; i++) {
        throng_point a = def->line[i], b = def->line[i + 1];
        if ((turn_of(a, b, from) > 0) == (turn_of(a, b, to) > 0) ||
            (turn_of(from, to, a) > 0) == (turn_of(from, to, b) > 0))
            continue;
        int way = turn_of(a, b, from) > 0 ? 1 : -1;
        if (own->way == 0)
            count_crossing(&oracle->measures[measure], way, seconds_so_far(s));
        *own = (line_passage){own->way == 0 ? way : own->way, way, i};
    }
    oracle->measures[measure].unsure += own->way != 0 && hypot(to.x - from.x, to.y - from.y) > 0.3;
    if (own->way == 0 || metres_to(&def->line[own->segment], to) < 1)
        return;
    if (own->last_way != own->way)
        count_crossing(&oracle->measures[measure], own->last_way, seconds_so_far(s));
    own->way = 0;
}

static bool is_within_a_step(const throng_measure_def *def, throng_position at) {
    bool is_near = false;
    for (size_t i = 0; i + 1 < def->line_count; i++)
        is_near |= metres_to(&def->line[i], (throng_point){at.x, at.y}) < 0.15;
    return is_near && at.level == def->level;
}

void follow_measures(measure_oracle *oracle, const stage *s) {
    const throng_measure_def *def;
    const throng_walker *walkers;
    size_t count = strollers_of(s, &walkers);
    for (uint32_t measure = 0; (def = measure_in(s, measure)); measure++) {
        struct followed_measure *own = &oracle->measures[measure];
        throng_shape_stats stats;
        for (size_t i = 0; def->line_count > 0 && i < count; i++)
            if (oracle->seen_until[walkers[i].number] == s->events.tick && s->events.tick > 0)
                follow_line(oracle, s, measure, &walkers[i]);
            else
                own->unsure += is_within_a_step(def, walkers[i].at);
        if (throng_get_shape_stats(s->world, measure, &stats, NULL) != THRONG_OK)
            continue;
        own->people += stats.people;
        own->most_people = stats.people > own->most_people ? stats.people : own->most_people;
        own->ticks_above += (double)stats.people > def->above * stats.square_metres;
    }
    for (size_t i = 0; i < count; i++) {
        assert_true(walkers[i].number < MOST_FOLLOWED_AGENTS);
        oracle->last[walkers[i].number] = walkers[i].at;
        oracle->seen_until[walkers[i].number] = s->events.tick + 1;
    }
    assert_people_are_counted(s);
}

/* A walker's first step is never seen, and one who has squeezed past another is counted a pace
 * later. */
static void assert_line_as_followed(const struct followed_measure *followed,
                                    const throng_line_stats *stats, double seconds) {
    double slack = (double)followed->unsure + (fabs(followed->last - seconds) < 0.01);
    assert_float_equal((double)stats->forward, (double)followed->forward, slack);
    assert_float_equal((double)stats->backward, (double)followed->backward, slack);
    if (followed->last > 0 && slack == 0)
        assert_float_equal(stats->last, followed->last, 0.11);
}

void assert_measures_as_followed(const measure_oracle *oracle, const stage *s) {
    double ticks = (double)(s->events.tick + 1);
    for (uint32_t measure = 0; measure_in(s, measure); measure++) {
        const struct followed_measure *own = &oracle->measures[measure];
        throng_line_stats line;
        throng_shape_stats shape;
        if (throng_get_line_stats(s->world, measure, &line, NULL) == THRONG_OK) {
            assert_line_as_followed(own, &line, seconds_so_far(s));
            continue;
        }
        assert_ok(throng_get_shape_stats(s->world, measure, &shape, NULL));
        assert_float_equal(shape.mean_density * shape.square_metres, (double)own->people / ticks,
                           1e-4);
        assert_float_equal(shape.peak_density * shape.square_metres, (double)own->most_people,
                           1e-4);
        assert_float_equal(shape.seconds_above,
                           (double)own->ticks_above / ticks * seconds_so_far(s), 1e-3);
    }
}

/* Someone within rounding of an edge may be on either side of it. */
void assert_people_are_counted(const stage *s) {
    throng_shape_stats stats;
    for (uint32_t measure = 0; measure_in(s, measure); measure++) {
        if (throng_get_shape_stats(s->world, measure, &stats, NULL) != THRONG_OK)
            continue;
        uint64_t people = count_in(s, measure_in(s, measure), 0);
        if (stats.people != people && stats.people != count_in(s, measure_in(s, measure), 1e-4) &&
            stats.people != count_in(s, measure_in(s, measure), -1e-4))
            assert_int_equal(stats.people, people);
    }
    throng_level_stats levels[8];
    size_t level_count = throng_list_levels(s->world, levels, COUNT_OF(levels));
    assert_true(level_count <= COUNT_OF(levels));
    const throng_walker *walkers;
    for (size_t i = strollers_of(s, &walkers); i-- > 0;)
        levels[walkers[i].at.level].people -= walkers[i].stairs == THRONG_NONE;
    for (size_t level = 0; level < level_count; level++)
        assert_int_equal(levels[level].people, 0);
}

static void assert_same_groups(throng_world *a, throng_world *b, throng_grouping by) {
    const throng_journey_group *groups[2];
    size_t counts[2];
    assert_ok(throng_group_journeys(a, by, &groups[0], &counts[0], NULL));
    while (throng_group_journeys(b, by, &groups[1], &counts[1], NULL) == THRONG_NO_MEMORY)
        continue;
    assert_int_equal(counts[0], counts[1]);
    if (counts[0] > 0)
        assert_memory_equal(groups[0], groups[1], counts[0] * sizeof **groups);
}

void assert_same_measures(throng_world *a, throng_world *b) {
    for (uint32_t measure = 0; throng_measure_of(throng_world_scenario(a), measure); measure++) {
        throng_line_stats lines[2] = {0};
        throng_shape_stats shapes[2] = {0};
        assert_int_equal(throng_get_line_stats(a, measure, &lines[0], NULL),
                         throng_get_line_stats(b, measure, &lines[1], NULL));
        assert_int_equal(throng_get_shape_stats(a, measure, &shapes[0], NULL),
                         throng_get_shape_stats(b, measure, &shapes[1], NULL));
        assert_memory_equal(&lines[0], &lines[1], sizeof *lines);
        assert_memory_equal(&shapes[0], &shapes[1], sizeof *shapes);
    }
    throng_level_stats levels[2][8] = {0};
    assert_int_equal(throng_list_levels(a, levels[0], 8), throng_list_levels(b, levels[1], 8));
    assert_memory_equal(levels[0], levels[1], sizeof *levels);
    assert_same_groups(a, b, THRONG_BY_KIND);
    assert_same_groups(a, b, THRONG_BY_TRIP);
}
