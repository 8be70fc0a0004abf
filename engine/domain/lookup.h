/* From names and tags to the things of a domain. */
#ifndef DOMAIN_LOOKUP_H
#define DOMAIN_LOOKUP_H

#include "domain/domain.h"

#define NO_MEANING ((struct meaning){THRONG_GOAL, THRONG_NONE})

enum { TAG_SPELLING_BYTES = THRONG_MAX_NAME_BYTES + 32 };

#define TARGET_ADVICE                                                                              \
    "becomes true only when it is given something to name: by an action with that `target`, a "    \
    "population or the host"

/* Follows the name of a good that was used as something else. It takes that name again. */
#define GOOD_ADVICE                                                                                \
    "is a good, which only areas have; an action waits for it and changes it by `consumes` and "   \
    "`produces`, and its `score` reads it as 'stock(%.*s)'"

static inline bool is_kind(throng_kind kind) {
    return (unsigned)kind <= THRONG_GOOD;
}

/* "a fact", "an action" and so on. */
const char *kind_phrase(throng_kind kind);

/* Finds a fact, global, action or task, or else fails with the nearest name of that kind. */
throng_status lookup_name(const domain *domain, throng_kind kind, text name, uint32_t *index,
                          throng_error *error);
/* Finds a name of a kind that has its own names, numbered in order. */
throng_status lookup_among(const names *names, throng_kind kind, text name,
                           source_location location, uint32_t *index, throng_error *error);
throng_status lookup_goal(const domain *domain, const char *written, uint32_t *goal,
                          throng_error *error);

/* Applies a tag list in the role AS_START or AS_SETTING to a state. The second is for a state that
 * is no agent's, in which a target may simply be true. */
throng_status apply_tag_list(const domain *domain, const char *list, role role, uint64_t *state,
                             throng_error *error);
/* Writes the starting values of facts and globals. */
void starting_state(const domain *domain, uint64_t *state);

/* Checks that a tag's name is known and fits its role and relation. The calls below take tags that
 * pass. */
throng_status check_tag(const domain *domain, const tag *tag, bool in_conjunction,
                        throng_error *error);

/* True for "not Paid" and the like, where Paid is a name too. */
bool is_negation_in_words(const domain *domain, text name);

/* "; write ..." for a name such as "not Paid" or "Paid and Seated", which says in words what tags
 * say with signs. It is empty for any other name. */
const char *wording_advice(const domain *domain, const tag *tag);

uint32_t variable_of(const domain *domain, const tag *tag);
/* The fact that a tag in the role AS_COLUMN names, or else THRONG_NONE. */
uint32_t fact_in_column(const domain *domain, const tag *tag);
/* The atom that compares the variable with this number, whether or not the domain has it. */
atom atom_of(const domain *domain, uint32_t index, relation relation, uint32_t amount);
change change_of(const domain *domain, const tag *tag);
uint32_t goal_of(const domain *domain, const tag *tag);

/* For the tags of a state: apply all, and then check each, which finds any two that disagree. */
void apply_tag(const domain *domain, const tag *tag, uint64_t *state);
throng_status check_still_applied(const domain *domain, const tag *tag, const uint64_t *state,
                                  throng_error *error);

/* How many tags, from the first of these, make one goal. */
size_t goal_length(const tag *tags, size_t available);
throng_status goal_of_joined(const domain *domain, const tag *tags, size_t count, uint32_t *goal,
                             throng_error *error);
/* The name of a comparison or a conjunction. `buffer` has TAG_SPELLING_BYTES for each tag. */
text spell_goal(const domain *domain, const tag *tags, size_t count, char *buffer);

/* Sets the bits of a numeric global, and of its comparisons. */
void apply_number(const domain *domain, uint32_t global, float value, uint64_t *state);

#endif
