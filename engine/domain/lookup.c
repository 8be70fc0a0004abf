#include "domain/lookup.h"

#include "base/tokens.h"

#include <stdio.h>
#include <string.h>

#define KIND(kind) (1U << (kind))
#define VARIABLES (KIND(THRONG_FACT) | KIND(THRONG_GLOBAL))
#define ANY_KIND (VARIABLES | KIND(THRONG_ACTION) | KIND(THRONG_TASK))
#define RELATION(relation) (1U << (relation))
#define LITERALS (RELATION(IS_TRUE) | RELATION(IS_FALSE))
#define VALUES (LITERALS | RELATION(IS_EQUAL))
#define CHANGES (VALUES | RELATION(GOES_UP) | RELATION(GOES_DOWN))
#define TESTS                                                                                      \
    (VALUES | RELATION(IS_LESS) | RELATION(IS_AT_MOST) | RELATION(IS_MORE) | RELATION(IS_AT_LEAST))

#define NOT_ADVICE "; for \"not\", put a hyphen before the name, as in -Name"

static const struct {
    unsigned kinds, relations;
    const char *allowed;
} roles[] = {
    [AS_NEED] = {VARIABLES, TESTS, "only a fact or a global can be needed"},
    [AS_EFFECT] = {VARIABLES, CHANGES, "only a fact or a global can be given"},
    [AS_AWAITED] = {KIND(THRONG_GLOBAL), LITERALS, "only a global can be awaited"},
    [AS_STEP] = {ANY_KIND, TESTS, ""},
    [AS_GOAL] = {ANY_KIND, TESTS, ""},
    [AS_START] = {KIND(THRONG_FACT), VALUES, "an agent can start only with facts"},
    [AS_SETTING] = {VARIABLES, VALUES, "only a fact or a global can be set"},
    [AS_ACTION] = {KIND(THRONG_ACTION), LITERALS, "an action is wanted here"},
};

const char *kind_phrase(throng_kind kind) {
    static const char *const phrases[] = {[THRONG_FACT] = "a fact",
                                          [THRONG_GLOBAL] = "a global",
                                          [THRONG_ACTION] = "an action",
                                          [THRONG_TASK] = "a task",
                                          [THRONG_ENTRY] = "an entry",
                                          [THRONG_GOAL] = "a goal",
                                          [THRONG_AREA] = "an area",
                                          [THRONG_EVENT] = "an event",
                                          [THRONG_AGENT_KIND] = "a kind of agent",
                                          [THRONG_ATTRIBUTE] = "an attribute",
                                          [THRONG_FIELD] = "a field",
                                          [THRONG_DECIDER] = "a decider",
                                          [THRONG_CHOICE] = "a choice",
                                          [THRONG_TARGET] = "a target",
                                          [THRONG_GOOD] = "a good"};
    return phrases[kind];
}

static meaning meaning_of(const domain *domain, text name) {
    name_buffer buffer;
    uint32_t number = names_find(&domain->names, normal_name(domain->normaliser, name, &buffer));
    return number == THRONG_NONE ? NO_MEANING : domain->meanings.items[number];
}

static const char *suggest(const domain *domain, unsigned kinds, suggestion *suggestion) {
    for (size_t i = 0; i < domain->meanings.count; i++)
        if (kinds & KIND(domain->meanings.items[i].kind))
            suggestion_offer(suggestion, domain->names.spellings.items[i].start);
    return suggestion_phrase(suggestion);
}

throng_status lookup_name(const domain *domain, throng_kind kind, text name, uint32_t *index,
                          throng_error *error) {
    bool marked = kind == THRONG_GLOBAL && name.length > 0 && name.start[0] == '#';
    suggestion suggestion = {.wanted = text_after(name, marked)};
    meaning found = meaning_of(domain, suggestion.wanted);
    if (found.kind != kind)
        return REFUSE(error, "'%.*s' is not %s%s", QUOTE(name), kind_phrase(kind),
                      suggest(domain, KIND(kind), &suggestion));
    *index = found.index;
    return THRONG_OK;
}

throng_status lookup_among(const names *names, throng_kind kind, text name,
                           source_location location, uint32_t *index, throng_error *error) {
    uint32_t found = names_find(names, name);
    if (found != THRONG_NONE) {
        *index = found;
        return THRONG_OK;
    }
    suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < names->spellings.count; i++)
        suggestion_offer(&suggestion, names->spellings.items[i].start);
    return REFUSE_AT(error, location, "'%.*s' is not %s%s", QUOTE(name), kind_phrase(kind),
                     suggestion_phrase(&suggestion));
}

static bool is_known(const domain *domain, text name) {
    return meaning_of(domain, text_trim(name)).index != THRONG_NONE;
}

/* Whether the name has `word` straight after a known name, or starts with it before one. */
static bool is_split_by(const domain *domain, text name, const char *word) {
    text mark = text_of(word);
    for (size_t at = 0; at + mark.length <= name.length; at++) {
        text before = {name.start, at}, after = text_after(name, at + mark.length);
        if (text_same((text){name.start + at, mark.length}, mark) &&
            (is_known(domain, before) || (at == 0 && is_known(domain, after))))
            return true;
    }
    return false;
}

bool is_negation_in_words(const domain *domain, text name) {
    static const char *const negations[] = {"not ", "no ", "~", "\xC2\xAC", " is false", " false"};
    for (size_t i = 0; i < LENGTH(negations); i++)
        if (is_split_by(domain, name, negations[i]))
            return true;
    return false;
}

const char *wording_advice(const domain *domain, const tag *tag) {
    if (is_negation_in_words(domain, tag->name))
        return NOT_ADVICE;
    if (is_split_by(domain, tag->name, " or "))
        return tag->role == AS_GOAL
                   ? "; list goals with commas, and each agent draws one"
                   : "; a list has no \"or\", so write an action or a method for each case";
    if (is_split_by(domain, tag->name, " and ") || is_split_by(domain, tag->name, " + "))
        return tag->role == AS_GOAL ? "; join a goal's facts with '&'"
                                    : "; separate tags with commas";
    if (is_split_by(domain, tag->name, "+"))
        return "; a name takes no '+', and a counter changes as in 'Money += 1'";
    return "";
}

static throng_status refuse_unknown(const domain *domain, const tag *tag, throng_error *error) {
    suggestion suggestion = {.wanted = tag->name};
    bool global = tag->marked_global || tag->role == AS_AWAITED;
    const char *hint = wording_advice(domain, tag);
    if (!*hint)
        hint = suggest(domain, global ? KIND(THRONG_GLOBAL) : roles[tag->role].kinds, &suggestion);
    if (tag->role == AS_ACTION)
        return REFUSE_AT(error, tag->location, "no action is named '%.*s'%s", QUOTE(tag->name),
                         hint);
    if (global)
        return REFUSE_AT(error, tag->location, "no global is named '%.*s'%s", QUOTE(tag->name),
                         *hint ? hint : "; declare it under `globals`");
    if (!*hint && tag->name.length > 4 && text_same((text){tag->name.start, 4}, text_of("not ")))
        hint = NOT_ADVICE;
    if (!*hint)
        hint = sign_advice(tag->name);
    if (!*hint)
        hint = memchr(tag->name.start, ' ', tag->name.length)
                   ? "; is a comma missing?"
                   : "; if the host sets it, or it is a counter, declare it under `facts`";
    return REFUSE_AT(error, tag->location, "nothing gives, starts with or declares '%.*s'%s",
                     QUOTE(tag->name), hint);
}

static throng_status check_counter(const tag *tag, uint32_t most, throng_error *error) {
    if (tag->is_no_count)
        return REFUSE_AT(error, tag->location, "'%.*s %s %g' " NOT_A_COUNT, QUOTE(tag->name),
                         relation_symbol(tag->relation), (double)tag->number, THRONG_MAX_COUNTER);
    if (!(roles[tag->role].relations & RELATION(tag->relation)))
        return REFUSE_AT(error, tag->location, "'%s' cannot be used on '%.*s' here; %s",
                         relation_symbol(tag->relation), QUOTE(tag->name),
                         tag->relation >= GOES_UP ? "only `gives` and rules count up or down"
                                                  : "only a condition or a goal compares");
    if (most == 1 && tag_has_amount(tag))
        return REFUSE_AT(error, tag->location,
                         "'%.*s' is not a counter; declare it under `facts` with a range",
                         QUOTE(tag->name));
    if (most > 1 && tag->relation == IS_TRUE && roles[tag->role].relations != TESTS)
        return REFUSE_AT(error, tag->location, "'%.*s' is a counter, so it needs '=' and a number",
                         QUOTE(tag->name));
    if (tag->amount > most || (tag->relation == IS_MORE && tag->amount == most) ||
        (tag->relation == IS_LESS && tag->amount == 0))
        return REFUSE_AT(error, tag->location, "'%.*s %s %u' is outside the counter's range, 0..%u",
                         QUOTE(tag->name), relation_symbol(tag->relation), tag->amount, most);
    if (tag->relation >= GOES_UP && tag->amount == 0)
        return REFUSE_AT(error, tag->location, "'%.*s' is changed by 0", QUOTE(tag->name));
    return THRONG_OK;
}

/* All of check_tag but its rule on targets. */
static throng_status check_fit(const domain *domain, const tag *tag, bool in_conjunction,
                               throng_error *error) {
    meaning found = meaning_of(domain, tag->name);
    if (found.index == THRONG_NONE)
        return refuse_unknown(domain, tag, error);

    bool is_variable = VARIABLES & KIND(found.kind);
    const char *rule = NULL;
    if (!(roles[tag->role].kinds & KIND(found.kind)))
        rule = roles[tag->role].allowed;
    else if (tag->marked_global && found.kind != THRONG_GLOBAL)
        rule = "'#' marks a global";
    else if (!is_variable && tag->relation != IS_TRUE)
        rule = "only a fact or a global can be negated or compared";
    else if (!is_variable && in_conjunction)
        rule = "only facts can be joined by '&'";
    if (rule)
        return REFUSE_AT(error, tag->location, "'%.*s' is %s, but %s", QUOTE(tag->name),
                         kind_phrase(found.kind), rule);
    if (found.kind == THRONG_GLOBAL && tag_has_amount(tag))
        return REFUSE_AT(error, tag->location,
                         "'%.*s' is not a counter; a global takes a number only if it is declared "
                         "with a `value`, and only in the scenario's conditions and events",
                         QUOTE(tag->name));
    return is_variable ? check_counter(tag, domain->variables[variable_of(domain, tag)].most, error)
                       : THRONG_OK;
}

throng_status check_tag(const domain *domain, const tag *tag, bool in_conjunction,
                        throng_error *error) {
    TRY(check_fit(domain, tag, in_conjunction, error));
    bool sets =
        tag->relation == IS_TRUE && tag->role != AS_EFFECT && roles[tag->role].relations != TESTS;
    if (sets && meaning_of(domain, tag->name).kind == THRONG_FACT &&
        domain->variables[variable_of(domain, tag)].is_target)
        return REFUSE_AT(error, tag->location, "'%.*s' is a target, so it " TARGET_ADVICE,
                         QUOTE(tag->name));
    return THRONG_OK;
}

uint32_t variable_of(const domain *domain, const tag *tag) {
    meaning found = meaning_of(domain, tag->name);
    return found.kind == THRONG_GLOBAL ? domain->fact_count + found.index : found.index;
}

uint32_t fact_in_column(const domain *domain, const tag *tag) {
    meaning found = tag->role == AS_COLUMN ? meaning_of(domain, tag->name) : NO_MEANING;
    return found.kind == THRONG_FACT ? found.index : THRONG_NONE;
}

change change_of(const domain *domain, const tag *tag) {
    const variable *variable = &domain->variables[variable_of(domain, tag)];
    if (tag->relation < GOES_UP)
        return change_variable(variable,
                               tag_has_amount(tag) ? tag->amount : tag->relation == IS_TRUE);
    change change = change_variable(variable, variable->most);
    change.add = tag->relation == GOES_UP ? (int32_t)tag->amount : -(int32_t)tag->amount;
    return change;
}

size_t goal_length(const tag *tags, size_t available) {
    size_t length = 1;
    while (length < available && tags[length].joined)
        length++;
    return length;
}

text spell_goal(const domain *domain, const tag *tags, size_t count, char *buffer) {
    size_t length = 0;
    FOR_ARRAY(tag, tags, count) {
        char amount[16] = "";
        if (tag_has_amount(tag))
            snprintf(amount, sizeof amount, " %s %u", relation_symbol(tag->relation), tag->amount);
        length += (size_t)snprintf(buffer + length, TAG_SPELLING_BYTES, "%s%s%s%s",
                                   tag > tags ? " & " : "", tag->relation == IS_FALSE ? "-" : "",
                                   domain->variables[variable_of(domain, tag)].name, amount);
    }
    return (text){buffer, length};
}

uint32_t goal_of(const domain *domain, const tag *tag) {
    char spelling[TAG_SPELLING_BYTES];
    meaning found =
        meaning_of(domain, tag_has_amount(tag) ? spell_goal(domain, tag, 1, spelling) : tag->name);
    switch (found.kind) {
    case THRONG_FACT:
    case THRONG_GLOBAL:
        return literal_of(variable_of(domain, tag), tag->relation == IS_TRUE);
    case THRONG_TASK:
        return domain->generated_count + found.index;
    case THRONG_ACTION:
        return domain->task_count + found.index;
    default:
        return found.index;
    }
}

throng_status goal_of_joined(const domain *domain, const tag *tags, size_t count, uint32_t *goal,
                             throng_error *error) {
    if (count == 1) {
        *goal = goal_of(domain, tags);
        return THRONG_OK;
    }
    /* The domain is shared among threads, so its own count of bytes must stay untouched. */
    memory memory = memory_from(&domain->arena.memory->allocator);
    char *buffer = memory_allocate(&memory, count, TAG_SPELLING_BYTES);
    TRY_MEMORY(error, buffer);
    *goal = meaning_of(domain, spell_goal(domain, tags, count, buffer)).index;
    memory_release(&memory, buffer);
    return THRONG_OK;
}

static throng_status read_goal(const domain *domain, const char *written, tag *tags, uint32_t *goal,
                               throng_error *error) {
    tag_reader reader = tag_reader_of(written, AS_GOAL);
    size_t count = 0;
    for (text piece; tag_next(&reader, &tags[count], &piece); count++) {
        TRY(tag_parse(&tags[count], piece, error));
        TRY(check_tag(domain, &tags[count], strchr(written, '&') != NULL, error));
    }
    if (count == 0 || goal_length(tags, count) != count)
        return REFUSE(error, "'%s' is not one goal; join facts with '&'", written);
    TRY(goal_of_joined(domain, tags, count, goal, error));
    if (*goal == THRONG_NONE)
        return REFUSE(error, "the goal '%s' is in no entry, so it needs throng_add_goal", written);
    return THRONG_OK;
}

throng_status lookup_goal(const domain *domain, const char *written, uint32_t *goal,
                          throng_error *error) {
    memory memory = memory_from(&domain->arena.memory->allocator);
    tag *tags = memory_allocate(&memory, strlen(written) + 2, sizeof *tags);
    throng_status status =
        tags ? read_goal(domain, written, tags, goal, error) : OUT_OF_MEMORY(error);
    memory_release(&memory, tags);
    return status;
}

void apply_tag(const domain *domain, const tag *tag, uint64_t *state) {
    change change = change_of(domain, tag);
    state[change.word] = changed_word(&change, state[change.word]);
}

throng_status check_still_applied(const domain *domain, const tag *tag, const uint64_t *state,
                                  throng_error *error) {
    change change = change_of(domain, tag);
    if ((state[change.word] & change.mask) != change.value)
        return REFUSE_AT(error, tag->location, "this state gives '%.*s' two values",
                         QUOTE(tag->name));
    return THRONG_OK;
}

void apply_number(const domain *domain, uint32_t global, float value, uint64_t *state) {
    do {
        const numeric_global *each = &domain->globals[global].numeric;
        (bit_for_number(each, value) ? bit_set : bit_clear)(state + domain->fact_words, global);
        global = each->next;
    } while (global != 0);
}

/* Applies the tag if it is such as "Price = 3.5", and returns whether it was. */
static bool apply_if_number(const domain *domain, const tag *tag, uint64_t *state) {
    meaning found = meaning_of(domain, tag->name);
    bool is_number = tag->role == AS_SETTING && tag->relation == IS_EQUAL &&
                     found.kind == THRONG_GLOBAL &&
                     domain->globals[found.index].numeric.sort == GLOBAL_NUMBER;
    if (is_number)
        apply_number(domain, found.index, tag->number, state);
    return is_number;
}

throng_status apply_tag_list(const domain *domain, const char *list, role role, uint64_t *state,
                             throng_error *error) {
    tag_reader reader = tag_reader_of(list, role);
    tag tag;
    for (text written; tag_next(&reader, &tag, &written);) {
        TRY(tag_parse(&tag, written, error));
        if (apply_if_number(domain, &tag, state))
            continue;
        TRY((role == AS_SETTING ? check_fit : check_tag)(domain, &tag, false, error));
        apply_tag(domain, &tag, state);
    }
    reader = tag_reader_of(list, role);
    for (text written; tag_next(&reader, &tag, &written);) {
        TRY(tag_parse(&tag, written, error));
        if (!apply_if_number(domain, &tag, state))
            TRY(check_still_applied(domain, &tag, state, error));
    }
    return THRONG_OK;
}

void starting_state(const domain *domain, uint64_t *state) {
    memcpy(state, domain->start, domain->state_words * sizeof *state);
}
