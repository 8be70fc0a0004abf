/* --trace: a run's events as JSON Lines, in order of occurrence.
 *
 * A tick reports each agent once, with flags for all that happened to it. The trace tells the same
 * news phase by phase, so it passes over the events once for each phase. */
#include "common/observer.h"
#include "event_batch.h"
#include "stock_changes.h"

#include <stdlib.h>

enum { KIND_COUNT = THRONG_GOOD + 1 };

/* A name as a JSON string, quoted and escaped once for the whole trace. */
typedef struct quoted_name {
    char *text;
    size_t size;
} quoted_name;

typedef struct trace {
    output_file file;
    const throng_world *world;
    const throng_scenario *scenario;
    stock_watch stock;
    const throng_events *events;
    uint64_t tick;
    quoted_name *names[KIND_COUNT]; /* Each list ends with a null text. */
    uint32_t fact_count;
    batch batch;
    uint32_t *fact_values; /* For a batch of spawns: BATCH_AGENTS values for each fact. */
} trace;

typedef struct phase {
    uint16_t flags;
    void (*put_lines)(trace *self, size_t member);
} phase;

/* Null if memory ran out. */
static char *quote(const char *text) {
    json_t *name = json_string(text);
    char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    json_decref(name);
    return quoted;
}

static void put_name(trace *self, throng_kind kind, uint32_t index) {
    if (index == THRONG_NONE) {
        put_text(&self->file, "null");
        return;
    }
    const quoted_name *name = &self->names[kind][index];
    put_bytes(&self->file, name->text, name->size);
}

static inline void start_line(trace *self, const char *event) {
    put_text(&self->file, "{\"tick\":");
    put_number(&self->file, self->tick);
    put_text(&self->file, ",\"event\":\"");
    put_text(&self->file, event);
    put_text(&self->file, "\"");
}

static inline void put_key(trace *self, const char *key) {
    put_text(&self->file, ",\"");
    put_text(&self->file, key);
    put_text(&self->file, "\":");
}

static inline void start_agent_line(trace *self, const char *event, size_t member) {
    start_line(self, event);
    put_key(self, "agent");
    put_number(&self->file, self->batch.infos[member].number);
}

static inline void put_field(trace *self, const char *key, throng_kind kind, uint32_t index) {
    put_key(self, key);
    put_name(self, kind, index);
}

/* An area that a host has created is not among the scenario's names. */
static void put_area(trace *self, uint32_t area) {
    if (area < throng_count(self->scenario, THRONG_AREA)) {
        put_field(self, "area", THRONG_AREA, area);
        return;
    }
    char *quoted = quote(label_of_area(self->world, area).text);
    put_key(self, "area");
    put_text(&self->file, quoted ? quoted : "null");
    free(quoted);
}

static void end_line(trace *self) {
    put_text(&self->file, "}\n");
}

static void put_flip(trace *self, const throng_flip *flip) {
    start_line(self, "global");
    put_field(self, "name", THRONG_GLOBAL, flip->global);
    put_key(self, "value");
    put_text(&self->file, flip->value ? "true" : "false");
    end_line(self);
}

static const char *interruption_reason(uint16_t flags) {
    if (flags & THRONG_BROKEN)
        return "\"while\"";
    if (flags & THRONG_GAVE_UP)
        return "\"gave up\"";
    if (flags & THRONG_DISPLACED)
        return "\"displaced\"";
    return flags & THRONG_FAILED ? "\"failed\"" : "\"goal\"";
}

static void put_interruption(trace *self, size_t member) {
    size_t index = self->batch.indices[member];
    start_agent_line(self, "interrupt", member);
    put_field(self, "action", THRONG_ACTION, self->events->ended[index]);
    put_key(self, "reason");
    put_text(&self->file, interruption_reason(self->events->flags[index]));
    end_line(self);
}

static void put_end(trace *self, size_t member) {
    start_agent_line(self, "end", member);
    put_field(self, "action", THRONG_ACTION, self->events->ended[self->batch.indices[member]]);
    end_line(self);
}

/* A counter is written as in a tag list, with its value inside the quotes. */
static void put_fact(trace *self, uint32_t fact, uint32_t value) {
    const quoted_name *name = &self->names[THRONG_FACT][fact];
    put_bytes(&self->file, name->text, name->size - 1);
    if (throng_fact_most(self->scenario, fact) > 1) {
        put_text(&self->file, " = ");
        put_number(&self->file, value);
    }
    put_text(&self->file, "\"");
}

static void put_facts(trace *self, size_t member) {
    bool first = true;
    put_text(&self->file, "[");
    for (uint32_t fact = 0; fact < self->fact_count; fact++) {
        uint32_t value = self->fact_values[(size_t)fact * BATCH_AGENTS + member];
        if (value == 0)
            continue;
        if (!first)
            put_text(&self->file, ",");
        put_fact(self, fact, value);
        first = false;
    }
    put_text(&self->file, "]");
}

static void put_spawn(trace *self, size_t member) {
    const throng_agent_info *info = &self->batch.infos[member];
    start_agent_line(self, "spawn", member);
    put_field(self, "entry", THRONG_ENTRY, entry_of(self->events, info->number));
    put_field(self, "goal", THRONG_GOAL, info->goal);
    put_key(self, "facts");
    put_facts(self, member);
    end_line(self);
}

static void put_bare_event(trace *self, const char *event, size_t member) {
    start_agent_line(self, event, member);
    end_line(self);
}

static void put_begin(trace *self, size_t member) {
    uint32_t until = self->batch.infos[member].step.until;
    size_t index = self->batch.indices[member];
    start_agent_line(self, "begin", member);
    put_field(self, "action", THRONG_ACTION, self->events->begun[index]);
    if (until != THRONG_NONE)
        put_field(self, "until", THRONG_GOAL, until);
    if (self->events->areas && self->events->areas[index] != THRONG_NONE)
        put_area(self, self->events->areas[index]);
    end_line(self);
}

static void put_decision(trace *self, size_t member) {
    uint16_t flags = self->events->flags[self->batch.indices[member]];
    if (flags & THRONG_RESUMED)
        put_bare_event(self, "resume", member);
    if (flags & THRONG_FINISHED)
        put_bare_event(self, "finish", member);
    if (flags & THRONG_THINKS)
        put_bare_event(self, "think", member);
    if (flags & THRONG_STICKS)
        put_bare_event(self, "stuck", member);
    if (flags & THRONG_BEGAN)
        put_begin(self, member);
}

static const phase phases[] = {
    {THRONG_INTERRUPTED, put_interruption},
    {THRONG_COMPLETED, put_end},
    {THRONG_SPAWNED, put_spawn},
    {THRONG_RESUMED | THRONG_FINISHED | THRONG_THINKS | THRONG_STICKS | THRONG_BEGAN, put_decision},
};

static void put_area_event(trace *self, const char *event, size_t member) {
    start_agent_line(self, event, member);
    put_area(self, self->events->visits[self->batch.indices[member]].area);
    end_line(self);
}

static void put_visit(trace *self, size_t member) {
    uint32_t flags = self->events->visits[self->batch.indices[member]].flags;
    if (flags & THRONG_DIVERTED)
        put_area_event(self, "divert", member);
    if (flags & THRONG_TURNED_AWAY)
        put_area_event(self, "balk", member);
    if (flags & THRONG_QUEUED)
        put_area_event(self, "queue", member);
    if (flags & THRONG_SERVED)
        put_area_event(self, "serve", member);
}

static void look_up_facts(trace *self, const throng_world *world) {
    for (uint32_t fact = 0; fact < self->fact_count; fact++)
        expect_ok(throng_get_fact(world, self->batch.agents, self->batch.count, fact,
                                  &self->fact_values[(size_t)fact * BATCH_AGENTS], NULL));
}

static void put_phase(trace *self, const throng_world *world, const phase *which) {
    while (next_events(&self->batch, world, self->events, which->flags)) {
        if (which->flags == THRONG_SPAWNED)
            look_up_facts(self, world);
        for (size_t member = 0; member < self->batch.count; member++)
            which->put_lines(self, member);
    }
}

static void put_stock(void *state, uint32_t area, uint32_t good, uint64_t amount) {
    trace *self = state;
    start_line(self, "stock");
    put_area(self, area);
    put_field(self, "good", THRONG_GOOD, good);
    put_key(self, "amount");
    put_number(&self->file, amount);
    end_line(self);
}

static exit_status trace_tick(void *state, run *current, const throng_events *events) {
    trace *self = state;
    self->events = events;
    self->tick = events->tick;
    for (size_t i = 0; i < events->flip_count; i++)
        put_flip(self, &events->flips[i]);
    for (size_t i = 0; i < COUNT_OF(phases); i++)
        put_phase(self, current->world, &phases[i]);
    while (next_visits(&self->batch, current->world, events))
        for (size_t member = 0; member < self->batch.count; member++)
            put_visit(self, member);
    visit_stock_changes(&self->stock, current->world, put_stock, self);
    return EXIT_DONE;
}

static exit_status free_names(void *state) {
    trace *self = state;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (const quoted_name *name = self->names[kind]; name && name->text; name++)
            free(name->text);
        free(self->names[kind]);
        self->names[kind] = NULL;
    }
    free(self->fact_values);
    self->fact_values = NULL;
    close_stock_watch(&self->stock);
    return EXIT_DONE;
}

static bool quote_names(trace *self, throng_kind kind) {
    uint32_t count = throng_count(self->scenario, kind);
    quoted_name *names = self->names[kind] = calloc((size_t)count + 1, sizeof *names);
    for (uint32_t i = 0; names && i < count; i++) {
        names[i].text = quote(throng_name(self->scenario, kind, i));
        if (!names[i].text)
            return false;
        names[i].size = strlen(names[i].text);
    }
    return names;
}

static exit_status update_names(trace *self, const run *current) {
    free_names(self);
    self->world = current->world;
    self->scenario = current->scenario;
    if (!open_stock_watch(&self->stock, current->world))
        return fail_for_memory();
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (!quote_names(self, (throng_kind)kind))
            return fail_for_memory();
    self->fact_count = throng_count(self->scenario, THRONG_FACT);
    self->fact_values = calloc(self->fact_count + 1, BATCH_AGENTS * sizeof *self->fact_values);
    return self->fact_values ? EXIT_DONE : fail_for_memory();
}

static exit_status trace_edit(void *state, run *current) {
    trace *self = state;
    self->tick = current->ticks;
    start_line(self, "edit");
    end_line(self);
    return update_names(self, current);
}

static exit_status begin_trace(void *state, run *current, const char *path) {
    trace *self = state;
    exit_status status = update_names(self, current);
    return status == EXIT_DONE ? open_output(&self->file, path) : status;
}

const observer trace_observer = {.state_bytes = sizeof(trace),
                                 .begin = begin_trace,
                                 .next_needed_tick = needs_no_empty_tick,
                                 .after_tick = trace_tick,
                                 .after_edit = trace_edit,
                                 .close = free_names};
