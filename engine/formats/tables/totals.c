/* A row of totals in a table, which would count everyone above it again. */
#include "formats/tables/tables.h"
#include "formats/text/quantity.h"

#include <math.h>

typedef struct column_sum {
    double above;
    bool is_used; /* The scenario uses the column for more than a name. */
} column_sum;

/* How a row's cells compare with the sums of those above. */
typedef struct comparison {
    bool some_match, used_match, used_differ;
    bool has_label; /* A cell is text or empty, as where a total has its label. */
} comparison;

static comparison add_to_sums(const table *read, const table_row *row, column_sum *sums) {
    comparison found = {0};
    for (size_t i = 0; i < read->column_count; i++) {
        quantity cell;
        bool is_quantity =
            is_digit(*row->cells[i]) && parse_quantity(text_of(row->cells[i]), &cell);
        found.has_label |= !is_quantity;
        if (!is_quantity || cell.dimension == TIME_OF_DAY)
            continue;
        bool is_sum = fabs(cell.value - sums[i].above) <= 1e-9 * cell.value;
        found.some_match |= is_sum && cell.value > 0;
        found.used_match |= is_sum && cell.value > 0 && sums[i].is_used;
        found.used_differ |= !is_sum && sums[i].is_used;
        sums[i].above += cell.value;
    }
    return found;
}

static bool says_total(const table *read, const table_row *row) {
    for (size_t i = 0; i < read->column_count; i++)
        for (text rest = text_of(row->cells[i]); rest.length > 0; scan_while(&rest, " :-()"))
            if (is_listed(scan_until(&rest, " :-()"),
                          "total totals subtotal totale totaal totalt sum suma summa summe somme "
                          "gesamt gesamtsumme gesamtergebnis insgesamt"))
                return true;
    return false;
}

bool check_for_totals(reader *r, const column_uses *uses, const table *read) {
    column_sum sums[MAX_NAMED];
    for (size_t i = 0; i < read->column_count; i++) {
        column_use use = use_of_column(uses, read->columns[i]);
        sums[i] = (column_sum){0, use != UNUSED && use != IN_NAME};
    }
    const table_row *rows = read->rows.items, *doubted = NULL;
    for (size_t i = 0; i < read->rows.count; i++) {
        comparison found = add_to_sums(read, &rows[i], sums);
        bool adds_up = i >= 2 && found.used_match && !found.used_differ;
        bool is_labelled = found.some_match && says_total(read, &rows[i]);
        if (adds_up && is_labelled)
            return REJECT(
                r, ON_LINE(read, rows[i].line, "this row is the total of those above; remove it"));
        if (is_labelled || (adds_up && found.has_label && i + 1 == read->rows.count))
            doubted = &rows[i];
    }
    return !doubted ||
           reader_warn(r, ON_LINE(read, doubted->line,
                                  "this row has the sum of those above; remove it if it is "
                                  "a total, or else move it to the top"));
}
