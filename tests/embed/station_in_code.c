/* Prints the digest of the golden run of examples/station.yaml on each instruction set. It builds
 * the station in code, since a cross-build has no library for reading files. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "throng/throng.h"

enum { PLATFORMS = 12, TICKS = 1200, TEXT_BYTES = 400 };

static throng_error error;

static void check(throng_status status) {
    if (status != THRONG_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

typedef struct text {
    char chars[TEXT_BYTES];
} text;

/* Each "@" stands for the platform. */
static text on_platform(const char *pattern, int platform) {
    text filled = {""};
    for (char *end = filled.chars; *pattern; pattern++)
        end += *pattern == '@' ? sprintf(end, "%d", platform) : sprintf(end, "%c", *pattern);
    return filled;
}

static text on_every_platform(const char *pattern) {
    text list = {""};
    for (int p = 1, length = 0; p <= PLATFORMS; p++)
        length += sprintf(list.chars + length, p > 1 ? ",%s" : "%s", on_platform(pattern, p).chars);
    return list;
}

static void add_globals(throng_builder *builder, const char *pattern, bool starts,
                        const double *timer, size_t timer_count) {
    for (int p = 1; p <= PLATFORMS; p++) {
        text name = on_platform(pattern, p);
        throng_global_def def = throng_default_global();
        def.name = name.chars;
        def.starts = starts;
        def.timer = timer;
        def.timer_count = timer_count;
        check(throng_add_global(builder, &def, &error));
    }
}

typedef struct action {
    const char *name, *needs, *during, *gives, *awaits;
    double least, most;
} action;

static void add_actions(throng_builder *builder, action a) {
    for (int p = 1; p <= (strchr(a.name, '@') ? PLATFORMS : 1); p++) {
        text texts[] = {on_platform(a.name, p), on_platform(a.needs, p), on_platform(a.during, p),
                        on_platform(a.gives, p), on_platform(a.awaits, p)};
        throng_action_def def = throng_default_action();
        def.name = texts[0].chars;
        def.needs = texts[1].chars;
        def.during = texts[2].chars;
        def.gives = texts[3].chars;
        def.awaits = texts[4].chars;
        def.takes = (throng_duration){.distribution = THRONG_UNIFORM, .a = a.least, .b = a.most};
        check(throng_add_action(builder, &def, &error));
    }
}

static void add_entries(throng_builder *builder) {
    text name, facts, goals = on_every_platform("Boarded@");
    throng_start_state states[] = {{50, "HasMoney, Outside"}, {50, "HasTicket, Outside"}};
    throng_entry_def def = throng_default_entry();
    def.name = "Entrance";
    def.goals = goals.chars;
    def.states = states;
    def.state_count = 2;
    def.agents = 480;
    def.rate = 4;
    check(throng_add_entry(builder, &def, &error));
    for (int p = 1; p <= PLATFORMS; p++) {
        name = on_platform("Train@", p);
        goals = on_platform("Left@", p);
        facts = on_platform("OnTrain@", p);
        states[0] = (throng_start_state){1, facts.chars};
        def.name = name.chars;
        def.state_count = 1;
        def.agents = 10;
        def.rate = 0.25;
        check(throng_add_entry(builder, &def, &error));
    }
}

static throng_scenario *build_station(void) {
    text any_train = on_every_platform("Train@Almost");
    const action actions[] = {
        {"WaitOnTrain@", "OnTrain@", "", "", "Train@Here", 2, 4},
        {"LeaveStation@", "OnTrain@, Train@Here", "", "Left@, -OnTrain@", "", 5, 10},
        {"BuyTicket", "Outside, -HasTicket, HasMoney", "", "HasTicket, -HasMoney", "", 2, 6},
        {"EnterGate", "Outside, HasTicket", "", "InsideStation, -Outside", "", 1, 2},
        {"WaitInHall", "InsideStation", "", "", any_train.chars, 2, 8},
        {"GoToPlatform@", "InsideStation, Train@Almost", "", "AtPlatform@", "", 2, 5},
        {"WaitAtPlatform@", "InsideStation, AtPlatform@", "", "", "Train@Here", 2, 4},
        {"BoardTrain@", "AtPlatform@, Train@Here", "Train@Here", "Boarded@", "", 0.5, 2}};
    throng_builder *builder;
    check(throng_builder_create(NULL, &builder, &error));
    add_globals(builder, "Train@Almost", true, (double[]){10, 50}, 2);
    add_globals(builder, "Train@Here", false, (double[]){5, 5, 50}, 3);
    for (size_t i = 0; i < sizeof actions / sizeof *actions; i++)
        add_actions(builder, actions[i]);
    add_entries(builder);
    throng_scenario *scenario;
    check(throng_compile(builder, &scenario, &error));
    throng_builder_destroy(builder);
    return scenario;
}

int main(int argc, char **argv) {
    throng_scenario *scenario = build_station();
    throng_world_def def = throng_default_world();
    def.agents = argc > 1 ? strtoull(argv[1], NULL, 10) : THRONG_AS_WRITTEN;
    def.threads = 3;
    for (size_t i = 0; (def.simd = throng_simd_name(i)); i++) {
        throng_world *world;
        check(throng_world_create(scenario, &def, &world, &error));
        for (int tick = 0; tick < TICKS; tick++)
            check(throng_tick(world, NULL, &error));
        throng_stats stats;
        throng_get_stats(world, &stats);
        printf("%016" PRIx64 " %s\n", stats.digest, def.simd);
        throng_world_destroy(world);
    }
    throng_scenario_release(scenario);
    return 0;
}
