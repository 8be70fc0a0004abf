/* The tick. Agents do not affect one another's moves, so one pass does each agent's interruption,
 * completion and decision together. */
#include "world/world.h"

static throng_status unless_out_of_memory(bool done, throng_error *error) {
    return done ? THRONG_OK : OUT_OF_MEMORY(error);
}

static throng_status tidy(throng_world *world, throng_error *error) {
    return unless_out_of_memory(crowd_tidy(&world->crowd), error);
}

static void list_flips(throng_world *world) {
    const crowd *crowd = &world->crowd;
    const domain *domain = world->domain;
    world->flip_count = 0;
    for (uint32_t word = domain->fact_words; word < domain->state_words; word++) {
        for (uint64_t bits = crowd->flipped[word]; bits != 0; bits &= bits - 1) {
            uint32_t global = (word - domain->fact_words) * 64 + lowest_bit(bits);
            world->flips[world->flip_count++] =
                (throng_flip){global, throng_get_global(world, global)};
            world->flip_digest += draw(salt_for(0, FOR_DIGEST, crowd->tick), global);
        }
    }
}

static throng_status run_clocks(throng_world *world, throng_error *error) {
    (void)error;
    crowd *crowd = &world->crowd;
    timers_run(&world->timers, world->domain, crowd->tick_seconds, crowd->tick, world->globals);
    crowd_react(crowd, world->globals);
    list_flips(world);
    arrivals_draw(&world->arrivals, crowd);
    return THRONG_OK;
}

static throng_status admit_arrivals(throng_world *world, throng_error *error) {
    return arrivals_admit(&world->arrivals, &world->crowd, error);
}

static throng_status think(throng_world *world, throng_error *error) {
    return unless_out_of_memory(crowd_think(&world->crowd), error);
}

static throng_status select_agents(throng_world *world, throng_error *error) {
    return unless_out_of_memory(crowd_select(&world->crowd), error);
}

static throng_status move_agents(throng_world *world, throng_error *error) {
    return unless_out_of_memory(crowd_move(&world->crowd), error);
}

static throng_status settle(throng_world *world, throng_error *error) {
    return unless_out_of_memory(crowd_settle(&world->crowd), error);
}

/* A phase that fails can be run again, and goes on from where it stopped. */
static throng_status (*const phases[])(throng_world *, throng_error *) = {
    tidy, run_clocks, admit_arrivals, think, select_agents, move_agents, settle};

static throng_events events_of(const throng_world *world) {
    const news *news = &world->crowd.news;
    return (throng_events){.tick = world->crowd.tick - 1,
                           .serial = (uint32_t)(world->crowd.tick - 1),
                           .count = news->count,
                           .agents = news->agents,
                           .flags = news->flags,
                           .ended = news->ended,
                           .begun = news->begun,
                           .keys = news->keys,
                           .arrival_count = world->arrivals.reported.count,
                           .arrivals = world->arrivals.reported.items,
                           .flip_count = world->flip_count,
                           .flips = world->flips};
}

throng_status throng_tick(throng_world *world, throng_events *events, throng_error *error) {
    REQUIRE(error, world);
    for (; world->phase < LENGTH(phases); world->phase++)
        TRY(phases[world->phase](world, error));
    world->phase = 0;
    arrivals_report(&world->arrivals);
    if (events)
        *events = events_of(world);
    return THRONG_OK;
}
