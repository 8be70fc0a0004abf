/* A million Smart Workers bring food while an enemy razes one type of building after another, and
 * the kingdom then rebuilds. Run it as: smart-workers examples/smart-workers/workers.yaml */
#include "throng/formats.h"
#include "throng/throng.h"

#include <inttypes.h>
#include <stdio.h>

enum { BUILDINGS_OF_A_TYPE = 4, TICKS_A_PHASE = 300, RANK_COUNT = 3 };

static const char *const ranks[RANK_COUNT] = {"Novice", "Skilled", "Master"};

typedef struct phase {
    const char *type; /* Of the buildings that change as it starts, or null. */
    bool standing;
} phase;

static const phase phases[] = {
    {NULL, true},      {"warehouse", false}, {"farm", false},  {"armory", false},
    {"market", false}, {"smithy", false},    {"market", true}, {"warehouse", true},
};

typedef struct kingdom {
    throng_scenario *scenario;
    throng_world *world;
    uint64_t delivered[RANK_COUNT];
    throng_error error;
} kingdom;

static bool set_buildings(kingdom *k, const phase *now) {
    for (int number = 1; now->type && number <= BUILDINGS_OF_A_TYPE; number++) {
        char name[64];
        uint32_t global;
        (void)snprintf(name, sizeof name, "standing %s%d", now->type, number);
        if (throng_find(k->scenario, THRONG_GLOBAL, name, &global, &k->error) != THRONG_OK ||
            throng_set_global(k->world, global, now->standing, &k->error) != THRONG_OK)
            return false;
    }
    return true;
}

static bool report(kingdom *k, const phase *now) {
    printf("%-9s %-8s", now->type ? now->type : "peace",
           !now->type      ? ""
           : now->standing ? "rebuilt"
                           : "razed");
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        char name[64];
        uint32_t action;
        (void)snprintf(name, sizeof name, "%sDelivers", ranks[rank]);
        if (throng_find(k->scenario, THRONG_ACTION, name, &action, &k->error) != THRONG_OK)
            return false;
        uint64_t delivered = throng_times_begun(k->world, action);
        printf(" %9" PRIu64, delivered - k->delivered[rank]);
        k->delivered[rank] = delivered;
    }
    throng_stats stats;
    throng_get_stats(k->world, &stats);
    printf(" %9" PRIu64 " %9" PRIu64 "\n", stats.stuck, stats.profile_misses);
    return true;
}

static bool play(kingdom *k, const char *path) {
    if (throng_load(path, &k->scenario, &k->error) != THRONG_OK ||
        throng_world_create(k->scenario, NULL, &k->world, &k->error) != THRONG_OK)
        return false;
    printf("%-18s %9s %9s %9s %9s %9s\n", "Food brought by", ranks[0], ranks[1], ranks[2], "Stuck",
           "Decisions");
    for (const phase *now = phases; now < phases + sizeof phases / sizeof *phases; now++) {
        if (!set_buildings(k, now))
            return false;
        for (int tick = 0; tick < TICKS_A_PHASE; tick++)
            if (throng_tick(k->world, NULL, &k->error) != THRONG_OK)
                return false;
        if (!report(k, now))
            return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: smart-workers examples/smart-workers/workers.yaml\n", stderr);
        return 2;
    }
    kingdom k = {0};
    bool played = play(&k, argv[1]);
    if (!played)
        fprintf(stderr, "%s: %s\n", argv[1], k.error.message);
    throng_world_destroy(k.world);
    throng_scenario_release(k.scenario);
    return played ? 0 : 1;
}
