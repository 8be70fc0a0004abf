#include "places/assignment.h"
#include "systems/system.h"

static bool is_stuck(const crowd *crowd, uint32_t row) {
    return row < crowd->columns.used && frame_mode_of(frame_of_row(crowd, row)) == FRAME_STUCK;
}

static stuck_spell *spell_of(const throng_world *world, uint32_t row) {
    return &world->waiting_lists.spells.items[row];
}

static bool still_waits(const throng_world *world, waiter waiter) {
    return is_stuck(&world->crowd, waiter.row) &&
           spell_of(world, waiter.row)->since == waiter.since;
}

static uint64_t closed_lists(const throng_world *world) {
    const waiting_lists *own = &world->waiting_lists;
    uint64_t closed = 0;
    for (size_t i = 0; world->crowd.has_closed && i < own->all.count; i++)
        closed |= (uint64_t)bit_get(world->crowd.closed, own->all.items[i].action) << i;
    return closed;
}

bool will_be_woken(const throng_world *world, uint32_t row) {
    return row < world->waiting_lists.spells.count &&
           spell_of(world, row)->lists & ~closed_lists(world);
}

bool has_waiters_to_wake(const throng_world *world) {
    FOR_EACH(list, world->waiting_lists.all)
        for (size_t at = list->first;
             at < list->waiters.count && !bit_get(world->crowd.closed, list->action); at++)
            if (still_waits(world, list->waiters.items[at]))
                return true;
    return false;
}

/* Each miss wakes two more, so a long run of them is soon passed. */
static void wake_front(throng_world *world, waiting_list *list) {
    size_t count = list->waiters.count;
    uint64_t wanted = MIN(places_count_shares(&world->places, list->action, count), count) +
                      2 * (uint64_t)list->misses;
    for (list->end_of_woken = list->first; wanted > 0 && list->end_of_woken < count;) {
        waiter next = list->waiters.items[list->end_of_woken++];
        if (!still_waits(world, next))
            continue;
        spell_of(world, next.row)->is_woken = true;
        crowd_wake(&world->crowd, next.row);
        mark_row(&world->crowd.marks, next.row, MARK_WAITING); /* Its move may make no news. */
        wanted--;
    }
}

bool wake_waiters(throng_world *world) {
    waiting_lists *own = &world->waiting_lists;
    for (size_t i = 0; own->spells.count > 0 && i < own->all.count; i++) {
        waiting_list *list = &own->all.items[i];
        if (list->first < list->waiters.count && !bit_get(world->crowd.closed, list->action)) {
            wake_front(world, list);
            own->woken_lists |= bit_mask(i);
        }
        list->misses = 0;
    }
    return true;
}

static void drop_void_waiters(const throng_world *world, waiting_list *list) {
    size_t kept = 0, end_of_woken = 0;
    for (size_t at = list->first; at < list->waiters.count; at++)
        if (still_waits(world, list->waiters.items[at])) {
            list->waiters.items[kept++] = list->waiters.items[at];
            end_of_woken += at < list->end_of_woken;
        }
    list->first = 0;
    list->end_of_woken = end_of_woken;
    list->waiters.count = kept;
}

static bool add_waiter(throng_world *world, size_t index, uint32_t row) {
    waiting_list *list = &world->waiting_lists.all.items[index];
    if (list->waiters.count == list->waiters.capacity) {
        drop_void_waiters(world, list);
        if (!VECTOR_RESERVE(&world->memory, &list->waiters, 2 * list->waiters.count + 1))
            return false;
    }
    VECTOR_PUSH_RESERVED(&list->waiters, (waiter){row, spell_of(world, row)->since});
    spell_of(world, row)->lists |= bit_mask(index);
    return true;
}

static bool make_spells(throng_world *world, size_t rows) {
    waiting_lists *own = &world->waiting_lists;
    if (!VECTOR_RESERVE(&world->memory, &own->spells, rows))
        return false;
    while (own->spells.count < rows)
        VECTOR_PUSH_RESERVED(&own->spells, (stuck_spell){.since = NEVER});
    return true;
}

/* One that was woken, and lost to another, is as it was. To do this twice changes nothing. */
static bool list_stuck_agent(throng_world *world, size_t index, uint64_t closed) {
    waiting_lists *own = &world->waiting_lists;
    crowd *crowd = &world->crowd;
    uint32_t row = news_row(&crowd->news, index), now = crowd_now(crowd);
    uint16_t *flags = &crowd->news.flags[index];
    if (is_woken_waiter(own, row) && *flags == THRONG_STICKS) {
        *flags = 0;
        crowd->counts[0].silent++;
    }
    if (*flags & THRONG_STICKS && row < own->spells.count && spell_of(world, row)->since != now)
        *spell_of(world, row) = (stuck_spell){.since = now};
    const goal *goal = &world->domain->goals[frame_goal(frame_of_row(crowd, row))];
    FOR_BITS(list, 0, closed) {
        if (!may_lead_to(goal, own->all.items[list].action))
            continue;
        if (!make_spells(world, (size_t)row + 1))
            return false;
        stuck_spell *spell = spell_of(world, row);
        spell->since = spell->since == NEVER ? now : spell->since;
        if (!(spell->lists & bit_mask(list)) && !add_waiter(world, list, row))
            return false;
    }
    return true;
}

/* Those who are still stuck keep their places if the action has closed again. */
static void take_off_woken(throng_world *world, size_t index, bool is_closed) {
    waiting_list *list = &world->waiting_lists.all.items[index];
    size_t first_kept = list->end_of_woken;
    for (size_t at = list->end_of_woken; at-- > list->first;) {
        waiter woken = list->waiters.items[at];
        if (!still_waits(world, woken))
            continue;
        if (is_closed) {
            list->waiters.items[--first_kept] = woken;
            continue;
        }
        spell_of(world, woken.row)->lists &= ~bit_mask(index);
        list->misses++;
    }
    list->first = list->end_of_woken = first_kept;
}

bool list_waiters(throng_world *world) {
    waiting_lists *own = &world->waiting_lists;
    const news *news = &world->crowd.news;
    uint64_t closed = closed_lists(world);
    if (closed == 0 && own->spells.count == 0)
        return true;
    for (size_t index = 0; index < news->count; index++)
        if (news->begun[index] == THRONG_NONE && is_stuck(&world->crowd, news_row(news, index)) &&
            !list_stuck_agent(world, index, closed))
            return false;
    if (own->woken_lists == 0)
        return true;
    FOR_FOUND(row, due_calendar(&world->crowd.columns))
        if (row < own->spells.count)
            spell_of(world, (uint32_t)row)->is_woken = false;
    FOR_BITS(list, 0, own->woken_lists)
        take_off_woken(world, list, closed & bit_mask(list));
    own->woken_lists = 0;
    return true;
}

static bool init_waiting_lists(throng_world *world) {
    const domain *domain = world->domain;
    waiting_lists *own = &world->waiting_lists;
    if (!world->reservations.is_used)
        return true;
    uint64_t *listed = ARENA_NEW(&world->arena, uint64_t, words_for(domain->action_count));
    own->all.items =
        ARENA_NEW(&world->arena, waiting_list, MIN(domain->action_count, MOST_WAITING_LISTS));
    if (!listed || !own->all.items)
        return false;
    for (uint32_t action = 0; action < domain->action_count; action++)
        if (can_run_out(&domain->actions[action]) && own->all.count < MOST_WAITING_LISTS) {
            own->all.items[own->all.count++].action = action;
            bit_set(listed, action);
        }
    world->crowd.with_waiting_lists = listed;
    return true;
}

static void release_waiting_lists(throng_world *world) {
    FOR_EACH(list, world->waiting_lists.all)
        memory_release(world->arena.memory, list->waiters.items);
    memory_release(world->arena.memory, world->waiting_lists.spells.items);
}

static bool save_waiting_lists(const throng_world *world, arena *arena, saved_state *saved) {
    size_t most = 0;
    FOR_EACH(list, world->waiting_lists.all)
        most += list->waiters.count - list->first;
    if (most > 0 && !(saved->waiters.items = ARENA_NEW(arena, saved_waiter, most)))
        return false;
    FOR_EACH(list, world->waiting_lists.all)
        FOR_ARRAY(next, list->waiters.items + list->first, list->waiters.count - list->first)
            if (still_waits(world, *next))
                saved->waiters.items[saved->waiters.count++] =
                    (saved_waiter){next->row, list->action, list->misses};
    return true;
}

static bool waiting_lists_are_valid(const saved_state *saved) {
    FOR_EACH(waiter, saved->waiters)
        if (waiter->row >= saved->columns->used || waiter->action >= saved->crowd.actions.count)
            return false;
    return true;
}

/* Any time will do for a spell that began before this tick. An edit that changes which actions have
 * lists has changed the logic, and so wakes all who are stuck. */
static bool migrate_waiting_lists(throng_world *world, migration *from) {
    waiting_lists *own = &world->waiting_lists;
    uint32_t since = (crowd_now(&world->crowd) - 1) & CLOCK_MASK;
    FOR_EACH(old, from->saved->waiters)
        for (size_t i = 0; i < own->all.count; i++) {
            waiting_list *list = &own->all.items[i];
            if (list->action != from->crowd.translation.actions[old->action])
                continue;
            if (!make_spells(world, (size_t)old->row + 1) ||
                !VECTOR_PUSH(&world->memory, &list->waiters, (waiter){old->row, since}))
                return false;
            stuck_spell *spell = spell_of(world, old->row);
            *spell = (stuck_spell){spell->lists | bit_mask(i), since, false};
            list->misses = old->misses;
        }
    return true;
}

const system_def waiting_lists_system = {.parts = {PART(135, waiters)},
                                         .init = init_waiting_lists,
                                         .release = release_waiting_lists,
                                         .save = save_waiting_lists,
                                         .is_valid = waiting_lists_are_valid,
                                         .prepare = migrate_waiting_lists};
