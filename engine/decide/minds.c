/* Keeping the columns of the agents' minds. */
#include "decide/minds.h"

#include "decide/mind_bounds.h"
#include "decide/routines.h"

static bool allocate_worker(mind_worker *worker, const mind *mind, memory *memory) {
    return (worker->registers =
                memory_zeroed(memory, mind->register_count, MIND_ROWS * sizeof(float))) &&
           (worker->known =
                memory_zeroed(memory, mind->known_count + LOOKUP_SLACK, sizeof(float))) &&
           (worker->cells =
                memory_allocate(memory, mind->most_cells, sizeof(probability_utility))) &&
           (worker->evidence = memory_allocate(memory, mind->most_nodes, sizeof(uint32_t))) &&
           (worker->old_paths =
                memory_allocate(memory, mind->layer_count, MIND_ROWS * sizeof(float))) &&
           (worker->new_paths =
                memory_allocate(memory, mind->layer_count, MIND_ROWS * sizeof(float))) &&
           (worker->ruled_out =
                memory_zeroed(memory, mind->choice_count, MIND_WORDS * sizeof(uint64_t))) &&
           (worker->stats = memory_zeroed(memory, mind->decider_count, sizeof *worker->stats));
}

void point_operands(mind_worker *worker, const minds *minds) {
    const uint32_t *firsts = minds->first_operands;
    for (size_t i = 0; worker->operands && i < firsts[IN_COLUMN]; i++)
        worker->operands[i] =
            i < firsts[IN_REGISTER]
                ? (operand){minds->uniforms + i * WIDEST_LANES, 0}
                : (operand){worker->registers + (i - firsts[IN_REGISTER]) * MIND_ROWS, 1};
}

static bool list_operands(mind_worker *worker, const minds *minds) {
    worker->operands =
        memory_zeroed(minds->memory, minds->first_operands[STORE_KINDS], sizeof(operand));
    point_operands(worker, minds);
    return worker->operands;
}

bool minds_init(minds *minds, uint32_t worker_count, size_t cache_bytes) {
    const mind *mind = minds->mind;
    memory *memory = minds->memory;
    minds->most_answers = (uint32_t)MIN(cache_bytes / TABLE_BYTES_PER_RECORD, TABLE_MOST_RECORDS);
    if (!(minds->columns =
              memory_zeroed(memory, mind_column_count(mind), sizeof *minds->columns)) ||
        !(minds->seen = memory_zeroed(memory, mind->layer_count, sizeof *minds->seen)) ||
        !(minds->fields = memory_zeroed(memory, mind->field_count, sizeof *minds->fields)) ||
        !(minds->uniforms =
              memory_allocate(memory, mind->uniforms.count, WIDEST_LANES * sizeof(float))) ||
        !(minds->exact_uniforms =
              memory_zeroed(memory, mind->uniforms.count, 2 * sizeof(double))) ||
        !(minds->uniform_bounds = memory_zeroed(memory, mind->uniforms.count, sizeof(bounds))) ||
        !(minds->workers = memory_zeroed(memory, worker_count, sizeof *minds->workers)))
        return false;
    minds->worker_count = worker_count;
    set_constants(minds);
    uint32_t *firsts = minds->first_operands;
    firsts[IN_REGISTER] = (uint32_t)mind->uniforms.count;
    firsts[IN_COLUMN] = firsts[IN_REGISTER] + mind->register_count;
    firsts[STORE_KINDS] = firsts[IN_COLUMN] + mind_column_count(mind);
    bool done = routines_init(minds);
    FOR_ARRAY(worker, minds->workers, worker_count)
        done = done && allocate_worker(worker, mind, memory) && list_operands(worker, minds);
    for (uint32_t i = 0; i < mind->field_count; i++)
        done = done && field_fill(&minds->fields[i], memory, &mind->fields[i]);
    return done;
}

void minds_release(minds *minds) {
    const mind *mind = minds->mind;
    memory *memory = minds->memory;
    if (!mind)
        return;
    for (uint32_t i = 0; minds->columns && i < mind_column_count(mind); i++)
        memory_release(memory, minds->columns[i]);
    for (uint32_t i = 0; minds->seen && i < mind->layer_count; i++)
        memory_release(memory, minds->seen[i]);
    for (uint32_t i = 0; minds->fields && i < mind->field_count; i++)
        field_release(&minds->fields[i], memory);
    FOR_ARRAY(worker, minds->workers, minds->worker_count)
        RELEASE_ALL(memory, worker->operands, worker->registers, worker->known, worker->cells,
                    worker->evidence, worker->stats, worker->old_paths, worker->new_paths,
                    worker->ruled_out);
    RELEASE_ALL(memory, minds->columns, minds->seen, minds->fields, minds->changed,
                minds->undecided, minds->uniforms, minds->workers, minds->actions.items,
                minds->intents.items, minds->waits.items, minds->exact_uniforms,
                minds->uniform_bounds, minds->tallies, minds->uncounted_cycles,
                minds->routine_uniforms, minds->exact_routine_uniforms);
    table_release(&minds->answers, memory);
    table_release(&minds->failures, memory);
}

static bool grow_column(const minds *minds, void *column_address, size_t capacity,
                        size_t bits_a_row, int fill) {
    return memory_extend(minds->memory, column_address, minds->capacity * bits_a_row / 8,
                         capacity * bits_a_row / 8, 1, fill);
}

bool minds_reserve(minds *minds, size_t capacity) {
    const mind *mind = minds->mind;
    if (!mind || capacity <= minds->capacity)
        return true;
    bool grown = grow_column(minds, &minds->changed, capacity, 1, 0) &&
                 grow_column(minds, &minds->undecided, capacity, 1, 0) &&
                 grow_column(minds, &minds->uncounted_cycles, capacity, 1, 0) &&
                 memory_extend(minds->memory, &minds->tallies, minds->capacity / 64, capacity / 64,
                               mind->decider_count * sizeof(tally), 0);
    for (uint32_t i = 0; i < mind_column_count(mind); i++)
        grown = grown && grow_column(minds, &minds->columns[i], capacity, 32, 0);
    /* No key is all ones, so a diagram that has no record of its evidence decides again. */
    for (uint32_t i = 0; mind->watches && i + 1 < mind->layer_count; i++)
        grown = grown && grow_column(minds, &minds->seen[i], capacity, 64, 0xFF);
    if (grown)
        minds->capacity = capacity;
    return grown;
}

static uint64_t starting_salt(const minds *minds, const attribute *attribute) {
    return salt_for(minds->seed ^ attribute->salt, FOR_ATTRIBUTE, 0);
}

static inline float draw_start(uint64_t salt, const crowd_view *crowd, size_t row,
                               const attribute *attribute) {
    if (attribute->from == attribute->to)
        return attribute->from;
    double share = random_unit(draw(salt, crowd->keys ? crowd->keys[row] : crowd->numbers[row]));
    return (float)(attribute->from + share * ((double)attribute->to - attribute->from));
}

float starting_value(const minds *minds, const crowd_view *crowd, uint32_t row,
                     const attribute *attribute) {
    return draw_start(starting_salt(minds, attribute), crowd, row, attribute);
}

void minds_start(minds *minds, const crowd_view *crowd, size_t word, uint64_t agents) {
    const mind *mind = minds->mind;
    for (uint32_t i = 0; i < mind_column_count(mind); i++) {
        const attribute start = i < mind->attribute_count ? mind->attributes[i] : (attribute){0};
        uint64_t salt = starting_salt(minds, &start);
        FOR_BITS(row, word * 64, agents)
            minds->columns[i][row] = draw_start(salt, crowd, row, &start);
    }
    FOR_BITS(row, word * 64, agents)
        crowd->is_started[row] = true;
}

float minds_attribute(const minds *minds, const crowd_view *crowd, uint32_t row,
                      uint32_t attribute) {
    return minds_has_started(crowd, row)
               ? minds->columns[attribute][row]
               : starting_value(minds, crowd, row, &minds->mind->attributes[attribute]);
}

uint32_t minds_choice(const minds *minds, const crowd_view *crowd, uint32_t row) {
    const mind *mind = minds->mind;
    if (!minds_has_started(crowd, row))
        return THRONG_NONE;
    float last = 0;
    for (uint32_t i = mind->attribute_count; i < first_hidden_column(mind); i++)
        last = minds->columns[i][row] != 0 ? minds->columns[i][row] : last;
    return (uint32_t)last - 1;
}
