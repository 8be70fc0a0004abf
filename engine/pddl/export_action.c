/* A ground action as the builder's: its effects are written once, and then each case of its
 * precondition makes an action. */
#include "pddl/export.h"

/* Effects that follow one another under the same "when" and "forall". */
typedef struct effect_group {
    exporter *x;
    const uint32_t *types;
    const pddl_effect *first, *end;
} effect_group;

/* No name in PDDL holds a parenthesis, so lemmas clash with none. */
void spell_atom(exporter *x, uint32_t atom) {
    const tuples *atoms = &x->ground.atoms;
    if (x->terse)
        spell_number(&x->text, "", atom);
    else if (atom >= tuples_count(atoms))
        spell_number(&x->text, "(lemma) ", atom - tuples_count(atoms) + 1);
    else
        spell_tuple(&x->text, name_of(&x->ground.model->predicate_names, *tuples_get(atoms, atom)),
                    atoms, atom);
}

void spell_literal(exporter *x, size_t start, const char *separator, literal literal) {
    if (x->text.count > start)
        spell(&x->text, separator);
    if (literal % 2)
        spell(&x->text, "-");
    spell_atom(x, literal / 2);
}

size_t spell_case(exporter *x, const literal *literals, const char *separator) {
    size_t start = x->text.count;
    for (; *literals != END_OF_CASE; literals++)
        spell_literal(x, start, separator, *literals);
    end_string(&x->text);
    return start;
}

static void mark_all(exporter *x, const literal *literals, size_t count) {
    x->mark++;
    for (size_t i = 0; i < count; i++)
        x->marks[literals[i]] = x->mark;
}

/* Adds the loss of the lemmas that rest on what is undone, and keeps each literal once. Where an
 * atom is both added and deleted, it is added. */
static throng_status complete_given(exporter *x, size_t first) {
    numbers *given = &x->given;
    size_t kept = first;
    mark_all(x, given->items + first, given->count - first);
    for (size_t i = first; i < given->count; i++)
        for (const watcher *w = x->watchers[given->items[i] ^ 1]; w; w = w->next) {
            literal lost = 2 * (tuples_count(&x->ground.atoms) + w->lemma) + 1;
            if (x->marks[lost] != x->mark)
                GROUND_PUSH(&x->ground, given, lost);
            x->marks[lost] = x->mark;
        }
    for (size_t i = first; i < given->count; i++)
        if (given->items[i] % 2 == 0 || x->marks[given->items[i] - 1] != x->mark)
            given->items[kept++] = given->items[i];
    given->count = kept;
    GROUND_PUSH(&x->ground, given, END_OF_CASE);
    return THRONG_OK;
}

static throng_status push_given(const effect_group *group) {
    grounding *g = &group->x->ground;
    for (const pddl_effect *effect = group->first; effect != group->end; effect = effect->next) {
        uint32_t atom = find_bound(g, &g->atoms, &effect->atom);
        if (atom != THRONG_NONE && !is_always_true(g, atom))
            GROUND_PUSH(g, &group->x->given, 2 * atom + effect->deletes);
    }
    return THRONG_OK;
}

/* Writes what is given from `first_given` on, once for each case from `first_case` on. */
static throng_status write_conditional(exporter *x, size_t first_case, size_t first_given) {
    grounding *g = &x->ground;
    TRY(complete_given(x, first_given));
    size_t gives = spell_case(x, x->given.items + first_given, ",");
    x->given.count = first_given;
    for (size_t at = first_case; at < g->cases.count; at += case_length(g->cases.items + at) + 1)
        GROUND_PUSH(g, &x->effects,
                    (written_effect){spell_case(x, g->cases.items + at, ","), gives});
    return THRONG_OK;
}

/* What is given unconditionally is left in `given`. */
static throng_status write_group(grounding *g, const void *context) {
    const effect_group *group = context;
    exporter *x = group->x;
    size_t first_case = g->cases.count, first_given = x->given.count;
    if (!group->first->condition)
        return push_given(group);
    TRY(push_cases(g, group->first->condition, group->types, false));
    if (g->cases.count > first_case)
        TRY(push_given(group));
    if (x->given.count > first_given && g->cases.items[first_case] != END_OF_CASE)
        TRY(write_conditional(x, first_case, first_given));
    g->cases.count = first_case;
    return THRONG_OK;
}

static throng_status write_effects(exporter *x, const pddl_action *schema) {
    effect_group group = {x, schema->variables.types, .end = schema->effects};
    while ((group.first = group.end)) {
        while (group.end && group.end->condition == group.first->condition &&
               group.end->slots == group.first->slots)
            group.end = group.end->next;
        TRY(for_each_binding(&x->ground, group.types, group.first, write_group, &group));
    }
    return complete_given(x, 0);
}

/* Globals must hold throughout, so that losing one interrupts the action. */
static size_t spell_needs(exporter *x, const literal *needs, bool globals) {
    size_t start = end_string(&x->text);
    for (; *needs != END_OF_CASE; needs++)
        if (is_global_atom(&x->ground, *needs / 2) == globals)
            spell_literal(x, start, ",", *needs);
    return start;
}

/* Giving what is already needed changes nothing, unless it overrules a conditional effect. */
static size_t spell_gives(exporter *x, const literal *needs) {
    size_t start = end_string(&x->text);
    mark_all(x, needs, x->effects.count > 0 ? 0 : case_length(needs));
    for (const literal *given = x->given.items; *given != END_OF_CASE; given++)
        if (x->marks[*given] != x->mark)
            spell_literal(x, start, ",", *given);
    return start;
}

/* The action's name is the end of `text`, from `name` on. */
static throng_status add_action(exporter *x, throng_action_def def, size_t name,
                                const literal *needs, uint32_t origin) {
    grounding *g = &x->ground;
    size_t facts = spell_needs(x, needs, false);
    size_t globals = spell_needs(x, needs, true);
    size_t gives = spell_gives(x, needs);
    end_string(&x->text);
    TRY(begin_definition(x));
    const char *text = x->text.items;
    x->effect_defs.count = 0;
    for (size_t i = 0; i < x->effects.count; i++)
        GROUND_PUSH(
            g, &x->effect_defs,
            (throng_effect_def){text + x->effects.items[i].when, text + x->effects.items[i].gives});
    def.name = text + name;
    def.needs = text + facts;
    def.during = text + globals;
    def.gives = text + gives;
    def.effects = x->effect_defs.items;
    def.effect_count = x->effect_defs.count;
    x->text.count = name;
    GROUND_PUSH(g, &x->origins, origin);
    return throng_add_action(x->builder, &def, g->error);
}

/* A name means one thing, so further cases are numbered, and so is an action named like a fact. */
void spell_action(exporter *x, uint32_t action, size_t case_number) {
    const pddl_model *model = x->ground.model;
    const uint32_t *tuple = tuples_get(&x->ground.actions, action);
    const char *schema = name_of(&model->action_names, tuple[0]);
    spell_call(&x->text, schema, tuple + 1,
               x->terse ? 0 : tuples_length(&x->ground.actions, action) - 1);
    if (x->terse || case_number > 1 ||
        names_find(&model->predicate_names, text_of(schema)) != THRONG_NONE) {
        spell_number(&x->text, " (", x->terse ? x->origins.count : case_number);
        spell(&x->text, ")");
    }
}

throng_status export_action(exporter *x, uint32_t action) {
    grounding *g = &x->ground;
    throng_action_def def = throng_default_action();
    size_t at = x->first_case[action], end = x->first_case[action + 1];
    if (at == end || !cost_of_action(x, action, &def.cost))
        return THRONG_OK;
    if (x->takes)
        def.takes = x->takes[tuples_get(&g->actions, action)[0]];
    if (x->crews)
        def.crew = x->crews[tuples_get(&g->actions, action)[0]];
    x->text.count = x->given.count = x->effects.count = 0;
    TRY(write_effects(x, bind_action(g, action)));
    for (size_t number = 1; at < end; at += case_length(g->cases.items + at) + 1, number++) {
        size_t name = x->text.count;
        spell_action(x, action, number);
        TRY(add_action(x, def, name, g->cases.items + at, action));
    }
    return THRONG_OK;
}

throng_status export_proofs(exporter *x, uint32_t lemma) {
    grounding *g = &x->ground;
    throng_action_def def = throng_default_action();
    def.cost = 0;
    def.bookkeeping = true;
    x->text.count = x->given.count = x->effects.count = 0;
    GROUND_PUSH(g, &x->given, 2 * (tuples_count(&g->atoms) + lemma));
    GROUND_PUSH(g, &x->given, END_OF_CASE);
    const literal *at = tuples_get(&g->lemmas, lemma);
    for (const literal *end = at + tuples_length(&g->lemmas, lemma) - 1; at < end;
         at += case_length(at) + 1) {
        spell_number(&x->text, "(proof) ", x->origins.count);
        TRY(add_action(x, def, 0, at, THRONG_NONE));
    }
    return THRONG_OK;
}
