/* Joins the agents' minds to the crowd. The tick runs these phases only if the scenario has a mind,
 * and they do nothing unless its agenda has something due. */
#ifndef SYSTEMS_MINDS_H
#define SYSTEMS_MINDS_H

#include "crowd/formulas.h"
#include "systems/minds_agenda.h"

/* minds.c. Those that return a bool give false if memory ran out, and may be called again. */
bool reserve_minds(throng_world *world);
bool run_minds(throng_world *world);
bool obey_minds(throng_world *world);
/* Shows the formulas of actions and methods the present tick and globals. It never fails. */
bool refresh_routines(throng_world *world);
/* What the attributes and choices add to the digest. */
uint64_t minds_digest(const throng_world *world);
/* Whether the last choice of any agent was a goal to leave after. */
bool does_anyone_choose_to_leave(throng_world *world);

/* minds_moves.c: takes in what this tick's moves have done. Gives false if memory ran out. */
bool follow_moves(throng_world *world);

/* minds_agenda.c. The first tick, from the crowd's on, in which the minds' phases could change
 * anything if no agent moved, no global flipped and the host did nothing; UINT64_MAX if there is
 * none. The ticks before it need not be run. Call it between ticks. */
uint64_t minds_next_busy_tick(const throng_world *world);
/* From `tick` on, the first tick in which any row in use has its turn in a cycle, and the first by
 * which all have had one. The world must have a mind. */
uint64_t first_turn_from(const throng_world *world, uint64_t tick);
uint64_t last_turn_from(const throng_world *world, uint64_t tick);

/* One thread's part in a cycle. */
typedef struct cycle_worker {
    /* The choices are shared among these, whose memories last until frames are renumbered. */
    alignas(CACHE_LINE) redirection redirections[8];
    uint32_t worker;
    bool is_alone; /* No other thread is at work. */
    /* What to prefetch goes by the last block: whether its deciders ran, how many of its agents
     * changed their goals, and how many of those searched their stacks. */
    bool has_decided;
    size_t changers, searchers;
} cycle_worker;

/* minds_cycle.c. The first runs the stale stages on a chunk's words whose turn it is. The second
 * goes on with a block's undecided agents. */
void run_cycle_on_chunk(throng_world *world, cycle_worker *own, size_t chunk);
void finish_cycle_on_block(throng_world *world, cycle_worker *own, const mind_block *block);
/* Fills the registers that say what the block's agents are doing, and where. */
void load_surroundings(const throng_world *world, const mind_block *block);

/* minds_waiting.c. The first sees to a waiting word. Between their turns, it holds to their last
 * choice those who are about to start on something, and it notes when the others' delays end. The
 * second goes on, on one thread, with a word's undecided agents. */
void see_to_waiting(throng_world *world, cycle_worker *own, const mind_block *word, bool has_turn);
void finish_waiting(throng_world *world, cycle_worker *own, const mind_block *word);

/* Whether the tick in which an agent at this cursor is due matters to its mind. Where each tick is
 * its turn, only a delay that holds off its desires does. */
static inline bool is_waiting(const mind *mind, const frames *frames, const frame *cursor) {
    const frame *state = frame_under_news(frames, cursor);
    if (frame_mode_of(state) == FRAME_DELAYED)
        return mind->cycle_ticks > 1 || !(frame_flags(state) & DELAY_TO_CYCLE);
    return mind->cycle_ticks > 1 && frame_mode_of(state) == FRAME_READY &&
           !asked_task(frames, state);
}

/* What an agent's mind has settled on. */
typedef struct wanted_goal {
    uint32_t choice, goal;
    bool resumes; /* It is to come back to the choice that this interrupts. */
} wanted_goal;

/* Giving a goal that is met would interrupt the agent's own, to no end, in every cycle. */
static inline uint32_t goal_wanted(const throng_world *world, uint32_t row, uint32_t choice) {
    uint32_t goal = (uint32_t)(int32_t)world->minds.mind->goals_by_pick[choice + 1] - 1;
    return goal < world->domain->generated_count && crowd_has_met(&world->crowd, row, goal)
               ? THRONG_NONE
               : goal;
}

/* minds_cursors.c. The first comes before each pass, and gives false if memory ran out. The second
 * marks in `lanes` the agents that may not be doing as the deciders have just chosen. */
bool prepare_orders(throng_world *world);
void find_at_odds(const throng_world *world, const mind_block *block, uint64_t *lanes);

/* minds_choices.c: gives those agents their goals, and clears `lanes`. Blocks may go at once. It
 * marks as undecided those who need a thread alone or more room, or for whom memory ran out. */
void give_chosen_goals(throng_world *world, cycle_worker *own, const mind_block *block,
                       uint64_t *lanes);

/* intentions.c. Returns false if this needs a thread alone or, given that, if memory ran out. */
bool give_wanted_goal(throng_world *world, cycle_worker *own, uint32_t row, wanted_goal wanted);
/* The hot path: most agents choose a goal that cannot fail, from a cursor at which another has
 * chosen it before. This gives those their goals, and leaves the rest in `lanes`. */
void give_remembered_goals(throng_world *world, cycle_worker *own, const mind_block *block,
                           uint64_t *lanes);

static inline void leave_undecided(minds *minds, size_t row) {
    bit_set(minds->undecided, row);
    minds->agenda->chunks.items[row / CHUNK_ROWS].undecided |= bit_mask(row / 64);
}

/* Moves the block's marks of undecided agents to `lanes`. */
static inline void take_undecided(const mind_block *block, uint64_t *lanes) {
    for (size_t word = 0, index = block->first / 64; word < block->count / 64; word++, index++) {
        lanes[word] = block->minds->undecided[index];
        block->minds->undecided[index] = 0;
        block->minds->agenda->chunks.items[index / CHUNK_WORDS].undecided &= ~bit_mask(index);
    }
}

static inline bool has_any_bars(const crowd *crowd) {
    return crowd->has_closed || crowd->bar_words.count > 0;
}

/* A desire for such a goal is followed without looking for a plan. */
static inline bool cannot_fail(const crowd *crowd, uint32_t goal) {
    return crowd->domain->goals[goal].sure && !has_any_bars(crowd);
}

typedef enum plan_outlook { HAS_PLAN, HAS_NO_PLAN, NOT_KNOWN } plan_outlook;

/* desire_plans.c: whether the agent could reach the goal, which leaves it at what it is doing.
 * NOT_KNOWN means that this needs a thread alone or, if it has one, that memory ran out. */
plan_outlook find_plan_outlook(throng_world *world, const cycle_worker *own, uint32_t row,
                               uint32_t goal);
/* The same, but an agent at work has no plan if others have been first to all the goods or claims
 * that it would start with. If there is one for it, `*shared` becomes that action. */
plan_outlook find_share_outlook(throng_world *world, const cycle_worker *own, uint32_t row,
                                uint32_t goal, uint32_t *shared);
/* Once there are too many failures for the size of the crowd, the next turn forgets them all. */
bool has_too_many_failures(const throng_world *world);
bool add_failure(minds *minds, uint64_t hash);

#endif
