/* Which seat each walker makes for, and by which way. */
#include "walk/seats/seat_pass.h"

#define TAKEN_REACH 0.38F /* Nobody fits on a seat that is this near to one who sits. */
#define NODE_REACH 1.0F

/* What it costs to pass a node, each walker at it, and one who sits on it. */
enum { NODE_COST = 1, WALKER_COST = 3, SITTER_COST = 400 };
enum { FURTHEST_AIM = 5 }; /* In nodes. */

/* The nearest node in sight, or THRONG_NONE. With `is_free`, nobody may sit on it. */
static uint32_t node_near(const seat_pass *pass, vec at, float reach, bool is_free) {
    uint32_t best = THRONG_NONE;
    edge_run near = edge_grid_at(&pass->plan->grid, at);
    FOR_EDGES(node, near) {
        float distance = vec_distance(at, node->a);
        if (distance < reach && (!is_free || pass->nodes[node->tag].sitter == THRONG_NONE) &&
            sees_past_corners(pass, at, node->a)) {
            best = node->tag;
            reach = distance;
        }
    }
    return best;
}

/* One who sits between two seats takes both. */
static void note_occupant(void *context, uint32_t slot, vec at) {
    const seat_pass *pass = context;
    uint32_t row = pass->walk->walkers.gait.rows[slot];
    const walker *walker = walker_at(pass, row);
    if (!is_seated(pass->walk, walker)) {
        uint32_t node = node_near(pass, at, SEAT_WIDTH, false);
        if (node != THRONG_NONE)
            pass->nodes[node].toll += WALKER_COST;
        return;
    }
    at = walker->intent == SETTLING ? slot_aim(&pass->walk->walkers, slot) : at;
    edge_run near = edge_grid_at(&pass->plan->grid, at);
    FOR_EDGES(node, near)
        if (pass->plan->nodes.items[node->tag].depth > 0 &&
            vec_distance(at, node->a) < TAKEN_REACH) {
            pass->nodes[node->tag].toll += SITTER_COST;
            pass->nodes[node->tag].sitter = MIN(pass->nodes[node->tag].sitter, row);
        }
}

static bool is_free_seat(const seat_pass *pass, uint32_t node) {
    return node < pass->plan->seat_count && pass->nodes[node].sitter == THRONG_NONE;
}

/* The next free seat further into the row, or THRONG_NONE. */
static uint32_t deeper_seat(const seat_pass *pass, uint32_t node) {
    const seat_node *nodes = pass->plan->nodes.items;
    FOR_LINKS(other, pass->plan, node)
        if (nodes[*other].depth > nodes[node].depth && is_free_seat(pass, *other))
            return *other;
    return THRONG_NONE;
}

static bool is_next_to_take(const seat_pass *pass, uint32_t node) {
    return is_free_seat(pass, node) && deeper_seat(pass, node) == THRONG_NONE;
}

/* Finds the cheapest way from each node to a seat that is the next of its row to be taken. */
void find_ways_to_seats(const seat_pass *pass) {
    FOR_ARRAY(node, pass->nodes, pass->plan->nodes.count)
        *node = (node_state){THRONG_NONE, NODE_COST, UINT32_MAX, THRONG_NONE, 0, false, false};
    walkers_visit(&pass->walk->walkers, pass->plan->bounds, note_occupant, (void *)pass);
    node_state *nodes = pass->nodes;
    size_t count = pass->plan->nodes.count, first = 0, end = 0;
    for (uint32_t seat = 0; seat < pass->plan->seat_count; seat++)
        if (is_next_to_take(pass, seat)) {
            nodes[seat].cost = 0;
            nodes[seat].is_queued = true;
            nodes[end++].queued = seat;
        }
    while (first < end) {
        uint32_t node = nodes[first++ % count].queued, cost = nodes[node].cost + nodes[node].toll;
        nodes[node].is_queued = false;
        FOR_LINKS(other, pass->plan, node) {
            if (cost >= nodes[*other].cost)
                continue;
            nodes[*other].cost = cost;
            nodes[*other].next = node;
            if (!nodes[*other].is_queued)
                nodes[end++ % count].queued = *other;
            nodes[*other].is_queued = true;
        }
    }
}

/* One who is in a row goes on into it, whatever the crowd. */
static uint32_t node_after(const seat_pass *pass, uint32_t node) {
    return is_free_seat(pass, node) ? deeper_seat(pass, node) : pass->nodes[node].next;
}

/* Where the way to a free seat leads over people who sit, they all move up by one. */
static void ask_to_move_up(const seat_pass *pass, uint32_t node) {
    node_state *nodes = pass->nodes;
    uint32_t first = THRONG_NONE;
    for (; nodes[node].next != THRONG_NONE; node = nodes[node].next) {
        uint32_t row = nodes[node].sitter;
        if (nodes[node].is_seen || (row != THRONG_NONE && walker_at(pass, row)->intent != STANDING))
            return;
        nodes[node].is_seen = true;
        bool can_move = row != THRONG_NONE && walker_at(pass, row)->site == pass->site;
        if (!can_move && node >= pass->plan->seat_count)
            first = THRONG_NONE;
        else if (can_move && first == THRONG_NONE)
            first = node;
    }
    if (first == THRONG_NONE || !is_free_seat(pass, node))
        return;
    for (uint32_t from = first; from != node; from = nodes[from].next)
        if (nodes[from].sitter != THRONG_NONE)
            sit_at(pass, nodes[from].sitter, pass->plan->nodes.items[nodes[from].next].at);
    nodes[node].sitter = nodes[first].sitter;
}

/* The furthest node of the way on that can be walked straight to, or THRONG_NONE. */
static uint32_t look_along_way(const seat_pass *pass, vec at, uint32_t node) {
    uint32_t aim = THRONG_NONE;
    if (node == THRONG_NONE || pass->nodes[node].cost == UINT32_MAX)
        return aim;
    for (int i = 0; i < FURTHEST_AIM && node != THRONG_NONE; i++, node = node_after(pass, node)) {
        if (i > 0 && !terrain_is_clear(&pass->walk->terrain, at, pass->plan->nodes.items[node].at))
            break;
        aim = node;
        if (pass->nodes[node].sitter != THRONG_NONE)
            break;
    }
    return aim;
}

/* A row can be seen into only from in line with it, and those who press round its end would keep
 * one another from getting there. So one who is near turns in, and one who is held up shuffles in.
 */
static void head_for_node(const seat_pass *pass, uint32_t row, uint32_t aim) {
    const seat_node *nodes = pass->plan->nodes.items;
    uint32_t after = node_after(pass, aim);
    bool is_by_row = nodes[aim].depth > 0 || (after != THRONG_NONE && nodes[after].depth > 0);
    bool is_near = vec_distance(walk_point(pass->walk, row), nodes[aim].at) < SIDLING_STEP;
    aim_among_seats(pass, row, nodes[is_near && after != THRONG_NONE ? after : aim].at);
    uint32_t blocker;
    if (is_by_row && walk_is_held_up(pass->walk, row) &&
        (after == THRONG_NONE ||
         !shuffle_towards(pass, row, nodes[after].at, SIDLING_STEP, &blocker)))
        shuffle_towards(pass, row, nodes[aim].at, SIDLING_STEP / 2, &blocker);
}

/* With no seat to be had, a walker stays where it is if that is in the site. */
void guide_to_seat(const seat_pass *pass, uint32_t row) {
    walker *walker = walker_at(pass, row);
    vec at = walk_point(pass->walk, row);
    bool is_in_row = node_near(pass, at, NODE_REACH, false) < pass->plan->seat_count;
    uint32_t node = node_near(pass, at, is_in_row ? SEAT_REACH : NODE_REACH, true);
    uint32_t aim = look_along_way(pass, at, node);
    vec to = aim == THRONG_NONE ? at : pass->plan->nodes.items[aim].at;
    if (is_next_to_take(pass, aim) && is_first_at_seat(pass, row, to)) {
        pass->nodes[aim].sitter = row;
        sit_at(pass, row, to);
    } else if (aim != THRONG_NONE) {
        head_for_node(pass, row, aim);
        ask_to_move_up(pass, node);
    } else if (walker->intent == ENTERING && site_holds(&pass->walk->sites.items[pass->site], at)) {
        sit_at(pass, row, at);
        walker->intent = STANDING;
        walker->queue_index = is_in_row ? AMONG_SEATS : 0;
    } else if (walker->queue_index == AMONG_SEATS) {
        walker->queue_index = 0;
        walkers_force_look(&pass->walk->walkers, pass->walk->walkers.slots[row]);
    }
}
