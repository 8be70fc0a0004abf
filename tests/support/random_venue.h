/* A small venue drawn from dice, which can be changed a little and built again. Actions and areas
 * are named by their place here, whatever their number in a scenario. */
#ifndef SUPPORT_RANDOM_VENUE_H
#define SUPPORT_RANDOM_VENUE_H

#include "support/dice.h"
#include "support/scene.h"

enum { VENUE_ACTIONS = 7, VENUE_AREAS = 6, VENUE_EVENTS = 4, LARGEST_GROUP = 3, NOTHING = -1 };

typedef struct random_action {
    bool exists;
    throng_action_def def; /* Without its name. */
} random_action;

typedef struct random_area {
    bool exists;
    unsigned actions; /* A bit for each. */
    int released_by;  /* An action, or NOTHING. */
    double xy[2];
    throng_area_def def; /* Without its name, actions and shape. */
} random_area;

typedef struct random_event {
    int trigger, effect, area, number;
} random_event;

typedef struct random_venue {
    int scale; /* Multiplies the crowd, and the room for it. */
    bool has_groups, has_seats;
    int rotation; /* Of the order in which actions and areas are defined. */
    throng_method_rule method_rule;
    random_action actions[VENUE_ACTIONS];
    random_area areas[VENUE_AREAS];
    random_event events[VENUE_EVENTS];
} random_venue;

typedef struct venue_change {
    int area; /* The one that changed, or NOTHING. */
    bool plans_differ;
} venue_change;

extern const char *const venue_facts[4];
extern const char *const venue_goals[4];

random_venue draw_venue(dice *d, int scale);
venue_change change_venue(random_venue *venue, dice *d);
uint32_t draw_capacity(const random_venue *venue, dice *d);
bool area_exists(const random_venue *venue, int area);

/* `allocator` may fail once. */
throng_builder *build_venue(const random_venue *venue, const throng_allocator *allocator);

/* The place in the venue of a scenario's action or area; NOTHING for THRONG_NONE. */
int place_in_venue(const throng_scenario *scenario, throng_kind kind, uint32_t index);

#endif
