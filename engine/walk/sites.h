/* Where walkers start and go. */
#ifndef WALK_SITES_H
#define WALK_SITES_H

#include "walk/queues/passage.h"
#include "walk/seats/seats.h"

/* What a site is for, which decides where its queue stands. */
typedef enum site_role {
    OPEN_SITE, /* It is not expected to have a line, so other lines pay no heed to its own. */
    DESK_SITE,
    SERVICE_SITE, /* A desk that serves quickly, which is a ticket gate if it spans a passage. */
    VEHICLE_DOOR_SITE,
    LANDING_SITE,
    ENTRY_SITE
} site_role;

typedef struct site {
    region region;
    box bounds;           /* The box of the part that is over its level. */
    vec middle;           /* A point well inside, with room to stand. */
    VECTOR(vec) line;     /* Where each of a queue stands, from its head. */
    uint32_t line_length; /* How many are in the queue, which may be more than the line holds. */
    bool is_wanted;       /* Someone has needed its route. */
    bool is_own;          /* It is not the base's, in a walk that has one. */
    bool is_absent;       /* It only holds a number, and has no shape. */
    bool is_cramped;      /* A lattice would miss much of its room, as in rows of seats. */
    /* If there are any, nobody comes in where none of these sites can be reached. */
    const uint32_t *must_reach;
    uint32_t must_reach_count;
    seat_plan *seats; /* Null unless it is a seat, or mostly rows of them. */

    bool has_written_line;
    bool is_vehicle_door; /* It is one's area or its entry. */
    site_role role;
    vec approach;    /* A line that is found faces this point. */
    vec facing;      /* For a vehicle's door: the way on to the platform. */
    passage passage; /* For a ticket gate. */
} site;

typedef VECTOR(site) site_list;

/* Every point of a lattice over a site, once each, in an order that looks random. */
typedef struct scatter {
    const site *site;
    uint64_t salt, drawn;
    uint64_t columns, cells;
    unsigned bits;
} scatter;

/* On failure, too, the caller releases the site. */
throng_status site_init(site *site, memory *memory, const terrain *terrain,
                        const throng_site_def *def, throng_error *error);
/* Releases the site's shape and line. */
void site_release(site *site, memory *memory);

static inline size_t count_seat_nodes(const site *site) {
    return site->seats ? site->seats->nodes.count : 0;
}

static inline bool site_holds(const site *site, vec point) {
    return box_holds(site->bounds, point) && region_holds(&site->region, point);
}

/* The points are far enough apart for bodies of this radius, unless the site is cramped. Each is
 * then anywhere in its cell. */
scatter scatter_over(const site *site, float radius, uint64_t salt);
/* Gives the point of one draw, or returns false if that falls outside the site. */
bool scatter_point(const scatter *scatter, uint64_t draw, vec *point);
/* Gives the next point inside the site, or returns false after the last. */
bool scatter_next(scatter *scatter, vec *point);

static inline uint64_t scatter_draws_left(const scatter *scatter) {
    return (UINT64_C(1) << scatter->bits) - scatter->drawn;
}

/* Lays the site's line along the points given, if any. Otherwise walk_lay_lines finds it. */
throng_status site_read_line(site *site, memory *memory, const terrain *terrain,
                             const throng_site_def *def, throng_error *error);

/* What those who wait for a vehicle leave free along the back of the platform, in metres. */
#define PLATFORM_WALKWAY 1.8F

/* Whether a point is in the way of those who get off by a vehicle's door. */
bool is_in_path_of(const site *door, vec point);

/* What messages call something that may have a name. */
typedef struct label {
    char text[256];
} label;

label label_of(const char *name, const char *otherwise);

#endif
