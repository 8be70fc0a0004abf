/* Follows a random venue through its events, keeping its own books of who is where, and fails the
 * test once the world breaks a rule or disagrees with the books. */
#ifndef SUPPORT_AUDITOR_H
#define SUPPORT_AUDITOR_H

#include "support/random_venue.h"

typedef struct tracked_agent {
    throng_agent id; /* 0 once it has gone. */
    uint64_t group;
    int action, area, seat, last_served_at; /* Places in the venue, or NOTHING. */
    throng_stage stage;
    uint64_t ticket, queued_at; /* From reaching its area. */
    bool vip;
    bool turned_away;
    bool singled_out; /* By the host, so that it may part from its group. */
    bool may_be_displaced;
} tracked_agent;

/* What one area saw in the latest tick. */
typedef struct area_tick {
    uint32_t travelling, queue, taken;
    uint32_t admitted;       /* Not counting those who came back to their seats. */
    uint64_t last_ticket[2]; /* Among the admitted, by priority. */
    throng_area_stats stats;
} area_tick;

typedef struct auditor {
    int seed;
    const random_venue *venue;
    throng_world *world;
    uint64_t tick, tickets;
    tracked_agent *agents; /* By number. */
    uint32_t spawned, left, removed;
    area_tick areas[VENUE_AREAS];
    uint64_t served[VENUE_AREAS];
    double flow_backlog[VENUE_AREAS];
} auditor;

#define AUDIT(self, condition, number)                                                             \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %d, tick %d, agent or area %d: %s", (self)->seed, (int)(self)->tick,    \
                     (int)(number), #condition);                                                   \
    } while (0)

/* books.c: takes in what the events say, checking that each follows from the last. */
void enter_events(auditor *self, const throng_events *events);
void enter_edit(auditor *self, venue_change change);
int priority_of(const auditor *self, const tracked_agent *agent);

/* auditor.c */
void audit_tick(auditor *self, const throng_events *events);

#endif
