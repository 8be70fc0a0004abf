#include "decide/routines.h"

#include "base/assert.h"

enum { STEP_OPERANDS = 5, REGISTER_ROOM = MOST_ROUTINE_REGISTERS * WIDEST_LANES };

_Static_assert(FORMULA_STACK + STEP_OPERANDS <= MOST_ROUTINE_REGISTERS,
               "the deepest formula has registers enough");

typedef struct batch {
    const minds *minds;
    const crowd_view *crowd;
    const uint32_t *rows;
    size_t count, lanes; /* The lanes are a whole number of vectors. */
    float *registers;
    const area_reader *area; /* May be null. */
} batch;

bool routines_init(minds *minds) {
    const routines *all = minds->mind->routines;
    size_t count = all ? all->code.uniforms.count : 0;
    if (count == 0)
        return true;
    minds->routine_uniforms = memory_allocate(minds->memory, count, WIDEST_LANES * sizeof(float));
    minds->exact_routine_uniforms = memory_allocate(minds->memory, count, sizeof(double));
    if (!minds->routine_uniforms || !minds->exact_routine_uniforms)
        return false;
    for (size_t i = 0; i < count; i++) {
        minds->exact_routine_uniforms[i] = all->code.uniforms.items[i].exact;
        fill_vector(minds->routine_uniforms + i * WIDEST_LANES, all->code.uniforms.items[i].value);
    }
    return true;
}

/* The last vector is written whole before its lanes are, so that no lane is left unset. */
#define GATHER(batch, out, value)                                                                  \
    do {                                                                                           \
        uint32_t row = (batch)->rows[(batch)->count - 1];                                          \
        fill_vector((out) + (batch)->lanes - WIDEST_LANES, value);                                 \
        for (size_t lane = 0; lane + 1 < (batch)->count; lane++) {                                 \
            row = (batch)->rows[lane];                                                             \
            (out)[lane] = (value);                                                                 \
        }                                                                                          \
    } while (0)

static void gather_column(const batch *batch, uint32_t index, float *out) {
    const minds *minds = batch->minds;
    const float *column = minds->columns[index];
    const uint8_t *is_started = batch->crowd->is_started;
    bool is_attribute = index < minds->mind->attribute_count;
    GATHER(batch, out,
           is_started[row] ? column[row]
           : is_attribute  ? minds_attribute(minds, batch->crowd, row, index)
                           : 0);
}

static void gather_fact(const batch *batch, const variable *fact, float *out) {
    const uint64_t *words = batch->crowd->words[fact->word];
    GATHER(batch, out, (float)variable_value(fact, words[row]));
}

static void gather_draws(const batch *batch, uint64_t subject, float *out) {
    const crowd_view *crowd = batch->crowd;
    uint64_t salt = salt_for(batch->minds->seed ^ subject, FOR_FORMULA, crowd->tick) ^
                    (batch->area ? batch->area->salt : 0);
    GATHER(batch, out,
           (float)(draw(salt, crowd->keys ? crowd->keys[row] : crowd->numbers[row]) >> 40) *
               0x1p-24F);
}

/* A column is gathered into `room`. */
static inline operand load_operand(const batch *batch, store store, float *room) {
    if (store.kind == IN_UNIFORM)
        return (operand){batch->minds->routine_uniforms + (size_t)store.index * WIDEST_LANES, 0};
    if (store.kind == IN_REGISTER)
        return (operand){batch->registers + store.index * batch->lanes, 1};
    gather_column(batch, store.index, room);
    return (operand){room, 1};
}

static void scatter_column(const batch *batch, uint32_t index, const float *values) {
    float *column = batch->minds->columns[index];
    for (size_t lane = 0; lane < batch->count; lane++)
        column[batch->rows[lane]] = values[lane];
}

static void run_instruction(const batch *batch, const instruction *step) {
    const minds *minds = batch->minds;
    alignas(CACHE_LINE) float room[STEP_OPERANDS][MIND_ROWS];
    float *out =
        step->out.kind == IN_REGISTER ? batch->registers + step->out.index * batch->lanes : room[0];
    if (step->code == LOAD_FACT) {
        gather_fact(batch, &minds->domain->variables[step->subject], out);
    } else if (step->code == LOAD_AREA) {
        ASSERT(batch->area, "a score is given its area");
        fill_vector(out,
                    (float)batch->area->read(batch->area->context, (uint32_t)step->subject).least);
    } else if (step->code == DRAW) {
        gather_draws(batch, step->subject, out);
    } else {
        ASSERT(step->code == CALCULATE || step->code == STEP, "a routine has only arithmetic");
        operand in[STEP_OPERANDS];
        for (int part = 0; part < (step->code == STEP ? STEP_OPERANDS : 3); part++)
            in[part] = load_operand(batch, step->in[part], room[part]);
        (step->code == STEP ? minds->kernels->step : minds->kernels->calculate)(
            (arithmetic)step->subject, in, batch->lanes, out);
    }
    if (step->out.kind == IN_COLUMN)
        scatter_column(batch, step->out.index, out);
}

static void run_batch(const batch *batch, const routine *routine, float *values) {
    FOR_RANGE(i, routine->steps)
        run_instruction(batch, &batch->minds->mind->routines->code.program.items[i]);
    float room[MIND_ROWS];
    operand result = load_operand(batch, routine->result, room);
    for (size_t lane = 0; values && lane < batch->count; lane++)
        values[lane] = result.values[lane * result.step];
}

void run_routine(const minds *minds, const crowd_view *crowd, const routine *routine,
                 const uint32_t *rows, size_t count, float *values) {
    alignas(CACHE_LINE) float registers[REGISTER_ROOM];
    size_t most = routine->register_count <= REGISTER_ROOM / MIND_ROWS ? MIND_ROWS : WIDEST_LANES;
    for (size_t first = 0; first < count; first += most) {
        size_t some = MIN(count - first, most);
        size_t lanes = (some + WIDEST_LANES - 1) / WIDEST_LANES * WIDEST_LANES;
        run_batch(&(batch){minds, crowd, rows + first, some, lanes, registers, NULL}, routine,
                  values ? values + first : NULL);
    }
}

float run_routine_at(const minds *minds, const crowd_view *crowd, const routine *routine,
                     uint32_t row, const area_reader *area) {
    alignas(CACHE_LINE) float registers[REGISTER_ROOM];
    float value;
    run_batch(&(batch){minds, crowd, &row, 1, WIDEST_LANES, registers, area}, routine, &value);
    return value;
}

static bounds bound_operand(const batch *agent, const bounds *registers, store store) {
    float room[WIDEST_LANES];
    return store.kind == IN_REGISTER ? registers[store.index]
                                     : exactly(load_operand(agent, store, room).values[0]);
}

static bounds bound_instruction(const batch *agent, const bounds *registers,
                                const instruction *step) {
    float fact[WIDEST_LANES];
    switch (step->code) {
    case LOAD_AREA:
        return agent->area->read(agent->area->context, (uint32_t)step->subject);
    case LOAD_FACT:
        gather_fact(agent, &agent->minds->domain->variables[step->subject], fact);
        return exactly(fact[0]);
    case DRAW:
        return (bounds){0, 1};
    default:
        return calculate_bounds((arithmetic)step->subject,
                                bound_operand(agent, registers, step->in[0]),
                                bound_operand(agent, registers, step->in[1]),
                                bound_operand(agent, registers, step->in[2]));
    }
}

bounds bound_routine(const minds *minds, const crowd_view *crowd, const routine *routine,
                     uint32_t row, const area_reader *areas) {
    const batch agent = {minds, crowd, &row, 1, WIDEST_LANES, NULL, areas};
    bounds registers[MOST_ROUTINE_REGISTERS];
    FOR_RANGE(i, routine->steps) {
        const instruction *step = &minds->mind->routines->code.program.items[i];
        bounds value = bound_instruction(&agent, registers, step);
        registers[step->out.index] = (bounds){(float)value.least, (float)value.most};
    }
    return bound_operand(&agent, registers, routine->result);
}
