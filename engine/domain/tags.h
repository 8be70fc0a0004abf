/* The text of a tag list, parsed but not yet tied to what its names mean. */
#ifndef DOMAIN_TAGS_H
#define DOMAIN_TAGS_H

#include "base/error.h"
#include "base/text.h"

typedef enum relation {
    IS_TRUE,
    IS_FALSE,
    IS_EQUAL,
    IS_LESS,
    IS_AT_MOST,
    IS_MORE,
    IS_AT_LEAST,
    GOES_UP,
    GOES_DOWN
} relation;

/* What a tag is there for, which decides what its name may be. */
typedef enum role {
    DEFINES_FACT,
    DEFINES_GLOBAL,
    DEFINES_ACTION,
    DEFINES_TASK,
    AS_NEED,
    AS_EFFECT,
    AS_AWAITED,
    AS_STEP,
    AS_GOAL,
    AS_START,   /* A fact's first value. */
    AS_SETTING, /* A value for a fact or a global. */
    AS_ACTION,
    KEEPS_FACT, /* From before an edit; its `amount` is the top of its range. */
    AS_LABEL,   /* The name of something outside the domain, such as an area. */
    AS_READ,    /* A name that a formula or a diagram reads, which may or may not be a fact. */
    AS_COLUMN,  /* Of a population. If the name is needed and means nothing else, it is a fact. */
    DROPPED
} role;

typedef struct tag {
    text name;
    source_location location;
    uint32_t amount;
    float number; /* The amount as written, which only a numeric global takes if it is not whole. */
    uint8_t relation;
    uint8_t role;
    bool starts : 1;                          /* Of the fact that it defines. */
    bool marked_global : 1;                   /* Written "#Name". */
    bool joined : 1;                          /* To the tag before it, by "&". */
    bool is_no_count : 1;                     /* Its amount is not one that a counter could have. */
    bool names_good : 1, names_attribute : 1; /* Of a label, for advice on its misuse. */
} tag;

/* Walks a tag list. */
typedef struct tag_reader {
    text rest, conjunction;
    role role;
} tag_reader;

tag_reader tag_reader_of(const char *list, role role);

/* Finds the next tag and returns false after the last. `written` is all of it, for tag_parse. */
bool tag_next(tag_reader *reader, tag *tag, text *written);
/* Completes a tag whose `location` is set. */
throng_status tag_parse(tag *tag, text written, throng_error *error);

throng_status check_name(text name, source_location location, throng_error *error);
const char *relation_symbol(relation relation);
/* Ends the message about an amount that suits no counter. It takes THRONG_MAX_COUNTER. */
#define NOT_A_COUNT                                                                                \
    "is neither a name nor a counter with a whole number up to %d, such as 'Money >= 3'"

static inline bool tag_is_mention(const tag *tag) {
    return tag->role >= AS_NEED && tag->role <= AS_ACTION;
}

/* A kind's name is a label and then a fact. `first` is the first of all tags. */
static inline bool tag_is_kind_fact(const tag *first, const tag *tag) {
    return tag > first && tag[-1].role == AS_LABEL && text_same(tag[-1].name, tag->name);
}

static inline bool tag_has_amount(const tag *tag) {
    return tag->relation > IS_FALSE;
}

#endif
