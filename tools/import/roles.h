/* What a layer or a block holds, to judge by the words in its name. */
#ifndef IMPORT_ROLES_H
#define IMPORT_ROLES_H

#include <stdbool.h>

typedef enum role {
    ROLE_PLAIN, /* The name says nothing. */
    ROLE_FLOOR,
    ROLE_PATH,
    ROLE_WALL,
    ROLE_OBSTACLE,
    /* The rest neither bound the floor of a drawing nor stand on it. */
    ROLE_ROOM,
    ROLE_ZONE,
    ROLE_DOOR,
    ROLE_ANNOTATION,
} role;

role role_of_name(const char *name);

static inline bool is_solid_role(role kind) {
    return kind == ROLE_WALL || kind == ROLE_OBSTACLE;
}

static inline bool is_area_role(role kind) {
    return kind == ROLE_ROOM || kind == ROLE_ZONE;
}

static inline bool shapes_the_floor(role kind) {
    return kind < ROLE_ROOM;
}

#endif
