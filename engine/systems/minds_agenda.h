/* Which agents the minds must see to, and when.
 *
 * A stage of the program is stale for a word of 64 rows until it has run there and changed nothing,
 * and again once something that it reads has changed. A cycle passes over the other words, for
 * which it would do nothing. So the agenda is a cache: it never shows in a result, and an edit or a
 * restore starts with every word stale. */
#ifndef SYSTEMS_MINDS_AGENDA_H
#define SYSTEMS_MINDS_AGENDA_H

#include "systems/world.h"

/* All but the last two have a bit for each of a chunk's words. */
typedef struct chunk_agenda {
    uint64_t stale[MIND_STAGES];
    uint64_t reads_agents; /* Its senses and rules read facts or actions when they last ran. */
    uint64_t
        at_odds; /* An agent was not doing as it chose, which any flip or closure may change. */
    uint64_t waiting;              /* As MARK_WAITING, until this tick has seen to it. */
    uint64_t newcomers;            /* An agent may not yet have its columns filled. */
    uint64_t undecided;            /* An agent needs more room, or a thread alone. */
    uint64_t newly_weighed;        /* An agent may have chosen to leave. */
    uint64_t wake_tick;            /* No later than the first of its words'. */
    uint32_t cramped_row_plus_one; /* An agent whose stack had no room, or 0. */
} chunk_agenda;

typedef VECTOR(uint32_t) chunk_list;

typedef struct minds_agenda {
    uint64_t next_tick; /* Before this, only a mark, a flip or a closure gives the minds work. */
    bool is_open;       /* The lists are for the tick under way. */
    chunk_list cycling, waiting; /* Chunks with stale words whose turn it is; with waiting words. */
    VECTOR(chunk_agenda) chunks;
    uint64_t *wake_ticks; /* By word: the first in which a delay there ends, or UINT64_MAX. */
    size_t words;         /* The most that have been in use. */
    uint64_t time_tick;   /* When what the formulas make of `time` may next change. */
    atomic_bool has_stale_decisions;
} minds_agenda;

/* These two give false if memory ran out, and the caller still releases the agenda. */
bool minds_agenda_init(throng_world *world);
/* Makes room for the minds' capacity. */
bool minds_agenda_reserve(throng_world *world);
void minds_agenda_release(throng_world *world);

/* Whether the minds have anything to look at in this tick. */
static inline bool minds_agenda_is_due(const throng_world *world) {
    const minds_agenda *agenda = world->minds.agenda;
    const crowd *crowd = &world->crowd;
    return crowd->tick >= agenda->next_tick || crowd->has_flips || crowd->closed_changed ||
           atomic_load_explicit(&crowd->marks.has_any, memory_order_relaxed);
}

/* The first takes in what has changed, and lists this tick's work. The second follows that work. */
void minds_agenda_open(throng_world *world);
void minds_agenda_close(throng_world *world);

/* Makes every word stale. */
void minds_agenda_start_over(throng_world *world);
/* Has the word looked at in that tick. Chunks may go at once. */
void minds_agenda_wake_at(minds_agenda *agenda, size_t word, uint64_t tick);

/* The chunk's words whose turn it is in this tick. */
uint64_t words_in_turn(const throng_world *world, size_t chunk);

/* Those of the chunk's words that are among the first `words` of all. */
static inline uint64_t words_below(size_t words, size_t chunk) {
    size_t count = words - MIN(words, chunk * CHUNK_WORDS);
    return count >= CHUNK_WORDS ? UINT64_MAX : bit_mask(count) - 1;
}

static inline uint64_t stale_words(const chunk_agenda *chunk) {
    return chunk->stale[BELIEVING] | chunk->stale[DECIDING];
}

#endif
