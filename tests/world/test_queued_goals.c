/* Queued goals, against a host that keeps the queues itself. */
#include <string.h>

#include "support/hardship.h"
#include "support/seeds.h"
#include "support/stage.h"

#define WITHOUT_CHOP                                                                               \
    "actions:\n  - {name: Dig, takes: 3}\n  - {name: Haul, takes: 1..4}\n"                         \
    "  - {name: Eat, takes: 2, gives: Fed}\n"
#define CAMP WITHOUT_CHOP "  - {name: Chop, takes: 2}\n"

static void queue_for_hero(stage *s, const char *goal, throng_then then) {
    uint32_t number = index_of(throng_world_scenario(s->world), THRONG_GOAL, goal);
    assert_ok(throng_queue_goal(s->world, &s->hero, 1, number, then, NULL, NULL));
}

TEST(goals_start_in_turn_and_only_the_last_sends_the_agent_away) {
    stage s = open_story(CAMP, "Dig", "");
    run_ticks(&s, 1);
    queue_for_hero(&s, "Chop", THRONG_LEAVE);
    queue_for_hero(&s, "Fed", THRONG_LEAVE);
    bool leaves;
    assert_ok(throng_will_leave(s.world, &s.hero, 1, &leaves, NULL));
    assert_true(leaves);
    assert_story(&s, 12, "3 finished; 4 Chop; 6 finished; 7 Eat; 9 left");
    close_stage(&s);
}

TEST(bad_orders_are_refused) {
    stage s = open_story(CAMP, "Dig", "");
    assert_true(throng_failed(
        throng_queue_goal(s.world, &s.hero, 1, THRONG_NONE, THRONG_STAY, NULL, NULL)));
    assert_true(
        throng_failed(throng_queue_goal(s.world, &s.hero, 1, 0, THRONG_RESUME, NULL, NULL)));
    assert_int_equal(throng_queue_goal(s.world, &(throng_agent){99}, 1, 0, THRONG_STAY, NULL, NULL),
                     THRONG_STALE);
    assert_int_equal(throng_get_orders(s.world, s.hero, NULL, 0), 0);
    assert_int_equal(throng_get_orders(s.world, 99, NULL, 0), 0);
    close_stage(&s);
}

TEST(an_event_queues_a_goal_or_replaces_the_queue) {
    stage s = open_story(CAMP "events:\n  - {at: 1, goal: Chop, queue: true}\n"
                              "  - {at: 2, goal: Haul, queue: true}\n  - {at: 5, goal: Eat}\n",
                         "Dig", "");
    assert_story(&s, 12, "0 Dig; 3 finished; 4 Chop; 5 redirected, Eat; 7 left");
    close_stage(&s);
}

TEST(an_edit_drops_the_goals_that_it_takes_away) {
    stage s = open_story(CAMP, "Chop", "");
    run_ticks(&s, 1);
    queue_for_hero(&s, "Chop", THRONG_STAY);
    queue_for_hero(&s, "Dig", THRONG_LEAVE);
    edit_stage(&s, WITHOUT_CHOP);
    assert_int_equal(throng_get_orders(s.world, s.hero, NULL, 0), 1);
    assert_story(&s, 8, "2 Dig; 5 left");
    close_stage(&s);
}

TEST(a_desire_puts_off_the_queue_but_does_not_empty_it) {
    stage s = open_story(
        CAMP "deciders: [{name: Mind, desires: [{goal: Fed, when: time > 0.5, priority: 1}]}]\n",
        "Dig", "");
    queue_for_hero(&s, "Chop", THRONG_LEAVE);
    run_ticks(&s, 20);
    assert_int_equal(times_begun(&s, "Dig"), 2);
    assert_int_equal(times_begun(&s, "Chop"), 1);
    assert_int_equal(stats_of(&s).left, 1);
    close_stage(&s);
}

TEST(unlike_queues_share_their_frames) {
    enum { CROWD = 5000 };
    stage s = open_stage(scenario_from(CAMP), NULL);
    static throng_agent agents[CROWD];
    throng_spawn_def def = throng_default_spawn();
    def.count = CROWD;
    assert_ok(throng_spawn(s.world, &def, agents, NULL));
    const char *const names[] = {"Dig", "Haul", "Eat", "Chop"};
    dice d = dice_from(1);
    for (int i = 0; i < 8 * CROWD; i++) {
        s.hero = agents[i % CROWD];
        queue_for_hero(&s, names[roll(&d, 4)], THRONG_LEAVE);
    }
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 0, &ending, NULL));
    }
    assert_int_equal(ending, THRONG_OVER);
    assert_int_equal(stats_of(&s).steps, 8 * CROWD);
    assert_true(stats_of(&s).profile_misses < 100);
    close_stage(&s);
}

enum { AGENTS = 8, TICKS = 80, MOST_ORDERS = 2 * TICKS };

static const char venue[] = CAMP "tasks: [{name: Work, methods: [{do: [Dig, Haul, Chop]}]}]\n"
                                 "areas: [{name: Pit, action: Dig, capacity: 2}]\n";

/* What the host of the second world keeps for one agent. */
typedef struct ledger {
    throng_agent agent;
    bool is_gone;
    throng_order present; /* Its goal is THRONG_NONE if there is none. */
    bool is_on_detour;
    size_t count;
    throng_order queued[MOST_ORDERS];
} ledger;

typedef struct trial {
    stage engine, by_hand;
    ledger ledgers[AGENTS];
    dice dice;
    heap heap;
    int started;
} trial;

static void give_by_hand(trial *run, const ledger *l) {
    assert_ok(throng_set_goal(run->by_hand.world, &l->agent, 1, l->present.goal,
                              l->count > 0 ? THRONG_STAY : l->present.then, NULL, NULL));
}

static void start_next_by_hand(trial *run, ledger *l) {
    if (l->present.goal != THRONG_NONE || l->is_on_detour || l->count == 0)
        return;
    l->present = l->queued[0];
    memmove(l->queued, l->queued + 1, --l->count * sizeof *l->queued);
    give_by_hand(run, l);
    run->started++;
}

/* Giving a goal again changes its `then`, but would end a detour. So the host by hand makes no such
 * change during one, and neither world gets an order that would need it. */
static void order_at_random(trial *run, ledger *l) {
    static const char *const names[] = {"Dig", "Haul", "Work", "Chop"};
    throng_world *world = run->engine.world;
    throng_order order = {
        .goal = index_of(run->by_hand.scenario, THRONG_GOAL, names[roll(&run->dice, 4)]),
        .then = one_in(&run->dice, 6) ? THRONG_LEAVE : THRONG_STAY};
    bool may_amend =
        !l->is_on_detour || l->present.goal == THRONG_NONE || l->present.then == THRONG_STAY;
    int sort = roll(&run->dice, 30);
    if (sort < 8 && may_amend) {
        assert_ok_on_retry(
            throng_queue_goal(world, &l->agent, 1, order.goal, order.then, NULL, NULL));
        l->queued[l->count++] = order;
    } else if (sort == 8 && may_amend) {
        assert_ok_on_retry(throng_clear_orders(world, &l->agent, 1, NULL, NULL));
        l->count = 0;
    } else if (sort == 9) {
        assert_ok_on_retry(
            throng_set_goal(world, &l->agent, 1, order.goal, order.then, NULL, NULL));
        *l = (ledger){.agent = l->agent, .present = order};
    } else if (sort == 10) {
        uint32_t eat = index_of(run->by_hand.scenario, THRONG_GOAL, "Eat");
        assert_ok_on_retry(throng_set_goal(world, &l->agent, 1, eat, THRONG_RESUME, NULL, NULL));
        assert_ok(
            throng_set_goal(run->by_hand.world, &l->agent, 1, eat, THRONG_RESUME, NULL, NULL));
        l->is_on_detour = true;
    }
    if (l->present.goal != THRONG_NONE && !l->is_on_detour)
        give_by_hand(run, l);
    start_next_by_hand(run, l);
}

static void follow_news(trial *run, ledger *l) {
    const throng_events *events = &run->by_hand.events;
    for (size_t i = 0; i < events->count; i++) {
        unsigned flags = events->agents[i] == l->agent ? events->flags[i] : 0;
        l->is_on_detour &= !(flags & THRONG_RESUMED);
        l->is_gone |= (flags & THRONG_LEFT) != 0;
        l->present.goal = flags & THRONG_FINISHED ? THRONG_NONE : l->present.goal;
    }
    start_next_by_hand(run, l);
    throng_order orders[MOST_ORDERS];
    uint32_t length;
    assert_ok(throng_count_orders(run->engine.world, &l->agent, 1, &length, NULL));
    assert_int_equal(length, l->count);
    assert_int_equal(throng_get_orders(run->engine.world, l->agent, orders, MOST_ORDERS), l->count);
    assert_memory_equal(orders, l->queued, l->count * sizeof *orders);
}

static void renew(trial *run, ledger *l) {
    if (l->agent != 0 && !l->is_gone) {
        assert_ok(throng_remove(run->engine.world, &l->agent, 1, NULL, NULL));
        assert_ok(throng_remove(run->by_hand.world, &l->agent, 1, NULL, NULL));
    }
    *l = (ledger){.agent = spawn_one(&run->engine, NULL, ""), .present.goal = THRONG_NONE};
    assert_int_equal(spawn_one(&run->by_hand, NULL, ""), l->agent);
}

static int compare_with_a_host(int seed, const void *context) {
    (void)context;
    static trial run;
    run = (trial){.dice = dice_from(seed)};
    throng_world_def def = throng_default_world();
    def.planner = seed % 3 == 0 ? THRONG_MAX_HORIZON : THRONG_PROFILES;
    def.moves_per_tick = seed % 4 == 0 ? 2 : 0;
    run.by_hand = open_stage(scenario_from(venue), &def);
    def.allocator = allocator_of(&run.heap);
    run.engine = open_stage(scenario_from(venue), &def);
    throng_builder *builder = builder_from(venue);
    for (int tick = 0; tick < TICKS; tick++) {
        for (ledger *l = run.ledgers; l < run.ledgers + AGENTS; l++) {
            if (l->agent == 0 || l->is_gone || one_in(&run.dice, 100))
                renew(&run, l);
            arm_failure(&run.heap, &run.dice);
            order_at_random(&run, l);
        }
        if (one_in(&run.dice, 10))
            pass_through_snapshot(&run.engine.world, builder, &run.dice);
        run_ticks(&run.engine, 1);
        run_ticks(&run.by_hand, 1);
        assert_int_equal(stats_of(&run.engine).digest, stats_of(&run.by_hand).digest);
        for (ledger *l = run.ledgers; l < run.ledgers + AGENTS; l++)
            follow_news(&run, l);
    }
    throng_builder_destroy(builder);
    close_stage(&run.engine);
    close_stage(&run.by_hand);
    assert_int_equal(run.heap.bytes_held, 0);
    return run.started;
}

TEST(queues_run_as_if_the_host_kept_them) {
    assert_true(try_seeds(60, compare_with_a_host, NULL) > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(goals_start_in_turn_and_only_the_last_sends_the_agent_away),
        cmocka_unit_test(bad_orders_are_refused),
        cmocka_unit_test(an_event_queues_a_goal_or_replaces_the_queue),
        cmocka_unit_test(an_edit_drops_the_goals_that_it_takes_away),
        cmocka_unit_test(a_desire_puts_off_the_queue_but_does_not_empty_it),
        cmocka_unit_test(unlike_queues_share_their_frames),
        seeded_test(queues_run_as_if_the_host_kept_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
