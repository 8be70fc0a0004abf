#include "crowd/crowd.h"

#include "crowd/durations.h"
#include "domain/lookup.h"

#include <string.h>

static action_info action_info_of(const crowd *crowd, const action *action) {
    action_info info = {.keep = UINT64_MAX, .has_more_effects = action->changes.count > 0};
    const change *first = action->changes.count == 1 && action->effects.count == 0
                              ? &crowd->domain->changes.items[action->changes.first]
                              : NULL;
    if (first && first->add == 0)
        info = (struct action_info){.keep = ~first->mask, .set = first->value, .word = first->word};
    info.has_odd_timing = !timing_of(action->takes, crowd->tick_seconds, &info.timing) ||
                          (action->extra_count > 0 && action->takes.distribution != THRONG_HOST);
    info.has_odd_timing |= action->takes_formula;
    info.changes_attributes = action->changes_attributes;
    return info;
}

static bool init_action_infos(crowd *crowd) {
    const domain *domain = crowd->domain;
    if (!(crowd->action_infos =
              memory_allocate(crowd->memory, domain->action_count + 1, sizeof(action_info))))
        return false;
    crowd->action_infos[0] = (action_info){.keep = UINT64_MAX, .timing.least = NEVER};
    for (uint32_t action = 0; action < domain->action_count; action++) {
        action_info info = crowd->action_infos[action + 1] =
            action_info_of(crowd, &domain->actions[action]);
        crowd->has_more_effects |= info.has_more_effects;
        crowd->has_odd_actions |= info.has_odd_timing;
    }
    crowd->has_effects = domain->changes.count > 0;
    return true;
}

static bool init_counts(crowd *crowd) {
    crowd->counts = memory_zeroed(crowd->memory, crowd->team.size, sizeof *crowd->counts);
    size_t counters = ((size_t)crowd->domain->action_count + 1) * BEGUN_BANKS;
    for (uint32_t worker = 0; crowd->counts && worker < crowd->team.size; worker++) {
        worker_counts *own = &crowd->counts[worker];
        own->times_begun = memory_zeroed(
            crowd->memory, counters + (size_t)2 * crowd->columns.word_count, sizeof(uint64_t));
        if (!own->times_begun)
            return false;
        own->state = own->times_begun + counters;
    }
    crowd->recalls = memory_zeroed(crowd->memory, crowd->team.size, sizeof *crowd->recalls);
    return crowd->counts && crowd->recalls;
}

bool crowd_init(crowd *crowd, const domain *domain, memory *memory, const throng_world_def *def,
                const kernels *kernels, double tick_seconds) {
    *crowd = (struct crowd){.domain = domain,
                            .memory = memory,
                            .kernels = kernels,
                            .team = team_from(def->threads, &def->jobs),
                            .seed = def->seed,
                            .tick_seconds = tick_seconds,
                            .columns.memory = memory,
                            .planner.memory = memory,
                            .suspensions = {memory, .frames.domain = domain},
                            .decisions.budget = (int64_t)def->work_budget};
    crowd->globals =
        memory_zeroed(memory, 2 * (domain->state_words + words_for(domain->action_count)),
                      sizeof *crowd->globals);
    if (!crowd->globals)
        return false;
    crowd->flipped = crowd->globals + domain->state_words;
    crowd->closed = crowd->flipped + domain->state_words;
    crowd->always_closed = crowd->closed + words_for(domain->action_count);
    starting_state(domain, crowd->globals);
    return columns_init(&crowd->columns, memory, &crowd->team, kernels, domain) &&
           planner_init(&crowd->planner, domain, memory, def, crowd->team.size) &&
           init_action_infos(crowd) && init_counts(crowd);
}

void crowd_release(crowd *crowd) {
    memory *memory = crowd->memory;
    for (uint32_t worker = 0; crowd->counts && worker < crowd->team.size; worker++)
        memory_release(memory, crowd->counts[worker].times_begun);
    RELEASE_ALL(memory, crowd->globals, crowd->action_infos, crowd->counts, crowd->recalls,
                crowd->wakes.items, crowd->bars.items, crowd->bar_words.items);
    decisions_release(&crowd->decisions, memory);
    news_release(&crowd->news, memory);
    suspensions_release(&crowd->suspensions);
    goal_queues_release(&crowd->goal_queues, memory);
    planner_release(&crowd->planner);
    columns_release(&crowd->columns);
}

typedef struct touching {
    crowd *crowd;
    size_t rows;
} touching;

static void touch_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const touching *touching = context;
    size_t first = begin * CHUNK_ROWS, last = MIN(end * CHUNK_ROWS, touching->rows);
    crowd *crowd = touching->crowd;
    columns_touch(&crowd->columns, first, last);
    news_touch(&crowd->news, first, last);
    memory_touch(crowd->bars.items, MAX(first, crowd->bars.count), MIN(last, crowd->bars.capacity),
                 sizeof *crowd->bars.items);
}

static bool allocate_rows(crowd *crowd, size_t agents) {
    return columns_reserve(&crowd->columns, agents) &&
           news_reserve(&crowd->news, crowd->memory, crowd->columns.capacity, crowd->columns.keys);
}

bool crowd_reserve(crowd *crowd, size_t agents) {
    if (!allocate_rows(crowd, agents))
        return false;
    touching touching = {crowd, agents};
    parallel_for_owners(&crowd->team, chunks_for(agents), agents, touch_chunks, &touching);
    crowd->columns.first_cleared = crowd->columns.used;
    crowd->columns.end_cleared = agents;
    return true;
}

bool crowd_reserve_for_host(crowd *crowd, size_t agents) {
    return allocate_rows(crowd, agents) && news_reserve_keys(&crowd->news, crowd->memory) &&
           columns_reserve_spares(&crowd->columns, crowd->domain, agents) &&
           VECTOR_RESERVE(crowd->memory, &crowd->bar_words,
                          words_for(crowd->domain->action_count)) &&
           VECTOR_RESERVE(crowd->memory, &crowd->bars, agents) && crowd_reserve(crowd, agents);
}

bool crowd_tidy(crowd *crowd) {
    columns *columns = &crowd->columns;
    if (!crowd->has_rechecks) /* A pending recheck must not outlive its row. */
        columns_trim(columns, crowd_now(crowd));
    return planner_tidy(&crowd->planner, columns->cursors, columns->kept, columns->used);
}

void crowd_end_tick(crowd *crowd) {
    if (crowd->has_completions)
        memset(crowd->columns.completed, 0, crowd->columns.capacity / 8);
    columns_update_calendars(&crowd->columns, crowd_now(crowd));
    crowd->closed_changed = crowd->has_unwritten_serials = crowd->has_completions = false;
    crowd->has_reopened = crowd->wakes_the_stuck = false;
    crowd->tick++;
}

uint64_t crowd_next_busy_tick(crowd *crowd) {
    const decision_queue *decisions = &crowd->decisions;
    /* Each tick adds to the budget for costly decisions, until that is full. */
    if (crowd->has_rechecks || crowd->closed_changed || decisions->queue.count > 0 ||
        decisions->balance < 0)
        return crowd->tick;
    uint64_t next = columns_next_tick(&crowd->columns, crowd->tick);
    return crowd->first_bar < crowd->bars.count
               ? MIN(next, MAX(crowd->bars.items[crowd->first_bar].until, crowd->tick))
               : next;
}

void crowd_skip_to(crowd *crowd, uint64_t tick) {
    crowd->decisions.balance = crowd->decisions.budget;
    crowd->news.count = 0;
    crowd->tick = tick;
}

void crowd_leave_untimed(crowd *crowd, uint32_t action) {
    crowd->action_infos[action + 1].timing.least = NEVER;
    crowd->action_infos[action + 1].has_odd_timing = false;
}

worker_counts crowd_total(const crowd *crowd) {
    worker_counts total = {0};
    FOR_ARRAY(own, crowd->counts, crowd->team.size) {
        total.digest += own->digest;
        total.moves += own->moves;
        total.finished += own->finished;
        total.left += own->left;
        total.again += own->again;
        total.asking += own->asking;
        total.silent += own->silent;
    }
    return total;
}

uint64_t crowd_times_begun(const crowd *crowd, uint32_t action) {
    uint64_t times = 0;
    for (uint32_t worker = 0; worker < crowd->team.size; worker++)
        for (size_t bank = 0; bank < BEGUN_BANKS; bank++)
            times += crowd->counts[worker].times_begun[((size_t)action + 1) * BEGUN_BANKS + bank];
    return times;
}

uint64_t crowd_steps(const crowd *crowd) {
    uint64_t steps = crowd->earlier_steps;
    for (uint32_t action = 0; action < crowd->domain->action_count; action++)
        steps += crowd_times_begun(crowd, action);
    return steps;
}

void crowd_validate(const crowd *crowd) {
    const columns *columns = &crowd->columns;
    size_t living = 0, thinking = 0;
    ASSERT(columns->used % 64 == 0 && columns->used <= columns->capacity, "rows come in words");
    for (uint32_t row = 0; row < columns->used; row++) {
        ASSERT(columns->cursors[row] < table_count(&crowd->planner.frames.table), "a real frame");
        frame_mode mode = frame_mode_of(frame_of_row(crowd, row));
        bool is_vacant = bit_get(columns->vacant, row);
        ASSERT(is_vacant == (columns->cursors[row] == 0 || mode == FRAME_LEFT),
               "a row is vacant once its agent has gone");
        ASSERT(!is_vacant || columns->due[row] == NEVER, "nobody is due in a vacant row");
        ASSERT(!is_vacant || bit_get(columns->open_chunks, row / CHUNK_ROWS),
               "spawning finds every gap");
        ASSERT(mode != FRAME_GOAL && mode != FRAME_ASKING, "no agent rests at these frames");
        living += !is_vacant;
        thinking += mode == FRAME_THINKING;
    }
    columns_validate_calendars(columns, crowd_now(crowd));
    ASSERT(living == columns->population, "the population counts the rows in use");
    ASSERT(thinking <= crowd->decisions.queue.count, "every thinking agent waits for a turn");
}
