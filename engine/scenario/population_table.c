#include "scenario/population_table.h"

#include "base/scan.h"

static throng_status check_column_layout(const throng_population_column *column, size_t rows,
                                         throng_error *error) {
    REQUIRE(error, column->name && (column->cells || rows == 0));
    REQUIRE(error, (unsigned)column->type <= THRONG_DOUBLE);
    REQUIRE(error, column->labels || column->label_count == 0);
    if (column->label_count > THRONG_MAX_DEFINITIONS)
        return REFUSE(error, "the column '%.*s' passes the limit of %d labels",
                      QUOTE(text_of(column->name)), THRONG_MAX_DEFINITIONS);
    for (size_t i = 0; i < column->label_count; i++)
        REQUIRE(error, column->labels[i]);
    return THRONG_OK;
}

throng_status check_population_layout(const throng_population *given, throng_error *error) {
    REQUIRE(error, given->columns || given->column_count == 0);
    REQUIRE(error, (given->lines || given->line_count == 0) && given->line_count <= given->rows);
    if (given->rows > THRONG_MAX_AGENTS || given->column_count > THRONG_MAX_COLUMNS)
        return REFUSE(error, "a population may have at most %d rows and %d columns",
                      THRONG_MAX_AGENTS, THRONG_MAX_COLUMNS);
    FOR_ARRAY(column, given->columns, given->column_count)
        TRY(check_column_layout(column, given->rows, error));
    return THRONG_OK;
}

static const char *copy_string(arena *arena, const char *string) {
    return arena_text(arena, string, strlen(string));
}

static bool copy_column(arena *arena, throng_population_column *column, size_t rows) {
    const char **labels = ARENA_NEW(arena, const char *, column->label_count);
    bool is_copied = labels && (column->name = copy_string(arena, column->name));
    for (size_t i = 0; is_copied && i < column->label_count; i++)
        is_copied = (labels[i] = copy_string(arena, column->labels[i]));
    column->labels = labels;
    return is_copied &&
           (column->cells = arena_copy(arena, column->cells, rows, cell_size(column->type)));
}

static bool copy_population(arena *arena, throng_population *copy) {
    throng_population_column *columns =
        arena_copy(arena, copy->columns, copy->column_count, sizeof *columns);
    copy->columns = columns;
    copy->lines = arena_copy(arena, copy->lines, copy->line_count, sizeof *copy->lines);
    bool is_copied =
        columns && copy->lines && (!copy->file || (copy->file = copy_string(arena, copy->file)));
    for (size_t i = 0; is_copied && i < copy->column_count; i++)
        is_copied = copy_column(arena, &columns[i], copy->rows);
    return is_copied;
}

/* A goal of several facts, or a comparison, must be prepared. Any other is looked up later, when an
 * error can name its row. */
static throng_status draft_goal_labels(draft *draft, const throng_population_column *column,
                                       throng_error *error) {
    range tags;
    for (size_t i = 0; i < column->label_count; i++) {
        text label = text_trim(text_of(column->labels[i]));
        if (strpbrk(column->labels[i], "&<=>"))
            TRY(draft_tags(draft, column->labels[i], AS_GOAL, &tags, error));
        else
            TRY(draft_note_read(draft, text_after(label, *label.start == '-'), error));
    }
    return THRONG_OK;
}

throng_status draft_population(draft *draft, const throng_population *given,
                               population_table **table, throng_error *error) {
    *table = NULL;
    TRY(check_population_layout(given, error));
    if (given->rows == 0 && given->column_count == 0)
        return THRONG_OK;
    population_table *made = create_with_memory(&draft->arena.memory->allocator, sizeof *made);
    TRY_MEMORY(error, made);
    *table = population_table_hold(made);
    made->arena.memory = &made->memory;
    made->given = *given;
    made->location = draft_location(draft, given->file);
    TRY_MEMORY(error, copy_population(&made->arena, &made->given));
    FOR_ARRAY(column, given->columns, given->column_count) {
        text name = text_trim(text_of(column->name));
        if (is_word(name, "goal"))
            TRY(draft_goal_labels(draft, column, error));
        else if (!is_listed(name, "kind speed arrives"))
            TRY(draft_note_column(draft, name, error));
    }
    return THRONG_OK;
}

population_table *population_table_hold(population_table *table) {
    table->holders++;
    return table;
}

void population_table_release(population_table *table) {
    if (!table || --table->holders > 0)
        return;
    arena_release(&table->arena);
    destroy_with_memory(table);
}
