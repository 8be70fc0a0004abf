#include "scenario/population.h"

#include "base/scan.h"
#include "domain/lookup.h"

typedef struct binder {
    const throng_scenario *scenario;
    const entry *entry;
    const area_finder *areas;
    arena *arena;
    population *population;
    throng_error *error;
} binder;

static const char *const role_words[] = {[KIND_COLUMN] = "kind",
                                         [GOAL_COLUMN] = "goal",
                                         [SPEED_COLUMN] = "speed",
                                         [ARRIVES_COLUMN] = "arrives"};

/* A target is a fact too, so it comes first. */
static const struct {
    throng_kind kind;
    column_role role;
} named_roles[] = {{THRONG_TARGET, TARGET_COLUMN},
                   {THRONG_FACT, FACT_COLUMN},
                   {THRONG_ATTRIBUTE, ATTRIBUTE_COLUMN}};

static size_t line_of_row(const throng_population *given, size_t row) {
    size_t line = given->header_line;
    FOR_ARRAY(run, given->lines, row == HEADER_ROW ? 0 : given->line_count)
        line = run->row <= row ? run->line + (row - run->row) : line;
    return line;
}

void describe_bad_row(const population *population, size_t row, throng_error *error,
                      const char *format, ...) {
    char cause[sizeof error->message];
    va_list values;
    va_start(values, format);
    text_vprint(cause, sizeof cause, format, values);
    va_end(values);
    const throng_population *given = &population->given;
    source_location where = population->location;
    if (given->file)
        describe_error(error, THRONG_BAD_INPUT, where, "%.*s, line %zu: %s",
                       QUOTE(text_of(given->file)), line_of_row(given, row), cause);
    else if (row == HEADER_ROW)
        describe_error(error, THRONG_BAD_INPUT, where, "in the population, %s", cause);
    else
        describe_error(error, THRONG_BAD_INPUT, where, "row %zu of the population, from 0: %s", row,
                       cause);
}

static throng_status find_role(const binder *b, bound_column *column) {
    suggestion nearest = {.wanted = text_trim(text_of(column->given.name))};
    for (column->role = 0; column->role < LENGTH(role_words); column->role++)
        if (is_word(nearest.wanted, role_words[column->role]))
            return THRONG_OK;
    FOR_ARRAY(named, named_roles, LENGTH(named_roles)) {
        column->role = named->role;
        if (throng_find(b->scenario, named->kind, column->given.name, &column->subject, NULL) ==
            THRONG_OK)
            return THRONG_OK;
    }
    const throng_kind not_of_agents[] = {THRONG_GLOBAL, THRONG_GOOD};
    FOR_ARRAY(kind, not_of_agents, LENGTH(not_of_agents))
        if (throng_find(b->scenario, *kind, column->given.name, &(uint32_t){0}, NULL) == THRONG_OK)
            return REFUSE_ROW(b->population, HEADER_ROW, b->error,
                              "the column '%.*s' names %s, which no agent has one of; remove it, "
                              "or declare an attribute of another name for it",
                              QUOTE(nearest.wanted), kind_phrase(*kind));
    for (size_t i = 0; i < LENGTH(role_words); i++)
        suggestion_offer(&nearest, role_words[i]);
    FOR_ARRAY(named, named_roles, LENGTH(named_roles))
        for (uint32_t i = 0; i < throng_count(b->scenario, named->kind); i++)
            suggestion_offer(&nearest, throng_name(b->scenario, named->kind, i));
    return REFUSE_ROW(b->population, HEADER_ROW, b->error,
                      "the column '%.*s' is no fact, attribute or target, nor kind, goal, speed or "
                      "arrives%s",
                      QUOTE(nearest.wanted),
                      nearest.best ? suggestion_phrase(&nearest) : "; declare it, or remove it");
}

/* What the cells of a column of numbers may be. */
typedef struct cell_range {
    double least, most;
    bool is_whole;
} cell_range;

static cell_range range_of(const binder *b, const bound_column *column) {
    const throng_scenario *scenario = b->scenario;
    switch (column->role) {
    case FACT_COLUMN:
        return (cell_range){0, scenario->domain.variables[column->subject].most, true};
    case ATTRIBUTE_COLUMN:
        return (cell_range){scenario->mind.attributes[column->subject].least,
                            scenario->mind.attributes[column->subject].most, false};
    case SPEED_COLUMN:
        return (cell_range){1e-3, 1e6, false};
    case ARRIVES_COLUMN:
        return (cell_range){0, LARGEST_NUMBER, false};
    default:
        return (cell_range){0, THRONG_NONE - 1, true};
    }
}

static throng_status check_numbers(const binder *b, const bound_column *column, cell_range range) {
    for (size_t row = 0; row < b->population->given.rows; row++) {
        double cell = cell_at(&column->given, row);
        /* An attribute's range was rounded to floats, as its value will be. */
        cell = column->role == ATTRIBUTE_COLUMN && fabs(cell) < 3e38 ? (float)cell : cell;
        if (isnan(cell) ||
            (range.is_whole ? is_whole_up_to(cell, range.most)
                            : cell >= range.least && cell <= range.most && fabs(cell) < 3e38))
            continue;
        return REFUSE_ROW(
            b->population, row, b->error, "'%.*s' must be %s from %.*g to %.*g, not %.7g",
            QUOTE(text_of(column->given.name)), range.is_whole ? "a whole number" : "a number",
            range.is_whole ? 10 : 6, range.least, range.is_whole ? 10 : 6, range.most, cell);
    }
    return THRONG_OK;
}

static throng_status find_recipe(const binder *b, size_t row, uint32_t kind, uint32_t *meaning) {
    const entry *entry = b->entry;
    for (*meaning = 0; entry && *meaning < entry->all_recipe_count; ++*meaning)
        if (entry->recipes[*meaning].kind == kind)
            return THRONG_OK;
    return REFUSE_ROW(b->population, row, b->error,
                      "the kind '%s' must come in by an entry that has it under `kinds`, if only "
                      "with a weight of 0",
                      throng_name(b->scenario, THRONG_AGENT_KIND, kind));
}

static throng_kind kind_in(const bound_column *column) {
    return column->role == KIND_COLUMN   ? THRONG_AGENT_KIND
           : column->role == GOAL_COLUMN ? THRONG_GOAL
                                         : THRONG_AREA;
}

/* Only a file's reader takes words for true and false. */
static const char *describe_cells(const binder *b, const bound_column *column) {
    bool is_flag = column->role == FACT_COLUMN && range_of(b, column).most == 1;
    return is_flag && b->population->given.file ? "true or false, yes or no, 1 or 0, or empty"
                                                : "a number";
}

static throng_status find_meaning(const binder *b, const bound_column *column, size_t row,
                                  uint32_t cell) {
    uint32_t number = cell, *meaning = &column->meanings[cell];
    const char *label = column->given.label_count > 0 ? column->given.labels[cell] : NULL;
    if (label && column->role > GOAL_COLUMN && column->role != TARGET_COLUMN)
        return REFUSE_ROW(b->population, row, b->error, "'%.*s' must be %s, not '%.*s'",
                          QUOTE(text_of(column->given.name)), describe_cells(b, column),
                          QUOTE(text_of(label)));
    throng_error cause;
    throng_status status = !label ? THRONG_OK
                           : b->areas && column->role == TARGET_COLUMN
                               ? b->areas->find(b->areas->world, label, &number, &cause)
                               : throng_find(b->scenario, kind_in(column), label, &number, &cause);
    TRY_MEMORY(b->error, status != THRONG_NO_MEMORY);
    if (status != THRONG_OK)
        return REFUSE_ROW(b->population, row, b->error, "under '%.*s', %s",
                          QUOTE(text_of(column->given.name)), cause.message);
    if (column->role == KIND_COLUMN)
        return find_recipe(b, row, number, meaning);
    numbers *goals = &b->population->goals;
    *meaning = column->role == GOAL_COLUMN ? goals->count : number;
    if (column->role == GOAL_COLUMN)
        goals->items[goals->count++] = number;
    return THRONG_OK;
}

/* Only labels that some row has are looked up, so that an error has a row to name. */
static throng_status find_meanings(const binder *b, bound_column *column) {
    size_t count = column->given.label_count > 0 ? column->given.label_count
                                                 : throng_count(b->scenario, kind_in(column));
    TRY(check_numbers(b, &(bound_column){column->given, KIND_COLUMN, 0, NULL},
                      (cell_range){0, (double)count - 1, true}));
    column->meanings = ARENA_NEW(b->arena, uint32_t, count);
    TRY_MEMORY(b->error, column->meanings);
    memset(column->meanings, 0xFF, count * sizeof *column->meanings);
    if (column->role == GOAL_COLUMN)
        TRY_MEMORY(b->error, b->population->goals.items = ARENA_NEW(b->arena, uint32_t, count));
    for (size_t row = 0; row < b->population->given.rows; row++) {
        double cell = cell_at(&column->given, row);
        if (!isnan(cell) && column->meanings[(uint32_t)cell] == THRONG_NONE)
            TRY(find_meaning(b, column, row, (uint32_t)cell));
    }
    return THRONG_OK;
}

static throng_status name_column(const binder *b, bound_column *column) {
    population *population = b->population;
    TRY(find_role(b, column));
    for (const bound_column *earlier = population->columns.items; earlier < column; earlier++)
        if (earlier->role == column->role && earlier->subject == column->subject)
            return REFUSE_ROW(population, HEADER_ROW, b->error, "two columns are named '%.*s'",
                              QUOTE(text_of(column->given.name)));
    population->kinds = column->role == KIND_COLUMN ? column : population->kinds;
    population->arrivals = column->role == ARRIVES_COLUMN ? column : population->arrivals;
    return THRONG_OK;
}

throng_status bind_population(const throng_scenario *scenario, const entry *entry,
                              const area_finder *areas, const throng_population *given,
                              source_location location, arena *arena, population *bound,
                              throng_error *error) {
    const binder b = {scenario, entry, areas, arena, bound, error};
    *bound = (population){*given, location, .tick_seconds = scenario->tick_seconds};
    TRY_MEMORY(error, NEW_LIST(arena, &bound->columns, given->column_count));
    for (size_t i = 0; i < given->column_count; i++) {
        bound->columns.items[i].given = given->columns[i];
        TRY(name_column(&b, &bound->columns.items[i]));
    }
    FOR_EACH(column, bound->columns)
        TRY(column->given.label_count > 0 || column->role <= GOAL_COLUMN
                ? find_meanings(&b, column)
                : check_numbers(&b, column, range_of(&b, column)));
    return THRONG_OK;
}
