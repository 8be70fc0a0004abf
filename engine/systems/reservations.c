#include "places/assignment.h"
#include "places/changes.h"
#include "places/failed_areas.h"
#include "systems/system.h"
#include "systems/targets.h"

enum {
    HAS_TARGET = 1 << 0,
    ALWAYS_TAKES = 1 << 1,   /* Even an agent that has its target must be given its area here. */
    GIVES_BACK = 1 << 2,     /* Its end frees goods, ends a crew, or lets go of a target. */
    CLAIMS_FOR_CREW = 1 << 3 /* It has a crew, and lets go of its own target as it completes. */
};

enum { PREFETCH_DISTANCE = 8 };

/* A longer list is for a rare tick, such as the first, and takes less time to allocate than to use.
 */
enum { MOST_KEPT_ITEMS = 1 << 16 };

static uint8_t uses_of(const throng_world *world, uint32_t action) {
    return world->reservations.is_used ? world->reservations.uses[action + 1] : 0;
}

static bool needs_assignment(const throng_world *world, uint32_t row, uint32_t action) {
    const places *places = &world->places;
    uint8_t uses = uses_of(world, action);
    if (uses & ALWAYS_TAKES)
        return true;
    if (action != THRONG_NONE && avoids_area(places, row, THRONG_NONE))
        return uses & HAS_TARGET || places->open_areas[action].count > 0;
    if (!(uses & HAS_TARGET))
        return false;
    referent aim = aim_of(places, row, action);
    uint32_t area = area_of_referent(places, aim);
    return aim == 0 || bit_get(places->turning_out, area);
}

/* An action gives its target's fact, and the host may complete one whose target has gone. */
static bool has_false_fact(const throng_world *world, uint32_t row, uint32_t ended) {
    return uses_of(world, ended) & HAS_TARGET && aim_of(&world->places, row, ended) == 0 &&
           has_target_fact(world, row, world->domain->actions[ended].target);
}

static bool has_rare_business(const throng_world *world, size_t index) {
    const news *news = &world->crowd.news;
    uint32_t row = news_row(news, index);
    return (has_failed_areas(&world->places) && needs_assignment(world, row, news->begun[index])) ||
           (world->reservations.may_have_false_facts &&
            has_false_fact(world, row, news->ended[index])) ||
           (world->places.has_aims &&
            *visited_area_at(&world->places, row) == 2 * world->places.venue->anywhere);
}

/* Judges up to 64 items by their actions and the target of the one that begins. */
static uint64_t mark_plain_items(const throng_world *world, size_t first, size_t count) {
    const news *news = &world->crowd.news;
    const places *places = &world->places;
    const uint8_t *uses = world->reservations.uses;
    const referent *aims[64], none = referent_of(THRONG_OBJECT_TARGET, 0);
    uint16_t leaves = has_targets(world) ? THRONG_LEFT : 0;
    uint64_t marks = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t begun = news->begun[first + i];
        aims[i] = uses[begun + 1] & HAS_TARGET ? target_at(places, news_row(news, first + i),
                                                           places->domain->actions[begun].target)
                                               : &none;
        __builtin_prefetch(aims[i]);
        marks |=
            (uint64_t)(((uses[news->ended[first + i] + 1] & GIVES_BACK) |
                        (uses[begun + 1] & ALWAYS_TAKES) | (news->flags[first + i] & leaves)) != 0)
            << i;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t area = referent_kind(*aims[i]) == THRONG_AREA_TARGET ? referent_number(*aims[i])
                                                                      : places->venue->anywhere;
        marks |= (uint64_t)((*aims[i] == 0) | bit_get(places->turning_out, area)) << i;
    }
    return marks;
}

static void mark_items(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    throng_world *world = context;
    const news *news = &world->crowd.news;
    bool is_plain = !has_failed_areas(&world->places) && !world->places.has_aims;
    for (size_t word = begin; word < end; word++) {
        size_t first = word * 64, count = MIN(64, news->count - first);
        ASSERT(count > 0, "each word of marks has an item");
        uint64_t marks = world->reservations.is_used ? mark_plain_items(world, first, count) : 0;
        FOR_BITS(
            i, 0,
            is_plain && !world->reservations.may_have_false_facts ? 0 : ~marks & lowest_bits(count))
            marks |= (uint64_t)has_rare_business(world, first + i) << i;
        world->reservations.marks.items[word] = marks;
    }
}

static bool list_items(throng_world *world) {
    reservations *own = &world->reservations;
    memory *memory = &world->memory;
    size_t words = words_for(world->crowd.news.count), count = 0;
    if (!VECTOR_RESERVE(memory, &own->marks, words))
        return false;
    parallel_for(&world->crowd.team, words, world->crowd.news.count, mark_items, world);
    FOR_ARRAY(marks, own->marks.items, words)
        count += count_bits(*marks);
    size_t mates = MIN(count * (own->largest_crew - 1), world->crowd.columns.population);
    own->items.count = 0;
    if (!VECTOR_RESERVE(memory, &own->items, count) ||
        !VECTOR_RESERVE(memory, &own->disbanded, mates) ||
        !VECTOR_RESERVE(memory, &own->gone, world->places.has_aims ? count : 0))
        return false;
    /* Those who have waited go before those who have just come. */
    FOR_MARKED(index, own->marks.items, world->waiting_lists.woken_lists != 0 ? words : 0)
        if (is_woken_waiter(&world->waiting_lists, news_row(&world->crowd.news, index))) {
            VECTOR_PUSH_RESERVED(&own->items, (uint32_t)index);
            bit_clear(own->marks.items, index);
        }
    FOR_MARKED(index, own->marks.items, words)
        VECTOR_PUSH_RESERVED(&own->items, (uint32_t)index);
    return true;
}

static bool is_in_crew(const places *places, uint32_t row) {
    return places->venue->has_crews && *crew_mate_at(places, row) != 0;
}

static void drop_targets(throng_world *world, uint32_t row) {
    for (uint32_t target = 0; target < target_count(world->domain); target++)
        places_write_target(&world->places, row, target, 0);
}

/* Gives back what the agent's last action held. */
static void end_item(throng_world *world, size_t index) {
    places *places = &world->places;
    const news *news = &world->crowd.news;
    uint32_t row = news_row(news, index);
    const visitor *visitor = visitor_at(places, row);
    if (is_in_crew(places, row))
        FOR_CREW(member, places, row)
            if (member != row)
                VECTOR_PUSH_RESERVED(&world->reservations.disbanded, member);
    if (visitor->stage != NO_VISIT) {
        places_give_back(places, row);
        if (news->flags[index] & THRONG_COMPLETED && visitor->area != places->venue->anywhere)
            places_exchange_goods(places, visitor->area, &world->domain->actions[visitor->action]);
    }
    if (pursued_row(places, row) != THRONG_NONE)
        places_end_visit(places, row);
    for (uint32_t target = 0; target < target_count(world->domain); target++)
        if (news->flags[index] & THRONG_LEFT || !has_target_fact(world, row, target))
            places_write_target(places, row, target, 0);
}

static void take_area(throng_world *world, uint32_t row, uint32_t action, uint32_t area) {
    places *places = &world->places;
    uint32_t target = world->domain->actions[action].target;
    places_take(places, row, action, area);
    if (target != THRONG_NONE && area != places->venue->anywhere)
        set_target(world, row, target, referent_of(THRONG_AREA_TARGET, area));
}

static void assign(throng_world *world, uint32_t row, uint32_t action, uint32_t area) {
    places *places = &world->places;
    take_area(world, row, action, area);
    visitor_at(places, row)->area = area;
    visitor_at(places, row)->is_assigned = true;
    counts_to_change(places, places->workers, area)->travelling++;
}

bool bar_for_a_while(throng_world *world, uint32_t row, uint32_t action) {
    crowd *crowd = &world->crowd;
    if (!crowd_prepare_bars(crowd, 1) || !crowd_prepare_bar(crowd, action))
        return false;
    crowd_bar(crowd, (bar){crowd->tick + world->bar_ticks,
                           agent_id(row, crowd->columns.numbers[row]), action, 0});
    mark_row(&crowd->marks, row, MARK_CHANGED);
    return true;
}

/* Plans route round an action that has nothing left for anyone. One that has nothing for this agent
 * is barred for it alone. */
static bool refuse(throng_world *world, size_t index) {
    crowd *crowd = &world->crowd;
    uint32_t row = news_row(&crowd->news, index), action = crowd->news.begun[index];
    if (aim_of(&world->places, row, action) == 0 && world->places.open_areas[action].count == 0)
        crowd_close_now(crowd, action);
    else if (!bar_for_a_while(world, row, action))
        return false;
    crowd_decide_again(crowd, index);
    return true;
}

/* Leaves the item with MOVE_AGAIN if the agent must decide again. */
static bool begin_item(throng_world *world, size_t index) {
    crowd *crowd = &world->crowd;
    places *places = &world->places;
    const news *news = &crowd->news;
    uint32_t row = news_row(news, index);
    if (news->flags[index] & THRONG_LEFT) {
        drop_targets(world, row);
        if (places->has_aims)
            VECTOR_PUSH_RESERVED(&world->reservations.gone, row);
        return true;
    }
    if ((uses_of(world, news->ended[index]) & CLAIMS_FOR_CREW &&
         !let_go_of_broken_crew(world, index)) ||
        !planner_reserve_frames(&crowd->planner, 1))
        return false;
    if (has_false_fact(world, row, news->ended[index])) {
        set_target(world, row, world->domain->actions[news->ended[index]].target, 0);
        crowd_decide_again(crowd, index);
    }
    if (!needs_assignment(world, row, news->begun[index]))
        return true;
    places_end_visit(places, row);
    if (!places_reserve_crews(places, places->venue->has_crews) ||
        !join_waiting_crew(world, index) || !planner_reserve_frames(&crowd->planner, 1))
        return false;
    uint32_t action = news->begun[index];
    if (action == THRONG_NONE)
        return true;
    uint32_t area = places_pick(places, row, action, true);
    if (area == THRONG_NONE)
        return refuse(world, index);
    assign(world, row, action, area);
    return true;
}

static inline __attribute__((always_inline)) void prefetch_item(const throng_world *world,
                                                                size_t at) {
    const reservations *own = &world->reservations;
    uint32_t row = news_row(&world->crowd.news, own->items.items[MIN(at, own->items.count - 1)]);
    __builtin_prefetch(visitor_at(&world->places, row), 1);
    if (world->places.venue->has_crews)
        __builtin_prefetch(crew_mate_at(&world->places, row), 1);
}

static bool run_round(throng_world *world) {
    reservations *own = &world->reservations;
    for (; own->next < own->items.count; own->next++) {
        uint32_t index = own->items.items[own->next];
        prefetch_item(world, own->next + PREFETCH_DISTANCE);
        if (!begin_item(world, index))
            return false;
        if (world->crowd.news.flags[index] & MOVE_AGAIN)
            own->items.items[own->refused++] = index;
    }
    own->items.count = own->refused;
    own->next = own->refused = 0;
    return true;
}

/* Each round closes or bars one more action for every agent that it refuses, so the rounds end. */
bool reserve_for_moves(throng_world *world) {
    reservations *own = &world->reservations;
    if (!own->has_begun) {
        if (!crowd_finish_moves(&world->crowd) || !list_items(world))
            return false;
        for (size_t at = 0; at < own->items.count; at++) {
            prefetch_item(world, at + PREFETCH_DISTANCE);
            end_item(world, own->items.items[at]);
        }
        own->has_begun = world->places.has_assignments = true;
        world->places.round++;
    }
    while (own->items.count > 0)
        if ((own->next == 0 && !crowd_finish_moves(&world->crowd)) || !run_round(world))
            return false;
    if (own->items.capacity > MOST_KEPT_ITEMS) {
        memory_release(&world->memory, own->items.items);
        memset(&own->items, 0, sizeof own->items);
    }
    world->places.round++;
    own->has_begun = own->may_have_false_facts = false;
    return true;
}

static void list_some_targets(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const throng_world *world = context;
    const news *news = &world->crowd.news;
    for (size_t index = begin; index < end; index++) {
        uint32_t action = news->begun[index];
        referent aim =
            action == THRONG_NONE ? 0 : aim_of(&world->places, news_row(news, index), action);
        world->reservations.ids.items[index] = id_of_referent(world, aim);
        world->reservations.kinds.items[index] = (uint8_t)referent_kind(aim);
    }
}

bool list_targets(throng_world *world) {
    reservations *own = &world->reservations;
    size_t count = world->crowd.news.count;
    if (!world->places.has_aims)
        return true;
    if (!VECTOR_RESERVE(&world->memory, &own->ids, count + 1) ||
        !VECTOR_RESERVE(&world->memory, &own->kinds, count + 1))
        return false;
    parallel_for(&world->crowd.team, count, count, list_some_targets, world);
    return true;
}

/* A member whose action ended in the same tick may have started on another since. */
static bool has_lost_its_crew(const throng_world *world, uint32_t row) {
    const places *places = &world->places;
    return visitor_at(places, row)->stage != NO_VISIT && needs_crew(places, row) &&
           !is_in_crew(places, row) && visitor_at(places, row)->area != places->venue->anywhere;
}

/* Like a host's calls, these show in the next tick. */
bool take_in_losses(throng_world *world) {
    reservations *own = &world->reservations;
    size_t count = own->disbanded.count;
    FOR_EACH(row, own->gone)
        count += count_holders(world, referent_of(THRONG_AGENT_TARGET, *row));
    if (count > 0 && !crowd_prepare_orders(&world->crowd, count))
        return false;
    FOR_EACH(row, own->gone)
        lose_referent(world, referent_of(THRONG_AGENT_TARGET, *row));
    FOR_EACH(row, own->disbanded)
        if (has_lost_its_crew(world, *row))
            displace_agent(world, *row);
    own->disbanded.count = own->gone.count = 0;
    return true;
}

size_t count_dependants(const throng_world *world, uint32_t row) {
    return world->reservations.largest_crew - 1 +
           count_holders(world, referent_of(THRONG_AGENT_TARGET, row));
}

/* The rest of its crew is interrupted even if the host has completed it, as its goods are freed. */
void forget_agent(throng_world *world, uint32_t row) {
    places *places = &world->places;
    if (is_in_crew(places, row))
        FOR_CREW(member, places, row)
            if (member != row)
                crowd_displace(&world->crowd, member);
    if (visitor_at(places, row)->stage != NO_VISIT)
        places_give_back(places, row);
    lose_referent(world, referent_of(THRONG_AGENT_TARGET, row));
    drop_targets(world, row);
}

bool may_host_complete(const throng_world *world, uint32_t row) {
    const action *action = &world->domain->actions[frame_of_row(&world->crowd, row)->action];
    const visitor *visitor = visitor_at(&world->places, row);
    if (!is_rationed(action))
        return !awaits_host(&world->places, row);
    return visitor->stage != NO_VISIT && visitor->area != world->places.venue->anywhere;
}

void complete_with_crew(throng_world *world, uint32_t row) {
    const places *places = &world->places;
    if (!is_in_crew(places, row) || visitor_at(places, row)->stage != IN_SERVICE) {
        crowd_complete(&world->crowd, row);
        return;
    }
    FOR_CREW(member, places, row)
        if (frame_of_row(&world->crowd, member)->action != THRONG_NONE)
            crowd_complete(&world->crowd, member);
}

void follow_answer(throng_world *world, uint32_t row, uint32_t area) {
    places *places = &world->places;
    uint32_t action = visitor_at(places, row)->action;
    places->round++;
    if (area == THRONG_NONE)
        area = places_pick(places, row, action, false);
    if (area == THRONG_NONE || !places_can_take(places, row, action, area)) {
        displace_agent(world, row);
        return;
    }
    places_end_visit(places, row);
    take_area(world, row, action, area);
    counts_to_change(places, places->workers, area)->travelling++;
    places_head_for(places, row, action, area);
    places_time_travel(
        places, row, 0,
        draw(salt_for(places->seed, FOR_SPEED, places->tick), key_at(places->columns, row)));
    if (deadline_of(world, row) != NEVER)
        set_tick(places->columns, SLOT_DEADLINES, row, NEVER, places_now(places));
}

static bool may_let_go_of(const domain *domain, const action *action, uint32_t target) {
    const test *test = target_test(domain, target);
    FOR_SLICE(change, domain->changes.items, action->changes)
        if (change->word == test->word && change->mask & ~change->value & test->mask)
            return true;
    return false;
}

static uint8_t find_uses(const domain *domain, const action *action) {
    bool has_target = action->target != THRONG_NONE, gives_back = is_rationed(action);
    for (uint32_t target = 0; target < target_count(domain); target++)
        gives_back |= may_let_go_of(domain, action, target);
    bool claims = action->crew > 1 && has_target && action->effects.count == 0 &&
                  may_let_go_of(domain, action, action->target);
    return (has_target ? HAS_TARGET : 0) | (gives_back ? GIVES_BACK : 0) |
           (is_rationed(action) || (action->asks_host && !has_target) ? ALWAYS_TAKES : 0) |
           (claims ? CLAIMS_FOR_CREW : 0);
}

static bool init_reservations(throng_world *world) {
    const domain *domain = world->domain;
    reservations *own = &world->reservations;
    own->is_used = world->scenario->venue.has_reservations;
    uint32_t with_crews = world->scenario->venue.has_crews ? domain->action_count : 0;
    if (!(own->uses =
              ARENA_NEW(&world->arena, uint8_t, own->is_used ? domain->action_count + 1 : 0)) ||
        !(own->crew_actions.items = ARENA_NEW(&world->arena, uint32_t, with_crews)) ||
        !(own->imagined_bars =
              ARENA_NEW(&world->arena, uint64_t, 2 * words_for(domain->action_count))))
        return false;
    own->largest_crew = 1;
    own->may_have_false_facts = true;
    for (uint32_t index = 0; own->is_used && index < domain->action_count; index++) {
        const action *action = &domain->actions[index];
        own->uses[index + 1] = find_uses(domain, action);
        own->largest_crew = MAX(own->largest_crew, action->crew);
        if (action->crew > 1)
            own->crew_actions.items[own->crew_actions.count++] = index;
    }
    return true;
}

static void release_reservations(throng_world *world) {
    reservations *own = &world->reservations;
    RELEASE_ALL(world->arena.memory, own->marks.items, own->items.items, own->disbanded.items,
                own->gone.items, own->ids.items, own->kinds.items);
}

const system_def reservations_system = {.init = init_reservations, .release = release_reservations};
