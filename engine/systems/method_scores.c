/* Scores a task's methods for the planner: by their formulas, or by the distance or the crowding of
 * their areas. For those two, a task with many methods has an index, which spares each agent from
 * scoring them all. */
#include "crowd/formulas.h"
#include "places/choice.h"
#include "places/holders.h"
#include "places/loads.h"
#include "systems/area_objects.h"
#include "systems/system.h"

/* Where many methods have nobody at their areas, a few draws find one without sorting them all. */
enum { LEAF_METHODS = 8, DRAWS_FOR_EMPTY = 16 };

/* One worker's list of a task's methods, from the least crowded up. It is sorted when first needed,
 * so no worker waits for another. Each item's `index` is the end of its run of equal scores. */
typedef struct crowding_order {
    keyed *room;
    const keyed *sorted;
    uint32_t count;
    uint64_t tick_plus_one, phase, round; /* The list holds until one of these changes. */
} crowding_order;

typedef struct method_index {
    /* By distance: first the methods that are nowhere, and then the others as a k-d tree. */
    keyed *methods;
    uint32_t unplaced_count;
    box *bounds; /* Of each node. Node 1 is the whole tree, and 2n and 2n + 1 halve node n. */
    bool is_out_of_date;    /* A host has changed the areas of some method. */
    bool has_targets;       /* Some method may be scored by an agent's own target. */
    crowding_order *orders; /* By crowding: one for each worker. */
} method_index;

/* What the action would be aimed at once the agent's present one has ended, or 0. */
static referent next_aim(const throng_world *world, uint32_t row, uint32_t action) {
    const domain *domain = world->domain;
    referent aim = aim_of(&world->places, row, action);
    uint32_t ending = aim != 0 ? crowd_method_order(&world->crowd, 0, row, 0).ending : THRONG_NONE;
    if (ending == THRONG_NONE)
        return aim;
    const test *is_set = target_test(domain, domain->actions[action].target);
    const change *change = change_under(domain, &domain->actions[ending], is_set);
    return change && !test_passes(is_set, change->value) ? 0 : aim;
}

/* An agent or an object counts as nowhere. */
static double score_aim(const places *places, uint32_t row, referent aim, throng_area_rule by) {
    uint32_t area = area_of_referent(places, aim);
    return area == places->venue->anywhere ? 0
           : turns_out(places, area)       ? INFINITY
           : by == THRONG_NEAREST          ? places_distance(places, row, area)
                                           : places_load(places, area, by);
}

static double score_method(void *context, uint32_t row, throng_method_rule rule, uint32_t method) {
    const throng_world *world = context;
    if (rule == THRONG_BY_SCORE) {
        float score = score_of_method(&world->crowd, row, method);
        return isnan(score) ? INFINITY : -score;
    }
    if (!has_areas(world))
        return 0;
    uint32_t action = world->method_actions[method];
    throng_area_rule by = rule == THRONG_BY_DISTANCE ? THRONG_NEAREST : THRONG_LEAST_CROWDED;
    if (action == THRONG_NONE)
        return 0;
    referent aim = next_aim(world, row, action);
    return aim != 0 ? score_aim(&world->places, row, aim, by)
                    : places_best_score(&world->places, row, action, by);
}

/* Scores are never negative, so their bits sort as they do. */
static uint64_t key_of_score(double score) {
    uint64_t key;
    memcpy(&key, &score, sizeof key);
    return key;
}

static void sort_by_crowding(crowding_order *order, const method_search *search) {
    order->count = 0;
    FOR_RANGE(method, search->task->methods)
        if (!is_ruled_out_for_all(search, method))
            order->room[order->count++] =
                (keyed){.key = key_of_score(score_in_search(search, method)), .row = method};
    keyed *sorted = order->room + (sort_keyed(order->room, order->count) - order->room);
    for (uint32_t i = order->count; i-- > 0;) {
        bool ties = i + 1 < order->count && sorted[i].key == sorted[i + 1].key;
        sorted[i].index = ties ? sorted[i + 1].index : i + 1;
    }
    order->sorted = sorted;
}

static void offer_least_crowded(const throng_world *world, crowding_order *order,
                                method_search *search) {
    bool is_sorted = order->tick_plus_one == world->crowd.tick + 1 &&
                     order->phase == world->phase && order->round == world->places.round;
    bool may_be_empty = !is_sorted || (order->count > 0 && order->sorted[0].key == 0);
    if (may_be_empty && offer_draws(search, NULL, search->task->methods.count, 0, DRAWS_FOR_EMPTY))
        return;
    search->draw_count = DRAWS_FOR_EMPTY; /* Skipping draws that must fail moves no later one. */
    if (!is_sorted) {
        sort_by_crowding(order, search);
        order->tick_plus_one = world->crowd.tick + 1;
        order->phase = world->phase;
        order->round = world->places.round;
    }
    for (uint32_t first = 0; first < order->count; first = order->sorted[first].index) {
        const keyed *ties = &order->sorted[first];
        if (offer_ties(search, ties, ties->index - first, score_in_search(search, ties->row)))
            return;
    }
}

static void offer_near(const method_index *index, method_search *search, vec at, uint32_t node,
                       range listed) {
    if (listed.count <= LEAF_METHODS) {
        FOR_SLICE(method, index->methods, listed)
            offer_scored(search, method->row, score_in_search(search, method->row));
        return;
    }
    const box *halves = &index->bounds[(size_t)2 * node];
    float least[] = {distance_between(at, box_nearest(halves[0], at)),
                     distance_between(at, box_nearest(halves[1], at))};
    bool side = least[1] < least[0];
    for (int turn = 0; turn < 2; turn++, side = !side)
        if (least[side] <= search->best.score)
            offer_near(index, search, at, 2 * node + side, half_of(listed, side));
}

/* Nowhere is no distance from anywhere, so whatever is nowhere ties for first place. */
static void offer_nearest(const throng_world *world, const method_index *index,
                          method_search *search) {
    vec at = visitor_at(&world->places, search->order->agent)->at;
    uint32_t count = search->task->methods.count;
    uint32_t tied = is_somewhere(at) ? index->unplaced_count : count;
    if (offer_ties(search, index->methods, tied, 0))
        return;
    begin_scored_offers(search);
    FOR_ARRAY(method, index->methods, tied) {
        double score = score_in_search(search, method->row);
        if (score != 0) /* None of its areas is open. */
            offer_scored(search, method->row, score);
    }
    offer_near(index, search, at, 1, (range){tied, count - tied});
}

/* Over a floor, bounds say nothing of the distance. Where it is divided, what is crowded depends on
 * what each agent can reach, and likewise on what its kind knows. */
static bool offer_methods(void *context, method_search *search) {
    const throng_world *world = context;
    if (search->task->choose == THRONG_BY_SCORE)
        return false;
    if (!has_areas(world))
        return offer_draws(search, NULL, search->task->methods.count, 0, MOST_DRAWS);
    const distance_source *floor = &world->places.distances;
    const method_index *index =
        &world->method_indexes[search->asked.task - world->domain->generated_count];
    if (floor->is_divided || world->places.venue->known || index->has_targets ||
        (index->methods && (floor->distance || index->is_out_of_date)))
        return false;
    if (index->methods)
        offer_nearest(world, index, search);
    else
        offer_least_crowded(world, &index->orders[search->order->worker], search);
    return true;
}

/* The box is not finite if the method is nowhere. */
static box bounds_of_method(const throng_world *world, uint32_t method) {
    const venue *venue = world->places.venue;
    uint32_t action = world->method_actions[method];
    box bounds = EMPTY_BOX;
    if (action != THRONG_NONE)
        FOR_SLICE(area, venue->area_lists, venue->areas_of[action])
            bounds = box_with_centre(bounds, &venue->areas[*area]);
    return bounds;
}

/* Each item's `index` is that of its box. `room` has twice as many items as the tree. */
static void build_tree(method_index *index, const box *boxes, keyed *room, uint32_t node,
                       range listed) {
    box bounds = EMPTY_BOX;
    FOR_SLICE(method, index->methods, listed)
        bounds = box_union(bounds, boxes[method->index]);
    index->bounds[node] = bounds;
    if (listed.count <= LEAF_METHODS)
        return;
    vec size = box_size(bounds);
    for (uint32_t i = 0; i < listed.count; i++) {
        room[i] = index->methods[listed.first + i];
        vec low = boxes[room[i].index].low;
        room[i].key = key_of_score(size.y > size.x ? low.y - bounds.low.y : low.x - bounds.low.x);
    }
    memcpy(index->methods + listed.first, sort_keyed(room, listed.count),
           listed.count * sizeof *room);
    build_tree(index, boxes, room, 2 * node, half_of(listed, 0));
    build_tree(index, boxes, room, 2 * node + 1, half_of(listed, 1));
}

static bool index_by_distance(throng_world *world, range methods, method_index *index,
                              arena *scratch) {
    box *boxes = ARENA_NEW(scratch, box, methods.count);
    keyed *room = ARENA_NEW(scratch, keyed, (size_t)2 * methods.count);
    index->methods = ARENA_NEW(&world->arena, keyed, methods.count);
    index->bounds = ARENA_NEW(&world->arena, box, (size_t)4 * methods.count / LEAF_METHODS + 2);
    if (!boxes || !room || !index->methods || !index->bounds)
        return false;
    uint32_t first_placed = methods.count;
    for (uint32_t i = 0; i < methods.count; i++) {
        boxes[i] = bounds_of_method(world, methods.first + i);
        uint32_t at = isfinite(boxes[i].low.x) ? --first_placed : index->unplaced_count++;
        index->methods[at] = (keyed){.row = methods.first + i, .index = i};
    }
    build_tree(index, boxes, room, 1, (range){first_placed, methods.count - first_placed});
    return true;
}

static bool index_by_crowding(throng_world *world, range methods, method_index *index) {
    uint32_t workers = world->crowd.team.size;
    index->orders = ARENA_NEW(&world->arena, crowding_order, workers);
    for (uint32_t i = 0; index->orders && i < workers; i++)
        if (!(index->orders[i].room = ARENA_NEW(&world->arena, keyed, (size_t)2 * methods.count)))
            return false;
    return index->orders;
}

static bool scores_targets(const throng_world *world, const goal *task) {
    if (task->choose != THRONG_BY_DISTANCE && task->choose != THRONG_BY_CROWDING)
        return false;
    FOR_SLICE(action, world->method_actions, task->methods)
        if (*action != THRONG_NONE && world->domain->actions[*action].target != THRONG_NONE)
            return true;
    return false;
}

static bool init_method_scores(throng_world *world) {
    const domain *domain = world->domain;
    const routines *formulas = world->scenario->mind.routines;
    if (domain->draws && (has_areas(world) || (formulas && formulas->scores)))
        world->crowd.method_scorer = (method_scorer){score_method, offer_methods, world};
    if (!has_areas(world) || !domain->draws)
        return true;
    uint32_t count = domain->task_count - domain->generated_count;
    world->method_indexes = ARENA_NEW(&world->arena, method_index, count);
    world->method_actions =
        ARENA_NEW(&world->arena, uint32_t, domain->methods.count + domain->task_count);
    if (!world->method_indexes || !world->method_actions)
        return false;
    find_method_actions(world);
    bool indexed = true;
    arena scratch = {.memory = &world->memory};
    for (uint32_t i = 0; indexed && i < count; i++) {
        const goal *task = &domain->goals[domain->generated_count + i];
        world->method_indexes[i].has_targets = scores_targets(world, task);
        if (task->methods.count > FEW_METHODS && task->choose == THRONG_BY_DISTANCE)
            indexed = index_by_distance(world, task->methods, &world->method_indexes[i], &scratch);
        else if (task->methods.count > FEW_METHODS && task->choose == THRONG_BY_CROWDING)
            indexed = index_by_crowding(world, task->methods, &world->method_indexes[i]);
    }
    arena_release(&scratch);
    return indexed;
}

void refresh_method_scores(throng_world *world) {
    const domain *domain = world->domain;
    if (!world->method_actions)
        return;
    find_method_actions(world);
    for (uint32_t task = domain->generated_count; task < domain->task_count; task++) {
        method_index *index = &world->method_indexes[task - domain->generated_count];
        index->is_out_of_date = false;
        index->has_targets = scores_targets(world, &domain->goals[task]);
        if (!index->methods)
            continue;
        FOR_RANGE(method, domain->goals[task].methods) {
            uint32_t action = world->method_actions[method];
            index->is_out_of_date |=
                action != THRONG_NONE && world->places.open_areas[action].has_changed;
        }
    }
}

const system_def method_scores_system = {.init = init_method_scores};
