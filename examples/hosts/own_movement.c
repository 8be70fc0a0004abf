/* A host that moves its agents itself. Throng picks the nearest till for each shopper, and runs the
 * queues. The scenario is built in code, so this needs only libthrong. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <throng/throng.h>

enum { SHOPPERS = 10, TILLS = 2 };
static const double STRIDE = 0.12; /* Metres a tick. */
static const double till_xy[TILLS][2] = {{0, 0}, {20, 0}};

static throng_error error;
static throng_agent ids[SHOPPERS];
static double xy[SHOPPERS][2];
static const double *heading_for[SHOPPERS];
static uint32_t serials[SHOPPERS];

static void check(throng_status status) {
    if (throng_failed(status)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static throng_scenario *build_shop(void) {
    throng_builder *builder;
    check(throng_builder_create(NULL, &builder, &error));

    throng_action_def pay = throng_default_action();
    pay.name = "Pay";
    pay.gives = "Paid";
    pay.takes.a = 5;
    pay.choose = THRONG_NEAREST;
    check(throng_add_action(builder, &pay, &error));

    for (int i = 0; i < TILLS; i++) {
        throng_area_def till = throng_default_area();
        till.name = i == 0 ? "West" : "East";
        till.actions = "Pay";
        till.capacity = 1;
        till.shape = (throng_shape){till_xy[i], 1};
        check(throng_add_area(builder, &till, &error));
    }

    throng_scenario *scenario;
    check(throng_compile(builder, &scenario, &error));
    throng_builder_destroy(builder);
    return scenario;
}

static void spawn_shoppers(const throng_scenario *scenario, throng_world *world) {
    uint64_t keys[SHOPPERS]; /* These come back in events: here, an index into our own arrays. */
    for (int i = 0; i < SHOPPERS; i++) {
        keys[i] = (uint64_t)i;
        xy[i][0] = 1.5 * i;
        xy[i][1] = 4;
    }
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = SHOPPERS;
    spawn.keys = keys;
    check(throng_find(scenario, THRONG_GOAL, "Paid", &spawn.goal, &error));
    check(throng_spawn(world, &spawn, ids, &error));
    check(throng_set_positions(world, ids, xy[0], SHOPPERS, NULL, &error));
}

static void take_orders(const throng_events *events) {
    for (size_t i = 0; i < events->count; i++) {
        bool sets_off = (events->flags[i] & THRONG_BEGAN) && events->areas[i] != THRONG_NONE;
        heading_for[events->keys[i]] = sets_off ? till_xy[events->areas[i]] : NULL;
        serials[events->keys[i]] = events->serial;
    }
}

static void walk_and_report(throng_world *world) {
    throng_agent arrived[SHOPPERS];
    uint32_t arrived_serials[SHOPPERS];
    size_t count = 0;
    for (int i = 0; i < SHOPPERS; i++) {
        if (!heading_for[i])
            continue;
        double dx = heading_for[i][0] - xy[i][0], dy = heading_for[i][1] - xy[i][1];
        double distance = hypot(dx, dy);
        if (distance > STRIDE) {
            xy[i][0] += dx * STRIDE / distance;
            xy[i][1] += dy * STRIDE / distance;
        } else {
            heading_for[i] = NULL;
            arrived[count] = ids[i];
            arrived_serials[count++] = serials[i];
        }
    }
    check(throng_arrive(world, arrived, arrived_serials, count, NULL, &error));
}

int main(void) {
    throng_scenario *scenario = build_shop();
    throng_world_def def = throng_default_world();
    def.host_moves = true;
    throng_world *world;
    check(throng_world_create(scenario, &def, &world, &error));
    spawn_shoppers(scenario, world);

    while (!throng_is_over(world)) {
        throng_events events;
        check(throng_tick(world, &events, &error));
        take_orders(&events);
        walk_and_report(world);
    }

    for (uint32_t till = 0; till < TILLS; till++) {
        throng_area_stats stats;
        check(throng_get_area_stats(world, till, &stats, &error));
        printf("%s served %d\n", throng_name(scenario, THRONG_AREA, till), (int)stats.served);
    }
    throng_world_destroy(world);
    throng_scenario_release(scenario);
    return 0;
}
