/* An answer depends on few of the facts that its goal could read, so the first few answers at each
 * frame are simply tried. Only then are all those facts hashed, to look among the others. */
#include "crowd/crowd.h"

enum { MOST_TRIED = 4, FIRST_RECORDS = 16, MOST_REMEMBERED_BYTES = 1 << 20 };

/* The index holds lists of answers. A key is a list's name, and then its kind and a place in it. */
typedef enum list_kind { REMEMBERED_AT_FRAME, GIVEN_AT_FRAME, GIVEN_TO_QUESTION } list_kind;

typedef struct listing {
    table_key key;
    uint64_t unused[2];
} listing;

_Static_assert(sizeof(listing) == TABLE_RECORD_BYTES, "a listing is a table record");

static table_key start_of_list(const crowd *crowd, list_kind kind, uint64_t name) {
    /* A list of given answers has a new name in each tick, so it need never be cleared. */
    return (table_key){kind == REMEMBERED_AT_FRAME ? name : draw(mix(crowd->tick), name),
                       (uint32_t)kind << 30, 0};
}

static uint32_t remaining_at(const crowd *crowd, uint32_t row) {
    return frame_parent(frame_of_row(crowd, row));
}

/* The globals are left out, being the same for all. */
static uint64_t own_bits(const crowd *crowd, uint32_t row, word_bits bits) {
    const uint64_t *column = crowd->columns.words[bits.word];
    return column ? column[row] & bits.mask : 0;
}

uint64_t crowd_question(const crowd *crowd, uint32_t row) {
    uint64_t hash = frame_get(&crowd->planner.frames, remaining_at(crowd, row))->hash;
    sparse_bits reads = crowd->domain->goals[frame_goal(frame_of_row(crowd, row))].reads;
    FOR_EACH(bits, reads)
        hash = mix(hash + own_bits(crowd, row, *bits));
    FOR_EACH(bits, crowd->bar_words)
        hash = mix(hash + own_bits(crowd, row, *bits));
    return hash;
}

bool answer_serves(const crowd *crowd, const answer *answer, const pending_decision *pending) {
    const answers *answers = &crowd->decisions.answers;
    uint32_t row = pending->row;
    if (answer->remaining != remaining_at(crowd, row))
        return false;
    FOR_SLICE(term, answers->terms.items, answer->terms)
        if ((crowd->columns.words[term->word][row] & term->mask) != term->value)
            return false;
    FOR_SLICE(pick, answers->picks.items, answer->picks) {
        method_order order = crowd_method_order(crowd, 0, row, pending->since);
        order.is_greedy = crowd->planner.approach == THRONG_MIN_HORIZON;
        if (pick_method(crowd->domain, pick->asked, &order) != pick->method)
            return false;
    }
    return true;
}

static const answer *find_in_list(const crowd *crowd, list_kind kind, uint64_t name,
                                  const pending_decision *pending) {
    const answers *answers = &crowd->decisions.answers;
    table_key key = start_of_list(crowd, kind, name);
    for (uint32_t number; (number = table_find(&answers->index, key.owner, key.bits));
         key.owner++) {
        const answer *answer = &answers->all.items[table_record(&answers->index, number)->label];
        if (answer_serves(crowd, answer, pending))
            return answer;
    }
    return NULL;
}

const answer *find_given_answer(const crowd *crowd, pending_decision *pending) {
    if (crowd->decisions.answers.all.count == 0)
        return NULL;
    const answer *answer =
        find_in_list(crowd, GIVEN_AT_FRAME, remaining_at(crowd, pending->row), pending);
    return answer ? answer
                  : find_in_list(crowd, GIVEN_TO_QUESTION, question_of(crowd, pending), pending);
}

const answer *find_remembered_answer(const crowd *crowd, const pending_decision *pending) {
    const answers *answers = &crowd->decisions.answers;
    if (answers->all.count == 0 || answers->epoch != crowd->planner.profiles.epoch)
        return NULL;
    return find_in_list(crowd, REMEMBERED_AT_FRAME, remaining_at(crowd, pending->row), pending);
}

static bool reserve_listings(answers *answers, memory *memory, uint32_t more) {
    table *index = &answers->index;
    return table_count(index) + more <= index->capacity ||
           table_resize(index, memory, MAX(2 * index->capacity, FIRST_RECORDS));
}

static void add_to_list(crowd *crowd, list_kind kind, uint64_t name, const answer *answer) {
    answers *answers = &crowd->decisions.answers;
    listing added = {.key = start_of_list(crowd, kind, name)};
    added.key.label = (uint32_t)(answer - answers->all.items);
    uint32_t place = 0;
    for (; table_find(&answers->index, added.key.owner, added.key.bits) != 0; added.key.owner++)
        place++;
    if (kind == GIVEN_TO_QUESTION || place < MOST_TRIED)
        table_insert(&answers->index, &added);
}

static void add_term(crowd *crowd, uint32_t row, word_bits bits) {
    if (bits.mask != 0)
        VECTOR_PUSH_RESERVED(&crowd->decisions.answers.terms,
                             (term){bits.mask, own_bits(crowd, row, bits), bits.word});
}

const answer *keep_answer(crowd *crowd, const pending_decision *pending, solver *solver,
                          move move) {
    answers *answers = &crowd->decisions.answers;
    memory *memory = crowd->memory;
    size_t most_terms = crowd->domain->fact_words + crowd->bar_words.count;
    if (!planner_reserve_frames(&crowd->planner, 1) || !reserve_listings(answers, memory, 1) ||
        !VECTOR_RESERVE(memory, &answers->all, answers->all.count + 1) ||
        !VECTOR_RESERVE(memory, &answers->terms, answers->terms.count + most_terms) ||
        !VECTOR_RESERVE(memory, &answers->picks, answers->picks.count + solver->picks.count))
        return NULL;
    uint64_t news = frame_code(FRAME_NEWS, THRONG_NONE, move.flags & PUBLIC_FLAGS);
    answer *kept = &answers->all.items[answers->all.count++];
    *kept = (answer){.work = solver->work,
                     .remaining = remaining_at(crowd, pending->row),
                     .cursor = frames_intern(&crowd->planner.frames, move.next, news),
                     .terms.first = (uint32_t)answers->terms.count,
                     .picks = {(uint32_t)answers->picks.count, (uint32_t)solver->picks.count}};
    for (uint32_t word = 0; word < crowd->domain->fact_words; word++)
        add_term(crowd, pending->row, (word_bits){solver_bits_read(solver, word), word});
    FOR_EACH(bars, crowd->bar_words)
        add_term(crowd, pending->row, *bars);
    kept->terms.count = (uint32_t)answers->terms.count - kept->terms.first;
    FOR_EACH(pick, solver->picks)
        VECTOR_PUSH_RESERVED(&answers->picks, *pick);
    add_to_list(crowd, REMEMBERED_AT_FRAME, kept->remaining, kept);
    return kept;
}

bool give_answer(crowd *crowd, pending_decision *pending, const answer *answer) {
    if (!reserve_listings(&crowd->decisions.answers, crowd->memory, 2))
        return false;
    add_to_list(crowd, GIVEN_AT_FRAME, answer->remaining, answer);
    add_to_list(crowd, GIVEN_TO_QUESTION, question_of(crowd, pending), answer);
    return true;
}

static size_t bytes_in_use(const answers *answers) {
    return answers->all.count * sizeof(answer) + answers->terms.count * sizeof(term) +
           answers->picks.count * sizeof(pick) +
           (size_t)table_count(&answers->index) * TABLE_BYTES_PER_RECORD;
}

void answers_open(crowd *crowd) {
    answers *answers = &crowd->decisions.answers;
    const planner *planner = &crowd->planner;
    if (answers->all.count > 0 &&
        (answers->epoch != planner->profiles.epoch ||
         bytes_in_use(answers) > MIN(planner->cache_bytes / 16, MOST_REMEMBERED_BYTES))) {
        answers->all.count = answers->terms.count = answers->picks.count = 0;
        table_clear(&answers->index);
    }
    answers->epoch = planner->profiles.epoch;
}

void answers_release(answers *answers, memory *memory) {
    RELEASE_ALL(memory, answers->all.items, answers->terms.items, answers->picks.items);
    table_release(&answers->index, memory);
}
