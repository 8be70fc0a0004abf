/* Refusing an event that says two things of one name, such as to open and to close it. */
#include "base/sort.h"
#include "scenario/scenario.h"

/* Lists the tags of `plain` and `negated` by name. Each `index` is the tag's value. */
static size_t list_values(const assembly *assembly, range plain, range negated, keyed *values) {
    size_t count = 0;
    FOR_RANGE(i, plain) {
        const tag *tag = &assembly->tags[i];
        if (tag->relation <= IS_EQUAL)
            values[count++] =
                (keyed){text_hash(tag->name), i, tag->amount + (tag->relation == IS_TRUE)};
    }
    FOR_RANGE(i, negated)
        values[count++] = (keyed){text_hash(assembly->tags[i].name), i, 0};
    return count;
}

static throng_status check_values(const assembly *assembly, range plain, range negated,
                                  const char *complaint) {
    memory *memory = &assembly->scenario->memory;
    keyed *values =
        memory_allocate(memory, (size_t)2 * (plain.count + negated.count), sizeof *values);
    TRY_MEMORY(assembly->error, values);
    size_t count = list_values(assembly, plain, negated, values), at = 1;
    const keyed *sorted = sort_keyed(values, count);
    while (at < count &&
           (sorted[at].key != sorted[at - 1].key || sorted[at].index == sorted[at - 1].index))
        at++;
    const tag *second = at < count ? &assembly->tags[sorted[at].row] : NULL;
    memory_release(memory, values);
    return second ? REFUSE_AT(assembly->error, second->location, "this event %s '%.*s'", complaint,
                              QUOTE(second->name))
                  : THRONG_OK;
}

throng_status check_event_agrees(const assembly *assembly, const draft_event *written) {
    const range none = {0};
    TRY(check_values(assembly, written->when, none, "needs two values of"));
    TRY(check_values(assembly, written->who, none, "needs two values of"));
    TRY(check_values(assembly, written->set, none, "gives two values to"));
    return check_values(assembly, written->open, written->close, "both opens and closes");
}
