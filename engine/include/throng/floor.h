/* A scenario's floor. With one, agents start inside their entry's shape and walk to their areas,
 * and travel ends when they get there. The types are those of walk.h. A world in which the host
 * moves the agents has no use for a floor, and ignores it. */
#ifndef THRONG_FLOOR_H
#define THRONG_FLOOR_H

#include "throng/walk.h"
#include "throng/world.h"

/* Stairs, a ramp, an escalator or a lift. The members that throng_link_def has too mean the same.
 */
typedef struct throng_stairs_def {
    size_t size;      /* Of this struct, so that it can grow. */
    const char *name; /* Lets events and the host open, close and reverse it. */
    throng_polygons from, to;
    uint32_t from_level, to_level;
    bool one_way;
    uint32_t capacity;
    double every, takes;
    throng_link_kind kind;
    bool closed, step_free_only;
    uint8_t reserved[2];
    double width, length, rise, speed, up_factor, down_factor, doors;
    const uint32_t
        *stops; /* The levels between its ends at which a lift stops, in the shape `from`. */
    size_t stop_count;
    double cost;
} throng_stairs_def;

static inline throng_stairs_def throng_default_stairs(void) {
    THRONG_ZEROED(throng_stairs_def, def);
    def.to_level = 1;
    return def;
}

/* Adds to where people can walk. Levels are numbered from 0, and each is the union of its parts. */
THRONG_API throng_status throng_add_floor(throng_builder *builder, uint32_t level,
                                          const throng_polygons *shape, throng_error *error);
/* Events can open, close and reverse ground that has a name. */
THRONG_API throng_status throng_add_ground(throng_builder *builder, const throng_ground_def *def,
                                           throng_error *error);
THRONG_API throng_status throng_add_stairs(throng_builder *builder, const throng_stairs_def *def,
                                           throng_error *error);
THRONG_API throng_status throng_add_lane(throng_builder *builder, const throng_lane_def *def,
                                         throng_error *error);
/* THRONG_DESIGN unless set. It also gives the time gap and the radius, unless those are set. */
THRONG_API throng_status throng_set_calibration(throng_builder *builder,
                                                throng_calibration calibration,
                                                throng_error *error);
/* The seconds that a walker keeps behind the one in its path. */
THRONG_API throng_status throng_set_time_gap(throng_builder *builder, double seconds,
                                             throng_error *error);
/* Each agent's radius is drawn evenly from this range. */
THRONG_API throng_status throng_set_radii(throng_builder *builder, double least, double most,
                                          throng_error *error);
/* Without walking, the floor is only a drawing, and travel goes by the clock. */
THRONG_API throng_status throng_set_walking(throng_builder *builder, bool walking,
                                            throng_error *error);

/* These last as long as the scenario, and are null after the last. */
THRONG_API const throng_polygons *throng_level_of(const throng_scenario *scenario, uint32_t level);
THRONG_API const throng_ground_def *throng_ground_of(const throng_scenario *scenario,
                                                     uint32_t ground);
THRONG_API const throng_stairs_def *throng_stairs_of(const throng_scenario *scenario,
                                                     uint32_t stairs);
/* The level that an area or an entry is on. */
THRONG_API uint32_t throng_level_of_place(const throng_scenario *scenario, throng_kind kind,
                                          uint32_t index);

/* Lists up to `room` of the rings of an area's or an entry's shape, and returns how many it has. */
THRONG_API size_t throng_rings_of(throng_shape shape, throng_ring *rings, size_t room);

/* Whether this world's agents walk on a floor. */
THRONG_API bool throng_is_walking(const throng_world *world);

THRONG_API throng_status throng_get_ground(const throng_world *world, uint32_t ground,
                                           throng_ground_state *state, throng_error *error);
/* What events do, for the host. */
THRONG_API throng_status throng_set_ground(throng_world *world, uint32_t ground,
                                           const throng_ground_state *state, throng_error *error);

/* Likewise, for stairs, a ramp, an escalator or a lift that has a name. Those aboard finish their
 * ride, and nobody goes the other way until they have. */
THRONG_API throng_status throng_set_stairs(throng_world *world, uint32_t stairs, bool open,
                                           bool reversed, throng_error *error);
/* The results of up to `room` of them, numbered as for throng_stairs_of and without the warm-up.
 * Returns how many there are. */
THRONG_API size_t throng_list_stairs(const throng_world *world, throng_link_stats *stats,
                                     size_t room);

/* Whenever it has no area to be at, each agent keeps close to its leader; a leader of 0 ends that.
 * This takes a batch, as in agents.h, and needs a scenario with areas. */
THRONG_API throng_status throng_follow(throng_world *world, const throng_agent *agents,
                                       const throng_agent *leaders, size_t count, uint8_t *statuses,
                                       throng_error *error);

typedef struct throng_walker {
    throng_agent agent;
    uint32_t number; /* In order of spawning. */
    throng_position at;
    throng_point facing; /* A unit vector, or zero while it has nowhere to go. */
    uint32_t stairs; /* What it is riding or climbing, as for throng_stairs_of, or THRONG_NONE. */
    uint32_t reserved[3];
} throng_walker;

/* Each lists up to `room` of those on the floor, and returns how many there are. Agents who wait to
 * come in are left out. */
THRONG_API size_t throng_list_walkers(const throng_world *world, throng_walker *walkers,
                                      size_t room);
/* Only those on stairs, ramps and escalators and in lifts, whom throng_view_walkers leaves out. */
THRONG_API size_t throng_list_riders(const throng_world *world, throng_walker *walkers,
                                     size_t room);
THRONG_API size_t throng_list_cars(const throng_world *world, throng_position *cars, size_t room);
/* As throng_walk_describe_cars. */
THRONG_API size_t throng_describe_cars(const throng_world *world, throng_car *cars, size_t room);

#endif
