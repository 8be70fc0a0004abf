/* A web page on this machine in which to watch a world and question its agents. Link with
 * libthrong_viewer.
 *
 * The server listens on 127.0.0.1 alone. Its threads never touch the world: the page's questions
 * wait for throng_viewer_update or throng_viewer_drive, which answer them, and run every hook, on
 * the caller's thread. An answer may call throng_explain, throng_why_stuck or throng_count_heads,
 * and so end what those last gave the host. The viewer's own memory comes from malloc. */
#ifndef THRONG_VIEWER_H
#define THRONG_VIEWER_H

#include "throng/agents.h"

typedef struct throng_viewer throng_viewer;

/* The part of the ground that the map shows at first. It is unset unless east is past west. */
typedef struct throng_viewer_bounds {
    double west, south, east, north;
    uint64_t reserved[2];
} throng_viewer_bounds;

typedef enum throng_mark_shape {
    THRONG_MARK_CIRCLE,
    THRONG_MARK_SQUARE,
    THRONG_MARK_TRIANGLE,
    THRONG_MARK_DIAMOND,
    THRONG_MARK_STAR,
    THRONG_MARK_CROSS,
    THRONG_MARK_PLUS,
    THRONG_MARK_HOUSE,
    THRONG_MARK_FLAME
} throng_mark_shape;

enum { THRONG_MAX_MARK_KINDS = 32 };

/* How some of the marks look, and what the legend calls them. */
typedef struct throng_mark_kind {
    const char *name;
    throng_mark_shape shape;
    uint32_t colour; /* 0xRRGGBB, or 0 for that of the page's text, which suits either theme. */
    bool is_zone;    /* The radius is a reach: a tinted disc, with the shape small in its middle. */
    uint64_t reserved[2];
} throng_mark_kind;

/* Something to draw under the agents, such as a fire or a house. */
typedef struct throng_viewer_mark {
    double x, y, radius;
    bool is_danger; /* With no `mark_kinds`, a mark is a disc: red if this is set, or else green. */
    uint64_t kind;  /* Its place in `mark_kinds`. A mark of no listed kind is not drawn. */
    uint32_t level; /* Unless there is a `locate` hook, whose agents have no level either. */
    uint32_t reserved[5];
} throng_viewer_mark;

typedef struct throng_viewer_def {
    size_t size;          /* Of this struct, so that it can grow. */
    uint16_t port;        /* 0 for any that is free. */
    bool is_read_only;    /* The page cannot open, close, set, edit, rewind or restart. */
    bool starts_paused;   /* For throng_viewer_may_tick and throng_viewer_drive. */
    bool lasts_to_exit;   /* Destroying returns at once, and the port stays taken until exit. */
    uint32_t connections; /* How many requests may wait at once. Each has a thread. */
    double speed;         /* For throng_viewer_drive: seconds of the scenario to a real one. */
    throng_viewer_bounds bounds; /* If unset, those of the floor, or of the areas and entries. */

    /* The world's scenario file, which is read once and never written. With one, the page can edit
     * the world, as throng_edit does. Each setting is "NAME=VALUE", as in throng_load_def. */
    const char *path;
    const char *const *settings;
    size_t setting_count;

    /* Every hook is optional. */
    void *context;
    /* For a host that keeps positions itself: fills in the `x` and `y` of each of `infos`. */
    void (*locate)(void *context, const throng_agent *agents, size_t count,
                   throng_agent_info *infos);
    /* Fills in the `index`th mark, and returns false once there are no more. */
    bool (*mark)(void *context, size_t index, throng_viewer_mark *mark);
    /* Told of each parameter as the file is read or edited. Then `check` may refuse the result. */
    void (*on_parameter)(void *context, const char *name, const char *value);
    throng_status (*check)(void *context, const throng_scenario *scenario, throng_error *error);
    /* The viewer has made a new world, or has edited the world. This may change the bounds. */
    void (*adopt)(void *context, throng_world *world, bool is_new, throng_viewer_bounds *bounds);
    /* Takes the place of throng_tick in the ticks that the viewer runs. Returns whether there is
     * more to come. */
    bool (*tick)(void *context, throng_events *events);

    /* The most memory for the snapshots from which the page rewinds a world of the viewer's own. A
     * host with `adopt` or `tick` gets none: its world is rewound by starting a new one, and
     * playing the same ticks, switches and edits. So `adopt` must then reset all of the host's
     * state. */
    size_t rewind_bytes;

    /* Optional, and read only at the start. Later kinds are drawn over earlier ones. */
    const throng_mark_kind *mark_kinds;
    size_t mark_kind_count;
    bool lacks_host; /* The caller only runs the scenario, so the page says if it needs a host. */
    uint8_t reserved[7];
} throng_viewer_def;

static inline throng_viewer_def throng_default_viewer(void) {
    THRONG_ZEROED(throng_viewer_def, def);
    def.connections = 8;
    def.speed = 1;
    def.rewind_bytes = (size_t)1 << 30;
    return def;
}

/* Shows a world that the host owns and ticks. `def` may be null. A port that cannot be had gives
 * THRONG_FILE_ERROR. */
THRONG_API throng_status throng_viewer_attach(throng_world *world, const throng_viewer_def *def,
                                              throng_viewer **viewer, throng_error *error);
/* Makes a world from the definition's `path`, and runs its first tick. The viewer owns that world,
 * and the page can restart and rewind it. `world_def` may be null. */
THRONG_API throng_status throng_viewer_open(const throng_world_def *world_def,
                                            const throng_viewer_def *def, throng_viewer **viewer,
                                            throng_error *error);
/* Waits up to two seconds for the server's threads. An attached world may be gone already. */
THRONG_API void throng_viewer_destroy(throng_viewer *viewer);

/* The page's address. It holds a secret, without which every request is refused. */
THRONG_API const char *throng_viewer_address(const throng_viewer *viewer);

/* Answers the questions that are waiting. Call it between ticks, at least once a frame. With no
 * page open it reads two flags and returns. `events` is null, or those of a tick that has just run,
 * from which the page draws its flows. The host may edit its world between calls. */
THRONG_API throng_status throng_viewer_update(throng_viewer *viewer, const throng_events *events,
                                              throng_error *error);
/* False while the page has paused the world, but true once for each Step. A host that asks this
 * before each tick gives the page those two buttons. */
THRONG_API bool throng_viewer_may_tick(throng_viewer *viewer);
/* Shows another world of the host's, as after a restore. The old one may be gone already. */
THRONG_API throng_status throng_viewer_reattach(throng_viewer *viewer, throng_world *world,
                                                throng_error *error);

/* For a host with no loop of its own. Runs a tick if the page's speed or its slider makes one due,
 * and then answers questions, for which it waits up to `seconds`, or until the next tick is due. */
THRONG_API throng_status throng_viewer_drive(throng_viewer *viewer, double seconds,
                                             throng_error *error);

#endif
