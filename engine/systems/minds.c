/* The minds' phases of the tick. */
#include "systems/minds.h"

#include <string.h>

bool reserve_minds(throng_world *world) {
    return !world->minds.mind || (minds_reserve(&world->minds, world->crowd.columns.capacity) &&
                                  minds_agenda_reserve(world));
}

bool refresh_routines(throng_world *world) {
    if (world->crowd.minds) {
        const crowd_view view = view_of(&world->crowd);
        set_routine_uniforms(&world->minds, &view);
    }
    return true;
}

static cycle_worker *take_worker(const minds *minds, uint32_t worker, bool is_alone) {
    cycle_worker *own = &minds->cycle_workers[worker];
    own->worker = worker;
    own->is_alone = is_alone;
    return own;
}

static void cycle_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    throng_world *world = context;
    cycle_worker *own = take_worker(&world->minds, worker, false);
    for (size_t i = begin; i < end; i++)
        run_cycle_on_chunk(world, own, world->minds.agenda->cycling.items[i]);
}

static void see_to_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    throng_world *world = context;
    minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    cycle_worker *own = take_worker(minds, worker, false);
    for (size_t i = begin; i < end; i++) {
        size_t chunk = minds->agenda->waiting.items[i];
        uint64_t *waiting = &minds->agenda->chunks.items[chunk].waiting;
        uint64_t in_turn = words_in_turn(world, chunk);
        FOR_BITS(word, chunk * CHUNK_WORDS, *waiting) {
            const mind_block block = {minds, &view, &minds->workers[worker], word * 64, 64, 0};
            see_to_waiting(world, own, &block, in_turn & bit_mask(word));
        }
        *waiting = 0;
    }
}

static bool prepare_pass(throng_world *world, uint64_t cycle_start) {
    const crowd_view view = view_of(&world->crowd);
    set_uniforms(&world->minds, &view, cycle_start);
    return prepare_orders(world) &&
           make_room_for_answers(&world->minds, world->crowd.columns.population);
}

/* How many words of the listed chunks the pass will work on. */
static size_t count_words(const throng_world *world, bool is_cycle) {
    const minds_agenda *agenda = world->minds.agenda;
    size_t count = 0;
    FOR_EACH(index, *(is_cycle ? &agenda->cycling : &agenda->waiting)) {
        const chunk_agenda *chunk = &agenda->chunks.items[*index];
        count += count_bits(is_cycle ? stale_words(chunk) & words_in_turn(world, *index)
                                     : chunk->waiting);
    }
    return count;
}

bool run_minds(throng_world *world) {
    minds *minds = &world->minds;
    uint64_t tick = world->crowd.tick;
    if (has_too_many_failures(world) && first_turn_from(world, tick) == tick)
        table_clear(&minds->failures);
    if (!minds_agenda_is_due(world))
        return true;
    if (!reserve_minds(world))
        return false;
    minds_agenda_open(world);
    if (minds->agenda->cycling.count == 0)
        return true;
    if (!prepare_pass(world, tick - tick % minds->mind->cycle_ticks))
        return false;
    parallel_for(&world->crowd.team, minds->agenda->cycling.count, count_words(world, true) * 64,
                 cycle_chunks, world);
    return true;
}

/* Takes the undecided agents of the listed chunks in order of their rows. */
static bool finish_undecided(throng_world *world, const chunk_list *chunks,
                             void (*finish)(throng_world *, cycle_worker *, const mind_block *)) {
    minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    cycle_worker *own = take_worker(minds, 0, true);
    FOR_EACH(index, *chunks) {
        const uint64_t *undecided = &minds->agenda->chunks.items[*index].undecided;
        FOR_BITS(word, *index * (size_t)CHUNK_WORDS, *undecided) {
            if (!prepare_orders(world))
                return false;
            finish(world, own, &(mind_block){minds, &view, minds->workers, word * 64, 64, 0});
            if (*undecided & bit_mask(word))
                return false;
        }
    }
    return true;
}

static void finish_chunks(void *context, size_t begin, size_t end, uint32_t worker) {
    throng_world *world = context;
    minds *minds = &world->minds;
    const crowd_view view = view_of(&world->crowd);
    cycle_worker *own = take_worker(minds, worker, false);
    for (size_t i = begin; i < end; i++) {
        size_t chunk = minds->agenda->cycling.items[i];
        FOR_BITS(word, chunk * CHUNK_WORDS, minds->agenda->chunks.items[chunk].undecided)
            finish_cycle_on_block(
                world, own, &(mind_block){minds, &view, &minds->workers[worker], word * 64, 64, 0});
    }
}

static bool has_run_short(const throng_world *world) {
    const planner *planner = &world->crowd.planner;
    const minds_agenda *agenda = world->minds.agenda;
    bool is_short = frames_are_full(&planner->frames), has_undecided = false;
    FOR_EACH(index, agenda->cycling) {
        has_undecided |= agenda->chunks.items[*index].undecided != 0;
        is_short |= agenda->chunks.items[*index].cramped_row_plus_one != 0;
    }
    return has_undecided && (is_short || planner_is_stalled(planner));
}

static bool make_room(throng_world *world) {
    crowd *crowd = &world->crowd;
    minds_agenda *agenda = world->minds.agenda;
    FOR_EACH(index, agenda->cycling) {
        uint32_t *cramped = &agenda->chunks.items[*index].cramped_row_plus_one;
        if (*cramped != 0 && !suspensions_make_room(&crowd->suspensions, *cramped - 1))
            return false;
        *cramped = 0;
    }
    return planner_make_room(&crowd->planner, crowd->columns.kept, crowd->columns.used) &&
           prepare_orders(world);
}

/* Those who were only short of room go on in parallel, and the rest on one thread. */
static bool finish_cycle(throng_world *world) {
    minds_agenda *agenda = world->minds.agenda;
    while (has_run_short(world)) {
        if (!make_room(world))
            return false;
        parallel_for(&world->crowd.team, agenda->cycling.count, agenda->cycling.count * CHUNK_ROWS,
                     finish_chunks, world);
    }
    if (!finish_undecided(world, &agenda->cycling, finish_cycle_on_block))
        return false;
    if (agenda->cycling.count > 0) {
        world->crowd.decisions.is_stale |= atomic_exchange(&agenda->has_stale_decisions, false);
        crowd_refresh_decisions(&world->crowd);
    }
    agenda->cycling.count = 0;
    return true;
}

static bool see_to_all_waiting(throng_world *world) {
    const minds_agenda *agenda = world->minds.agenda;
    if (agenda->waiting.count == 0)
        return true;
    if (!prepare_pass(world, world->crowd.tick))
        return false;
    parallel_for(&world->crowd.team, agenda->waiting.count, count_words(world, false) * 64,
                 see_to_chunks, world);
    return finish_undecided(world, &agenda->waiting, finish_waiting);
}

bool obey_minds(throng_world *world) {
    if (!world->minds.agenda->is_open)
        return true;
    if (!finish_cycle(world) || !see_to_all_waiting(world))
        return false;
    minds_agenda_close(world);
    return true;
}

static bool has_leaver(const throng_world *world, size_t word) {
    const mind *mind = world->minds.mind;
    const crowd_view view = view_of(&world->crowd);
    FOR_BITS(row, word * 64, word < world->minds.capacity / 64 ? ~view.vacant[word] : 0) {
        uint32_t choice = minds_choice(&world->minds, &view, (uint32_t)row);
        if (choice < mind->choice_count && mind->choices[choice].goal != THRONG_NONE &&
            mind->choices[choice].then == THRONG_LEAVE)
            return true;
    }
    return false;
}

bool does_anyone_choose_to_leave(throng_world *world) {
    const mind *mind = world->minds.mind;
    minds_agenda *agenda = world->minds.agenda;
    bool may_leave = false;
    FOR_ARRAY(choice, mind->choices, mind->choice_count)
        may_leave |= choice->then == THRONG_LEAVE;
    for (size_t index = 0; may_leave && index < agenda->chunks.count; index++) {
        uint64_t *unseen = &agenda->chunks.items[index].newly_weighed;
        for (; *unseen != 0; *unseen &= *unseen - 1)
            if (has_leaver(world, index * CHUNK_WORDS + lowest_bit(*unseen)))
                return true;
    }
    return false;
}

uint64_t minds_digest(const throng_world *world) {
    const minds *minds = &world->minds;
    const mind *mind = minds->mind;
    const crowd_view view = view_of(&world->crowd);
    uint64_t digest = 0;
    if (!mind)
        return 0;
    FOR_AGENTS(row, &world->crowd.columns) {
        uint64_t hash = draw(view.numbers[row], minds_choice(minds, &view, row));
        for (uint32_t i = 0; i < mind->attribute_count; i++) {
            float value = minds_attribute(minds, &view, row, i);
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = draw(hash, bits);
        }
        digest += hash;
    }
    return digest;
}
