/* Stairs, ramps, escalators and lifts. Each is a connector with two or more landings, and a link is
 * one way through it, from one landing to another. A rider has no slot: its row is OUTSIDE, its
 * gate is the site where it will step out, and its connector moves it. */
#ifndef WALK_LINKS_LINKS_H
#define WALK_LINKS_LINKS_H

#include "walk/sites.h"

enum { MOST_LANES = 64, MOST_LIFT_CARS = 16 };

typedef struct site_link {
    /* Routes read only these. */
    uint32_t from, to;
    float seconds;    /* From its start to its end for a usual walker alone, with any usual wait. */
    float effort;     /* The seconds that routes add to those. It may be negative. */
    float flow;       /* The most people a second that it takes in. */
    uint64_t boarded; /* How many it has taken in. */
    bool is_open;
    bool has_steps;
    bool is_reserved; /* Only those who need a step-free route may use it. */

    uint32_t connector;
    uint32_t start, end; /* Among the connector's landings. */
} site_link;

typedef VECTOR(site_link) link_list;

/* These are seconds on the walk's clock. Snapshots hold this struct as it is. */
typedef struct landing_times {
    double next_start;    /* From then the next person may board a flight, or the next car leave. */
    double next_try;      /* From then a rider who found no room looks again. */
    double blocked_since; /* When a rider first found no room; 0 if the last one found some. */
} landing_times;

typedef struct landing {
    uint32_t site, level, connector;
    vec mouth;   /* The middle of the edge at which riders come and go. */
    vec inward;  /* From the mouth into the site. */
    vec head;    /* Where those who wait press towards. */
    double ride; /* A lift's seconds from its first landing. */
    landing_times times;
    /* These last for a pace: a chain of those who ask to board, how many of them have yet to, and
     * a rider who found no room. */
    uint32_t first_asker, askers, blocked_row;
} landing;

/* Snapshots hold this struct as it is. */
typedef struct rider {
    uint32_t row, link;
    uint32_t lane;   /* From the rider's right. In a lift it is the car. */
    uint32_t since;  /* The pace in which it boarded. */
    double progress; /* The share of a flight that is behind it. */
    vec place;       /* In a car, from its middle. On a flight, x is the metres to its right. */
    vec boarded_at;  /* From where that put it at first. */
} rider;

typedef enum car_phase { CAR_SHUT, CAR_MOVING, CAR_OPENING, CAR_OPEN, CAR_CLOSING } car_phase;

/* Snapshots hold this struct as it is. */
typedef struct lift_car {
    double until;      /* When its phase ends, or the next person may pass its doors. */
    double held_until; /* Its doors stay open until then, unless it fills. */
    uint32_t stop;     /* The landing that it is at, or moving to. */
    uint8_t phase;
    uint8_t goes_back;  /* It heads for the first landing. */
    uint8_t is_loading; /* It has taken someone in at this stop. */
    uint8_t unused;
} lift_car;

/* How people move on stairs, a ramp or an escalator. Pairs are for the way on and the way back. */
typedef struct flight_design {
    uint32_t lanes;
    bool is_shared;    /* Both ways use the same width. */
    double headway[2]; /* The seconds from one who boards to the next. */
    double burst;      /* How many may board at once, after a lull. */
    double takes;      /* Of someone unhindered; 0 if that goes by its own speed, */
    double rate[2];  /* and then the share of the flight that it covers for a metre on the flat. */
    double spacing;  /* The share of the flight from one who stands in a lane to the next. */
    double time_gap; /* The seconds that a rider keeps behind that. */
} flight_design;

/* All but the capacity are seconds. */
typedef struct lift_design {
    uint32_t capacity;
    double doors;    /* To open and to close. */
    double transfer; /* For one person to get in or out. */
    double hold;     /* How long a car waits for one more. */
    double every;    /* The least between departures from either end. */
} lift_design;

/* Snapshots hold this struct as it is. Times are in seconds. */
typedef struct connector_record {
    double since;
    uint64_t riders, rides_ended, most_aboard;
    double waits, longest_wait, rides, busy;
} connector_record;

typedef struct connector {
    uint32_t first_link, link_count, first_landing, landing_count;
    uint32_t first_car, car_count; /* With no cars, it is a flight. */
    throng_link_kind kind;
    bool is_two_way, is_reversible, starts_closed;
    bool climbs;    /* A flight goes up from its first landing. */
    bool is_tiring; /* It is stairs whose cost follows from their length. */
    uint32_t room;
    float width, length;
    float drawn_width; /* No more than its landings have. */
    float reach;       /* One who is held up this near to a landing may board. */
    vec axis;          /* The way from the first landing to the last, seen from above. */
    bool has_sides;    /* People keep right at its mouths: it is shared, and its ends lie apart. */
    flight_design flight;
    lift_design lift;

    bool is_open, is_reversed;
    uint8_t turn;        /* The landing of a shared flight that boards next, if both have people. */
    uint32_t aboard;     /* Counted in each pace. */
    uint32_t heading[2]; /* Likewise: how many on a flight go on, and how many back. */
    VECTOR(rider) riders; /* In order of boarding. Some may have gone; see is_aboard. */
    connector_record record;
} connector;

typedef enum passenger_stage { NOT_PASSENGER, APPROACHING, ASKING, RIDING } passenger_stage;

/* A walker's dealings with links. Times are paces. Snapshots hold this struct as it is. */
typedef struct passenger {
    uint32_t stage, link;
    uint32_t due;   /* When it would have reached the landing, had nobody been in its way. */
    uint32_t asked; /* When it first asked to board, which settles its turn. */
    uint32_t seen;  /* When it last looked at the link. */
    uint32_t index; /* Among its connector's riders, or else the next asker's row. */
} passenger;

typedef struct connector_set {
    VECTOR(connector) all;
    VECTOR(landing) landings;
    VECTOR(lift_car) cars;
    VECTOR(passenger) passengers; /* By row, on a floor that has links. Later rows have none. */
} connector_set;

#endif
