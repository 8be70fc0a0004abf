#include "wall_ends.h"

/* In metres: how much of a line gives its direction. */
static const double direction_length = 0.2;

static void add_end(end_set *ends, wall_end end) {
    add_box(&ends->index, (box){end.at, end.at}, ends->list.count);
    PUSH(&ends->list, end);
}

void free_ends(end_set *ends) {
    free(ends->list.items);
    free_box_index(&ends->index);
}

void add_loose_ends(end_set *ends, const network *lines) {
    for (size_t i = 0; i < lines->nodes.count; i++) {
        if (lines->nodes.items[i].degree != 1)
            continue;
        double length;
        point at = place_of(lines, i);
        point behind = place_of(lines, other_end(lines, next_edge(lines, i, NO_INDEX), i));
        if (distance(behind, at) < direction_length / 10)
            behind = place_of(lines, follow_line(lines, i, direction_length, &length));
        add_end(ends, (wall_end){.node = i, .at = at, .direction = direction_to(behind, at)});
    }
}

void add_caps(end_set *ends, const network *lines, double thickest) {
    for (size_t i = 0; i < lines->edges.count; i++) {
        const edge *cap = &lines->edges.items[i];
        wall_end corners[] = {{.node = cap->from}, {.node = cap->to}};
        if (cap->is_removed || lines->nodes.items[cap->from].degree != 2 ||
            lines->nodes.items[cap->to].degree != 2)
            continue;
        double side = 0;
        for (size_t k = 0; k < 2; k++) {
            size_t at = corners[k].node;
            point behind = place_of(lines, other_end(lines, next_edge(lines, at, i), at));
            corners[k].at = place_of(lines, at);
            corners[k].direction = direction_to(behind, corners[k].at);
            side = fmax(side, distance(behind, corners[k].at));
        }
        double thickness = distance(corners[0].at, corners[1].at);
        if (thickness > thickest + 2 * GRID ||
            dot(corners[0].direction, corners[1].direction) < PARALLEL)
            continue;
        for (size_t k = 0; k < 2; k++) {
            corners[k].is_cap = true;
            corners[k].thickness = thickness;
            corners[k].is_pier = side < 1.5 * thickness;
            add_end(ends, corners[k]);
        }
    }
}

bool is_any_end(const wall_end *end, const wall_end *other) {
    return end != other;
}

bool is_beside(const wall_end *end, const wall_end *other) {
    return end != other && dot(end->direction, other->direction) > PARALLEL &&
           fabs(dot(end->direction, direction_to(end->at, other->at))) < 0.75;
}

bool is_across_passage(const wall_end *end, const wall_end *other) {
    return is_beside(end, other) && !other->is_pier &&
           distance(end->at, other->at) > end->thickness + 2 * GRID;
}

bool is_facing(const wall_end *end, const wall_end *other) {
    point across = direction_to(end->at, other->at);
    return end != other && dot(end->direction, across) > -0.05 &&
           dot(other->direction, across) < 0.05 && !is_beside(end, other);
}

wall_end *nearest_end(end_set *ends, const wall_end *end, double reach, end_test *test) {
    wall_end *nearest = NULL;
    const index_list *near = find_boxes(&ends->index, box_around(end->at, end->at, reach + GRID));
    reach += GRID;
    FOR_EACH(i, near) {
        wall_end *other = &ends->list.items[*i];
        if (!other->is_done && distance(end->at, other->at) < reach && test(end, other)) {
            reach = distance(end->at, other->at);
            nearest = other;
        }
    }
    return nearest;
}

static void offer(target *best, const wall_end *end, point at, bool is_node, double reach) {
    double length = distance(end->at, at);
    /* A node wins a near tie, which keeps slivers out of the result. */
    double lead = is_node == best->is_node ? 0 : is_node ? -2 * GRID : 2 * GRID;
    if (length <= reach + GRID && length > 0 && length + lead < best->length)
        *best = (target){length, at, is_node};
}

target look_ahead(network *lines, const wall_end *end, double reach, double slack) {
    target best = {.length = INFINITY};
    const index_list *near =
        edges_near(lines, box_around(end->at, moved(end->at, end->direction, reach), slack));
    FOR_EACH(i, near) {
        const edge *each = &lines->edges.items[*i];
        if (each->is_removed || each->from == end->node || each->to == end->node)
            continue;
        point tips[] = {place_of(lines, each->from), place_of(lines, each->to)};
        double aside[2];
        for (size_t k = 0; k < 2; k++) {
            point offset = minus(tips[k], end->at);
            aside[k] = cross(end->direction, offset);
            if (fabs(aside[k]) <= slack && dot(end->direction, offset) > fabs(aside[k]))
                offer(&best, end, tips[k], true, reach);
        }
        if (aside[0] * aside[1] >= 0)
            continue;
        point crossing = moved(tips[0], minus(tips[1], tips[0]), aside[0] / (aside[0] - aside[1]));
        if (dot(end->direction, minus(crossing, end->at)) > 0)
            offer(&best, end, crossing, false, reach);
    }
    return best;
}

target look_aside(network *lines, const wall_end *end, double reach) {
    target best = {.length = INFINITY};
    const index_list *near = edges_near(lines, box_around(end->at, end->at, reach));
    FOR_EACH(i, near) {
        const edge *each = &lines->edges.items[*i];
        point at =
            nearest_on_segment(end->at, place_of(lines, each->from), place_of(lines, each->to));
        if (!each->is_removed && dot(end->direction, direction_to(end->at, at)) > -0.5)
            offer(&best, end, at, false, reach);
    }
    return best;
}

shape line_to(const wall_end *end, target to) {
    return segment_shape(end->at,
                         moved(to.at, direction_to(end->at, to.at), to.is_node ? 0 : 3 * GRID));
}

target target_at(const wall_end *end, const wall_end *other) {
    return other ? (target){distance(end->at, other->at), other->at, true}
                 : (target){.length = INFINITY};
}
