/* Turns each comparison of a numeric global into a global of its own, before the domain is
 * compiled. */
#include "base/decimal.h"
#include "domain/lookup.h"
#include "scenario/scenario.h"

#include <float.h>
#include <stdio.h>

enum { NUMBER_BYTES = 24 };

typedef struct expansion {
    draft *draft;
    arena *scratch;
    names names;       /* Of the numbers and their comparisons. */
    uint32_t *globals; /* For each of those names. */
    throng_error *error;
} expansion;

/* The fewest digits that give the number back, with a point in every locale. */
static void spell_number(float number, char written[NUMBER_BYTES]) {
    double read = 0;
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(written, NUMBER_BYTES, "%.*g", digits, number == 0 ? 0.0 : (double)number);
        char *comma = strchr(written, ',');
        if (comma)
            *comma = '.';
        if (parse_number(text_of(written), &read) && (float)read == number)
            return;
    }
}

static void add_comparison(draft *draft, uint32_t number, const tag *written, text name) {
    numeric_global *source = &draft->globals.items[number].numeric;
    const numeric_global comparison = {GLOBAL_COMPARISON, written->relation, written->number,
                                       source->next};
    source->next = (uint32_t)draft->globals.count;
    draft->globals.items[draft->globals.count++] =
        (draft_global){.own.tags = {(uint32_t)draft->tags.count, 1},
                       .starts = bit_for_number(&comparison, source->value),
                       .numeric = comparison};
    draft->tags.items[draft->tags.count++] = (tag){name, written->location, .role = DEFINES_GLOBAL};
}

static throng_status name_comparison(expansion *x, tag *written, uint32_t number) {
    char constant[NUMBER_BYTES], spelling[THRONG_MAX_NAME_BYTES + 1];
    text own = draft_name(x->draft, x->draft->globals.items[number].own)->name;
    spell_number(written->number, constant);
    if (snprintf(spelling, sizeof spelling, "%.*s %s %s", (int)own.length, own.start,
                 relation_symbol(written->relation), constant) > THRONG_MAX_NAME_BYTES)
        return REFUSE_AT(x->error, written->location, "a comparison may have at most %d bytes",
                         THRONG_MAX_NAME_BYTES);
    size_t known = x->names.spellings.count;
    uint32_t index = names_add(&x->names, x->scratch, text_of(spelling));
    TRY_MEMORY(x->error, index != THRONG_NONE);
    text name = x->names.spellings.items[index];
    if (index == known)
        add_comparison(x->draft, number, written, name);
    *written = (tag){name, written->location, .role = written->role, .joined = written->joined};
    return THRONG_OK;
}

static throng_status expand_tag(expansion *x, tag *written, uint32_t number) {
    bool changes = written->relation == IS_EQUAL || written->relation >= GOES_UP;
    if (written->role == AS_SETTING && !changes)
        return REFUSE_AT(x->error, written->location,
                         "'%.*s' is a number, so set it with '=', '+=' or '-=' and a value",
                         QUOTE(written->name));
    if (written->role == AS_SETTING) {
        written->role = AS_LABEL; /* The domain passes over it, and compile_events reads it. */
        memcpy(&written->amount, &written->number, sizeof written->amount);
        return THRONG_OK;
    }
    if (!tag_has_amount(written))
        return THRONG_OK;
    if (written->relation >= GOES_UP || written->role == AS_EFFECT || written->role == AS_START)
        return REFUSE_AT(x->error, written->location,
                         "'%.*s' is a global, which only an event or the host can change",
                         QUOTE(written->name));
    return name_comparison(x, written, number);
}

static throng_status expand_tags(expansion *x) {
    draft *draft = x->draft;
    for (uint32_t i = 0; i < draft->globals.count; i++) {
        if (draft->globals.items[i].numeric.sort != GLOBAL_NUMBER)
            continue;
        uint32_t index =
            names_add(&x->names, x->scratch, draft_name(draft, draft->globals.items[i].own)->name);
        TRY_MEMORY(x->error, index != THRONG_NONE);
        x->globals[index] = i;
    }
    size_t number_count = x->names.spellings.count;
    for (size_t i = 0, count = draft->tags.count; i < count; i++) {
        tag *written = &draft->tags.items[i];
        uint32_t index =
            tag_is_mention(written) ? names_find(&x->names, written->name) : THRONG_NONE;
        if (index < number_count)
            TRY(expand_tag(x, written, x->globals[index]));
    }
    return THRONG_OK;
}

throng_status expand_comparisons(draft *draft, arena *scratch, throng_error *error) {
    bool has_numbers = false;
    FOR_EACH(global, draft->globals)
        has_numbers |= global->numeric.sort == GLOBAL_NUMBER;
    if (!has_numbers)
        return THRONG_OK;
    size_t most_added = 0;
    FOR_EACH(written, draft->tags)
        most_added += tag_has_amount(written);
    tag *tags = ARENA_NEW(scratch, tag, draft->tags.count + most_added);
    draft_global *globals = ARENA_NEW(scratch, draft_global, draft->globals.count + most_added);
    expansion x = {draft, scratch, .globals = ARENA_NEW(scratch, uint32_t, draft->globals.count),
                   .error = error};
    TRY_MEMORY(error, tags && globals && x.globals);
    draft->tags.items = memcpy(tags, draft->tags.items, draft->tags.count * sizeof *tags);
    draft->globals.items =
        memcpy(globals, draft->globals.items, draft->globals.count * sizeof *globals);
    throng_status status = expand_tags(&x);
    names_release(&x.names, scratch->memory);
    return status;
}
