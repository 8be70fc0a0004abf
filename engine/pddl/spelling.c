/* The names that ground atoms and actions have in a scenario, and tag lists of them. */
#include "pddl/export.h"

#include <string.h>

static throng_status append(exporter *x, const char *bytes, size_t count) {
    if (!VECTOR_RESERVE(x->ground.memory, &x->text, x->text.count + count + 1))
        return OUT_OF_MEMORY(x->ground.error);
    memcpy(x->text.items + x->text.count, bytes, count);
    x->text.count += count;
    return THRONG_OK;
}

throng_status spell_text(exporter *x, const char *text) {
    return append(x, text, strlen(text));
}

throng_status end_string(exporter *x) {
    return append(x, "", 1);
}

throng_status spell_number(exporter *x, size_t number) {
    char digits[20];
    size_t first = sizeof digits;
    do
        digits[--first] = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return append(x, digits + first, sizeof digits - first);
}

throng_status spell_tuple(exporter *x, const names *symbols, const tuples *set, uint32_t number) {
    const uint32_t *tuple = tuples_get(set, number);
    TRY(spell_text(x, name_of(symbols, tuple[0])));
    for (uint32_t i = 1; i < tuples_length(set, number); i++) {
        TRY(spell_text(x, " "));
        TRY(spell_text(x, name_of(&x->ground.model->object_names, tuple[i])));
    }
    return THRONG_OK;
}

/* No name in PDDL holds a parenthesis, so lemmas clash with none. */
throng_status spell_atom(exporter *x, uint32_t atom) {
    const grounding *g = &x->ground;
    if (x->terse)
        return spell_number(x, atom);
    if (atom < tuples_count(&g->atoms))
        return spell_tuple(x, &g->model->predicate_names, &g->atoms, atom);
    TRY(spell_text(x, "(lemma) "));
    return spell_number(x, atom - tuples_count(&g->atoms) + 1);
}

throng_status spell_literal(exporter *x, size_t start, const char *separator, literal literal) {
    if (x->text.count > start)
        TRY(spell_text(x, separator));
    if (literal % 2)
        TRY(spell_text(x, "-"));
    return spell_atom(x, literal / 2);
}

throng_status spell_case(exporter *x, const literal *literals, const char *separator) {
    for (size_t start = x->text.count; *literals != END_OF_CASE; literals++)
        TRY(spell_literal(x, start, separator, *literals));
    return end_string(x);
}
