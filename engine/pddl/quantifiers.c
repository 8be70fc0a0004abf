/* Quantifiers are moved inwards as they are read, so that each part of a condition is tested as
 * soon as its variables are bound. A quantifier over several variables then works as a join. */
#include "pddl/parser.h"

typedef struct slot_set {
    uint64_t words[PDDL_MAX_VARIABLES / 64];
} slot_set;

static void add_free_slots(const pddl_formula *formula, slot_set *set) {
    if (formula->kind == PDDL_AND || formula->kind == PDDL_OR) {
        FOR_PARTS(part, formula)
            add_free_slots(part, set);
    }
    for (uint32_t i = 0; i < formula->atom.arity; i++)
        if (is_variable(formula->atom.terms[i]))
            bit_set(set->words, slot_of(formula->atom.terms[i]));
}

/* The slots of `among` that the formula mentions. */
static slot_set slots_in(const pddl_formula *formula, slot_set among) {
    slot_set found = {0};
    add_free_slots(formula, &found);
    for (size_t i = 0; i < LENGTH(found.words); i++)
        found.words[i] &= among.words[i];
    return found;
}

static uint32_t count_slots(slot_set set) {
    uint32_t count = 0;
    for (size_t i = 0; i < LENGTH(set.words); i++)
        count += count_bits(set.words[i]);
    return count;
}

/* The lowest slot, or THRONG_NONE if the set is empty. */
static uint32_t first_slot(slot_set set) {
    for (uint32_t i = 0; i < LENGTH(set.words); i++)
        if (set.words[i])
            return 64 * i + lowest_bit(set.words[i]);
    return THRONG_NONE;
}

/* The best variable to bind next is in an atom whose failure settles the parts, beside terms that
 * are bound already. Returns THRONG_NONE if the parts mention none. */
static uint32_t next_slot(const pddl_formula *parts, slot_set unbound, bool universal) {
    uint32_t best = THRONG_NONE, best_rank = 0;
    for (const pddl_formula *part = parts; part; part = part->next) {
        slot_set own = slots_in(part, unbound);
        uint32_t count = count_slots(own);
        bool settles = part->kind == PDDL_ATOM && part->negated == universal;
        uint32_t rank = count == 0 ? 0 : 1 + settles + (settles ? part->atom.arity - count : 0);
        if (rank > best_rank) {
            best = first_slot(own);
            best_rank = rank;
        }
    }
    return best;
}

/* Moves the parts that mention any of `slots`, or else those that mention none, to a new list. */
static pddl_formula *take_parts(pddl_formula **parts, slot_set slots, bool mentioning) {
    pddl_formula *taken = NULL, **end = &taken;
    for (pddl_formula **link = parts, *part; (part = *link);) {
        if ((count_slots(slots_in(part, slots)) > 0) != mentioning) {
            link = (pddl_formula **)&part->next;
            continue;
        }
        *link = (pddl_formula *)part->next;
        *end = part;
        end = (pddl_formula **)&part->next;
    }
    *end = NULL;
    return taken;
}

/* The slot, and all that the parts tie to it through other unbound ones. */
static slot_set slots_tied_to(uint32_t slot, const pddl_formula *parts, slot_set unbound) {
    slot_set tied = {0};
    bit_set(tied.words, slot);
    for (uint32_t before = 0; count_slots(tied) > before;) {
        before = count_slots(tied);
        for (const pddl_formula *part = parts; part; part = part->next) {
            slot_set own = count_slots(slots_in(part, tied)) > 0 ? slots_in(part, unbound) : tied;
            for (size_t i = 0; i < LENGTH(tied.words); i++)
                tied.words[i] |= own.words[i];
        }
    }
    return tied;
}

static throng_status list_free_variables(parser *p, pddl_formula *quantifier) {
    slot_set free = {0};
    add_free_slots(quantifier->parts, &free);
    bit_clear(free.words, quantifier->slot);
    pddl_term *terms;
    PARSER_NEW(p, terms, count_slots(free));
    quantifier->atom.terms = terms;
    for (uint32_t slot; (slot = first_slot(free)) != THRONG_NONE; bit_clear(free.words, slot))
        terms[quantifier->atom.arity++] = PDDL_VARIABLE | slot;
    return THRONG_OK;
}

static throng_status quantify_parts(parser *p, pddl_formula *parts, slot_set unbound, junction *to);

/* `to` is an "and", for an "exists", or an "or", for a "forall". */
static throng_status add_one_quantifier(parser *p, uint32_t slot, pddl_formula *parts,
                                        slot_set unbound, junction *to) {
    pddl_formula *quantifier, *body;
    PARSER_NEW(p, body, 1);
    body->kind = to->kind;
    bit_clear(unbound.words, slot);
    TRY(quantify_parts(p, parts, unbound, &(junction){to->kind, &body->parts}));
    TRY(junction_add(p, to, to->kind == PDDL_OR ? PDDL_FORALL : PDDL_EXISTS, &quantifier));
    quantifier->slot = slot;
    quantifier->parts = body;
    return list_free_variables(p, quantifier);
}

/* Parts that share no unbound variable get quantifiers of their own. */
static throng_status quantify_parts(parser *p, pddl_formula *parts, slot_set unbound,
                                    junction *to) {
    for (*to->end = take_parts(&parts, unbound, false); *to->end;)
        to->end = (const pddl_formula **)&(*to->end)->next;
    while (parts) {
        uint32_t slot = next_slot(parts, unbound, to->kind == PDDL_OR);
        slot_set tied = slots_tied_to(slot, parts, unbound);
        TRY(add_one_quantifier(p, slot, take_parts(&parts, tied, true), tied, to));
    }
    return THRONG_OK;
}

/* "exists" goes into each part of an "or", and "forall" into each part of an "and". */
static throng_status quantify_each(parser *p, const pddl_formula *body, slot_set unbound,
                                   junction *to) {
    junction own, each;
    junction *outer = &own;
    TRY(junction_open(p, body->kind, to, &outer));
    for (pddl_formula *part = (pddl_formula *)body->parts, *next; part; part = next) {
        next = (pddl_formula *)part->next;
        part->next = NULL;
        junction *inner = &each;
        TRY(junction_open(p, to->kind, outer, &inner));
        TRY(quantify_parts(p, part->kind == to->kind ? (pddl_formula *)part->parts : part, unbound,
                           inner));
    }
    return THRONG_OK;
}

throng_status quantify(parser *p, pddl_formula *body, uint32_t first, uint32_t count,
                       junction *to) {
    slot_set unbound = {0};
    for (uint32_t slot = first; slot < first + count; slot++)
        bit_set(unbound.words, slot);
    pddl_formula *parts = (pddl_formula *)body->parts;
    bool splits = parts && !parts->next && (parts->kind == PDDL_AND || parts->kind == PDDL_OR);
    /* A variable that some part leaves out still settles the whole if its type has no objects. */
    slot_set used = splits ? (slot_set){0} : slots_in(body, unbound);
    for (uint32_t slot = first; slot < first + count; slot++)
        if (!bit_get(used.words, slot))
            TRY(add_one_quantifier(p, slot, NULL, unbound, to));
    return splits ? quantify_each(p, parts, unbound, to) : quantify_parts(p, parts, unbound, to);
}

throng_status order_effect_slots(parser *p, pddl_effect *effect) {
    slot_set unbound = {0};
    for (uint32_t i = 0; i < effect->slot_count; i++)
        bit_set(unbound.words, effect->slots[i]);
    uint32_t *slots;
    PARSER_NEW(p, slots, effect->slot_count);
    for (uint32_t i = 0; i < effect->slot_count; i++) {
        uint32_t best = next_slot(effect->condition->parts, unbound, false);
        slots[i] = best == THRONG_NONE ? first_slot(unbound) : best;
        bit_clear(unbound.words, slots[i]);
    }
    effect->slots = slots;
    return THRONG_OK;
}
