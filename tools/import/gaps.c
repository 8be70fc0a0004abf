#include "gaps.h"

#include "notes.h"
#include "wall_ends.h"

/* In metres: how far a line may run past a corner without being taken for a wall. */
static const double longest_overshoot = 0.3;

static void note_gap(const char *heading, point from, point to) {
    note_item(heading, "a gap of %s from %s to %s", length_words(distance(from, to)).text,
              place_words(from).text, place_words(to).text);
}

static network with_lines(const network *lines, const shape_list *added) {
    size_t mark = mark_shapes();
    shape_list all = {0};
    add_lines(&all, lines, NULL);
    FOR_EACH(line, added)
        PUSH(&all, *line);
    network joined = network_of(&all);
    remove_stubs(&joined, 6 * GRID);
    free(all.items);
    release_shapes(mark);
    return joined;
}

static target mending_target(network *lines, end_set *ends, const wall_end *end, double gap) {
    double too_narrow = fmax(gap, NARROWEST_PASSAGE - 3 * GRID);
    target to = target_at(end, nearest_end(ends, end, gap, is_facing));
    if (isinf(to.length))
        to = look_ahead(lines, end, gap, 0);
    if (isinf(to.length))
        to = look_aside(lines, end, gap);
    if (isinf(to.length))
        to = look_ahead(lines, end, too_narrow, gap);
    if (isinf(to.length))
        to = target_at(end, nearest_end(ends, end, too_narrow, is_facing));
    return to;
}

/* Whether the line between two loose ends is the one that the other has already drawn. */
static bool is_repeat(end_set *ends, const point *targets, size_t index, point to) {
    const index_list *there = find_boxes(&ends->index, (box){to, to});
    FOR_EACH(other, there)
        if (*other < index && distance(targets[*other], ends->list.items[index].at) == 0)
            return true;
    return false;
}

void mend_gaps(network *lines, const settings *asked) {
    if (asked->gap == 0)
        return;
    end_set ends = {0};
    add_loose_ends(&ends, lines);
    shape_list added = {0};
    point *targets = new_array(ends.list.count, sizeof *targets);
    size_t small_count = 0;
    for (size_t i = 0; i < ends.list.count; i++) {
        const wall_end *end = &ends.list.items[i];
        double length;
        targets[i] = end->at;
        size_t start = follow_line(lines, end->node, asked->gap, &length);
        if (length <= asked->gap && lines->nodes.items[start].degree > 2)
            continue; /* It is an overshoot. */
        target to = mending_target(lines, &ends, end, asked->gap);
        bool is_cap = isinf(to.length);
        if (is_cap)
            to = target_at(end, nearest_end(&ends, end, asked->wall, is_beside));
        if (isinf(to.length) || is_repeat(&ends, targets, i, to.at))
            continue;
        targets[i] = to.at;
        PUSH(&added, line_to(end, to));
        if (!is_cap && to.length > asked->gap + GRID)
            note_gap("warning: these lines do not close, and were joined because nobody could pass",
                     end->at, to.at);
        else if (!is_cap && to.length > 2 * GRID && small_count++ < 3)
            note_gap("closed small gaps, such as", end->at, to.at);
    }
    if (small_count > 3)
        note("closed %s of up to %s in all", counted(small_count, "small gap").text,
             length_words(asked->gap).text);
    if (added.count > 0) {
        network mended = with_lines(lines, &added);
        free_network(lines);
        *lines = mended;
    }
    remove_stubs(lines, asked->gap);
    free(added.items), free(targets);
    free_ends(&ends);
}

/* Whether an end points into the open, and is more than an overshoot. */
static bool is_open_end(const network *lines, faces *found, const wall_end *end) {
    double length = INFINITY;
    if (!end->is_cap)
        follow_line(lines, end->node, longest_overshoot, &length);
    return !end->is_pier && length > longest_overshoot &&
           areas_at(&found->finder, moved(end->at, end->direction, 5 * GRID))->count == 0;
}

/* Draws each wall on across the opening ahead of it. A pier does so only once another wall has
 * reached it, or every chair and column would. */
static void add_bridges(shape_list *bridges, network *lines, end_set *ends, faces *found,
                        const settings *asked) {
    index_list waiting = {0};
    for (size_t i = 0; i < ends->list.count; i++)
        if (!ends->list.items[i].is_pier)
            PUSH(&waiting, i);
    for (size_t next = 0; next < waiting.count; next++) {
        wall_end *end = &ends->list.items[waiting.items[next]];
        if (areas_at(&found->finder, moved(end->at, end->direction, 5 * GRID))->count > 0)
            continue;
        target to = look_ahead(lines, end, asked->opening, asked->gap);
        if (isinf(to.length))
            to = target_at(end, nearest_end(ends, end, asked->opening, is_facing));
        if (isinf(to.length) && is_open_end(lines, found, end))
            to = target_at(end, nearest_end(ends, end, asked->opening, is_across_passage));
        if (isinf(to.length))
            continue;
        PUSH(bridges, line_to(end, to));
        const index_list *near =
            find_boxes(&ends->index, box_around(to.at, to.at, 2 * asked->wall));
        FOR_EACH(i, near) {
            wall_end *pier = &ends->list.items[*i];
            if (pier->is_pier && dot(pier->direction, end->direction) > PARALLEL) {
                pier->is_pier = false;
                PUSH(&waiting, *i);
            }
        }
    }
    free(waiting.items);
}

/* Leaves only the bridges that have the outside on one side. Returns whether there are any. */
static bool keep_outer_bridges(network *bridged, network *lines) {
    size_t mark = mark_shapes(), count = 0;
    faces enclosed;
    find_faces(&enclosed, bridged);
    bool *is_outer = new_array(bridged->edges.count, sizeof *is_outer);
    for (size_t i = 0; i < bridged->edges.count; i++) {
        const edge *each = &bridged->edges.items[i];
        point from = place_of(bridged, each->from), to = place_of(bridged, each->to);
        if (each->is_removed || edge_between(lines, from, to) != NO_INDEX ||
            passes_through(lines, midpoint(from, to)))
            continue;
        const size_t *sides = enclosed.sides[i].faces;
        is_outer[i] = sides[0] != NO_INDEX && sides[1] == NO_INDEX;
        count += is_outer[i];
        if (!is_outer[i])
            remove_edge(bridged, i);
    }
    shape_list openings = {0};
    point_list points = {0};
    add_lines(&openings, bridged, is_outer);
    FOR_EACH(opening, &openings) {
        read_points(&points, *opening);
        note_gap("warning: the outline does not close here, so the floor ends at these openings",
                 points.items[0], points.items[points.count - 1]);
    }
    free(is_outer), free(openings.items), free(points.items);
    free_faces(&enclosed);
    release_shapes(mark);
    return count > 0;
}

void close_outer_openings(network *lines, faces *found, const settings *asked) {
    end_set ends = {0};
    add_loose_ends(&ends, lines);
    add_caps(&ends, lines, asked->wall);
    shape_list bridges = {0};
    if (asked->opening > 0)
        add_bridges(&bridges, lines, &ends, found, asked);
    if (bridges.count > 0) {
        network bridged = with_lines(lines, &bridges), unused = bridged;
        if (keep_outer_bridges(&bridged, lines)) {
            unused = *lines;
            *lines = bridged;
            free_faces(found);
            find_faces(found, lines);
        }
        free_network(&unused);
    }
    free(bridges.items);
    free_ends(&ends);
}

/* Looks ever further, so that a crowd of ends is searched only nearby. */
static wall_end *nearest_at_any_distance(end_set *ends, const wall_end *end, end_test *test) {
    wall_end *nearest = NULL;
    for (int reach = 1; !nearest && reach <= 1 << 14; reach *= 4)
        nearest = nearest_end(ends, end, reach, test);
    return nearest;
}

/* A line on the floor that nearly meets itself is a room with a doorway, or a faulty obstacle. */
static void note_if_nearly_closed(const network *lines, const wall_end *end) {
    double length;
    size_t other = follow_line(lines, end->node, INFINITY, &length);
    if (other > end->node && lines->nodes.items[other].degree == 1 &&
        distance(end->at, place_of(lines, other)) < length / 2)
        note_gap("warning: these outlines do not close, so they are thin walls and not holes",
                 end->at, place_of(lines, other));
}

void note_open_ends(network *lines, faces *found, const settings *asked) {
    enum { MOST_NOTED = 200 };
    static const char heading[] = "warning: these walls do not close, so what they surround is not "
                                  "floor (--opening closes wider gaps)";
    end_set ends = {0};
    add_loose_ends(&ends, lines);
    add_caps(&ends, lines, asked->wall);
    FOR_EACH(end, &ends.list) {
        end->is_done = !is_open_end(lines, found, end);
        if (end->is_done && !end->is_cap)
            note_if_nearly_closed(lines, end);
    }
    size_t noted = 0;
    FOR_EACH(end, &ends.list) {
        if (end->is_done || noted++ >= MOST_NOTED)
            continue;
        wall_end *other = nearest_at_any_distance(&ends, end, is_facing);
        if (!other && !end->is_cap)
            other = nearest_at_any_distance(&ends, end, is_any_end);
        target to = other ? target_at(end, other) : look_ahead(lines, end, 100, asked->gap);
        double length;
        if (other && !end->is_cap && follow_line(lines, end->node, 0, &length) == other->node)
            note_item("warning: left out stray lines", "from %s to %s", place_words(end->at).text,
                      place_words(other->at).text);
        else if (isfinite(to.length))
            note_gap(heading, end->at, to.at);
        else
            note_item(heading, "a wall ends at %s", place_words(end->at).text);
        end->is_done = true;
        if (other)
            other->is_done = true;
    }
    free_ends(&ends);
}
