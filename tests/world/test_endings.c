/* When a run that is left alone stops, and why. Ticks last a second. The times are worked out by
 * hand, and the random scenarios are checked by running on past the ending. */
#include "support/dice.h"
#include "support/stage.h"

enum { LEAST_SECONDS = 600 };

static throng_ending run_to_ending(stage *s) {
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(s, 1);
        assert_ok(throng_get_ending(s->world, LEAST_SECONDS, &ending, NULL));
    }
    return ending;
}

#define assert_ending(...) assert_ending_by(run_to_ending, __VA_ARGS__)
#define assert_ending_by(run, yaml, expected, least, most)                                         \
    do {                                                                                           \
        stage s = open_stage(scenario_from(yaml), NULL);                                           \
        assert_int_equal(run(&s), expected);                                                       \
        assert_in_range(stats_of(&s).ticks, least, most);                                          \
        close_stage(&s);                                                                           \
    } while (0)

#define ONE_AGENT(goal) "entries: [{name: In, goals: " goal ", agents: 1}]\n"
#define ONE_IDLER "entries: [{name: In, agents: 1}]\n"
#define STEP "actions: [{name: Step, takes: 10}]\n"
#define PATROL STEP "tasks: [{name: Patrol, methods: [{do: [Step, Patrol]}]}]\n"
#define WAIT(more) "actions: [{name: Wait, awaits: Open" more "}]\n" ONE_AGENT("Open")
#define DESK(more) "areas: [{name: Desk, action: Step, " more "}]\n"
#define HUNGER "attributes: [{name: Hunger, range: 0..1}]\n"

TEST(long_actions_queues_and_waits_are_seen_through) {
    assert_ending("actions: [{name: Sleep, takes: 1 h}]\n" ONE_AGENT("Sleep"), THRONG_OVER, 3601,
                  3601);
    assert_ending(STEP DESK("capacity: 1") "entries: [{name: In, goals: Step, agents: 200}]\n",
                  THRONG_OVER, 2001, 2001);
    assert_ending(STEP DESK("flow: 1/h") "entries: [{name: In, goals: Step, agents: 2}]\n",
                  THRONG_OVER, 3611, 3611);
    assert_ending(
        STEP DESK("batch: {every: 1 h}") "entries: [{name: In, goals: Step, timetable: {5: 1}}]\n",
        THRONG_OVER, 3611, 3611);
    assert_ending("globals: [{name: Open, timer: [5000, 10]}]\n" WAIT(""), THRONG_OVER, 5001, 5001);
    assert_ending("globals: [{name: Open, timer: [5000, 100]}]\n" WAIT(", patience: 30"),
                  THRONG_OVER, 5001, 5011);
    assert_ending("globals: [{name: Open}]\nevents: [{at: 2 h, set: Open}]\n" WAIT(""), THRONG_OVER,
                  7201, 7201);
    assert_ending("globals: [{name: Bell, timer: [900, 5]}, {name: Open}]\nevents: [{when: Bell, "
                  "set: Open}]\n" WAIT(""),
                  THRONG_OVER, 901, 901);
    assert_ending(
        "globals: [{name: Open, timer: [900, 50]}]\nactions: [{name: Go, needs: Open}]\n" ONE_AGENT(
            "Go"),
        THRONG_OVER, 902, 902);
}

TEST(an_agent_that_is_nowhere_is_not_forecast_to_be_at_the_origin) {
    assert_ending(HUNGER "facts: [Hungry]\n"
                         "rules: [{when: X != 0, do: Hunger += 0.125}, Hungry = Hunger >= 1]\n"
                         "actions: [{name: Step, needs: Hungry, takes: 10}]\n" DESK("capacity: 1")
                             ONE_AGENT("Step"),
                  THRONG_OVER, 17, 20);
}

TEST(loops_with_a_way_out_are_seen_through) {
    assert_ending(STEP
                  "tasks: [{name: Shift, until: 2 h, methods: [{do: Step}]}]\n" ONE_AGENT("Shift"),
                  THRONG_OVER, 7201, 7201);
    assert_ending("facts: [{name: Laps, range: 0..500}]\nactions: [{name: Lap, takes: 1 h, gives: "
                  "Laps += 1}]\n"
                  "tasks: [{name: Race, methods: [{needs: Laps = 500, do: []}, {do: [Lap, "
                  "Race]}]}]\n" ONE_AGENT("Race"),
                  THRONG_OVER, 1800001, 1800001);
    assert_ending(STEP "tasks: [{name: Roam, choose: weight, methods: [{do: [Step, Roam], weight: "
                       "99}, {do: []}]}]\n"
                       "entries: [{name: In, goals: Roam, agents: 50}]\n",
                  THRONG_OVER, 1000, 20000);
    assert_ending(PATROL ONE_AGENT("Patrol") "events: [{at: 1000, goal: Step}]\n", THRONG_OVER,
                  1011, 1011);
}

TEST(a_goal_that_is_given_again_neither_cuts_a_run_short_nor_keeps_it_going) {
    assert_ending("actions: [{name: Go, takes: 10}, {name: Nap, takes: 1000}]\n"
                  "events: [{at: 5, every: 300, goal: Nap, then: resume}]\n" ONE_AGENT("Go"),
                  THRONG_OVER, 1016, 1016);
    assert_ending("facts: [Key]\nactions: [{name: Go, needs: Key}]\n"
                  "events: [{at: 5, every: 30, goal: Go}]\n" ONE_IDLER,
                  THRONG_AT_REST, 6, 6);
}

TEST(a_loop_that_comes_to_a_dead_end_is_seen_through) {
    assert_ending(
        STEP HUNGER
        "facts: [Tired]\nrules: [Hunger += dt / 4096, Tired = Hunger >= 1]\n"
        "tasks: [{name: Shift, methods: [{needs: -Tired, do: [Step, Shift]}]}]\n" ONE_AGENT(
            "Shift"),
        THRONG_AT_REST, 4101, 4101);
    assert_ending(
        "actions: [{name: Out, needs: -Away, gives: Away}, {name: Back, needs: Away, gives: "
        "-Away}]\n"
        "tasks: [{name: Ferry, methods: [{do: [Out, Back, Ferry]}]}]\n" ONE_AGENT("Ferry"),
        THRONG_AGENTS_GO_ON, 600, 600);
}

TEST(slow_rules_are_seen_through) {
    assert_ending(
        STEP HUNGER
        "facts: [Tired]\nrules: [Hunger += dt / 4096, Tired = Hunger >= 1]\n"
        "tasks: [{name: Shift, until: Tired, methods: [{do: Step}]}]\n" ONE_AGENT("Shift"),
        THRONG_OVER, 4101, 4101);
    assert_ending(STEP HUNGER "rules: [Hunger += dt / 4096]\n"
                              "deciders: [{name: Needs, desires: [{goal: Step, when: Hunger > 0.5, "
                              "then: leave}]}]\n" ONE_IDLER,
                  THRONG_OVER, 2059, 2059);
    assert_ending(
        "actions: [{name: Eat, takes: 10, gives: Fed}]\n" HUNGER
        "rules: [{when: not Fed, do: Hunger += dt / 4096}, {when: Fed, do: Hunger = 0}]\n"
        "deciders: [{name: Needs, desires: [{goal: Eat, when: Hunger > 0.5}]}]\n" ONE_IDLER,
        THRONG_AT_REST, 2059, 2100);
    assert_ending(STEP "deciders: [{name: Duty, desires: [{goal: Step, when: time > 3000, then: "
                       "leave}]}]\n" ONE_IDLER,
                  THRONG_OVER, 3012, 3012);
}

TEST(a_counter_that_a_rule_steps_moves_only_one_way) {
    assert_ending(STEP
                  "facts: [{name: Load, range: 0..60000}]\nrules: [Load += dt / 16]\n"
                  "deciders: [{name: Duty, desires: [{goal: Step, when: Load < 50}]}]\n" ONE_IDLER,
                  THRONG_AT_REST, 800, 820);
}

#define HOPELESS_DESIRE                                                                            \
    "facts: [Told]\nactions: [{name: Step, takes: 1 h}, {name: Win, needs: Told, gives: Won}, "    \
    "{name: Look}]\n"                                                                              \
    "deciders: [{name: Mind, desires: [{goal: Won}]}]\n" DESK(                                     \
        "capacity: 1") "events: [{count: Desk >= 5, set: Told}, {count: Desk >= 6, goal: Look, "   \
                       "then: resume}]\n"

TEST(a_desire_that_has_no_plan_neither_cuts_a_run_short_nor_keeps_it_going) {
    assert_ending(HOPELESS_DESIRE ONE_IDLER, THRONG_AT_REST, 1, 1);
    assert_ending(HOPELESS_DESIRE "entries: [{name: In, goals: Step, agents: 2, then: stay}]\n",
                  THRONG_AT_REST, 7201, 7201);
    assert_ending("facts: [{name: Coins, range: 0..5}]\n"
                  "actions: [{name: Eat, needs: Coins = 1, gives: [Fed, Coins -= 1]},\n"
                  "          {name: Ride, needs: Coins = 1, gives: [Home, Coins -= 1]}]\n"
                  "deciders: [{name: Mind, desires: [{goal: Fed & Home}]}]\n"
                  "entries: [{name: In, agents: 1, states: \"1, Coins = 1\"}]\n",
                  THRONG_AT_REST, 1, 3);
}

#define WORK_AND_EAT                                                                               \
    "actions: [{name: Work, takes: 20}, {name: Eat, takes: 100, gives: Fed},\n"                    \
    "          {name: Win, needs: Luck, gives: Won}]\nfacts: [Luck]\n" ONE_AGENT("Work")
#define DESIRES(list) "deciders: [{name: Needs, desires: [" list "]}]\n"
#define CAFE(more) "areas: [{name: Cafe, action: Eat" more "}]\n"
#define SHUT_CAFE CAFE(", closed: true, when_closed: wait")

TEST(a_run_goes_on_while_a_cycle_may_end_a_detour) {
    assert_ending(WORK_AND_EAT DESIRES("{goal: Fed}") CAFE("") "events: [{at: 13, close: Cafe}]\n",
                  THRONG_OVER, 35, 35);
    assert_ending("cycle: 50\n" WORK_AND_EAT DESIRES("{goal: Fed}")
                      CAFE("") "events: [{at: 13, close: Cafe}]\n",
                  THRONG_OVER, 71, 71);
    assert_ending(WORK_AND_EAT DESIRES("{goal: Fed, when: time < 90, priority: 1}, {goal: Won}")
                      SHUT_CAFE,
                  THRONG_OVER, 111, 111);
    assert_ending(WORK_AND_EAT DESIRES("{goal: Fed}, {goal: none, when: time >= 90, priority: 1}")
                      SHUT_CAFE,
                  THRONG_OVER, 111, 111);
    assert_ending(WORK_AND_EAT DESIRES("{goal: Fed, priority: 1}, {goal: Won}") SHUT_CAFE,
                  THRONG_AT_REST, 1, 5);
}

TEST(a_desire_is_not_hopeless_while_its_action_is_barred) {
    assert_ending("actions: [{name: Eat, takes: 1, gives: Fed}]\n"
                  "entries: [{name: In, agents: 2}]\n" DESIRES("{goal: Fed}")
                      CAFE(", capacity: 1, longest_queue: 0"),
                  THRONG_AT_REST, 10, 20);
}

TEST(arrivals_that_cease_are_seen_through) {
    assert_ending(STEP "entries: [{name: In, goals: Step, timetable: {0: 1, 3 h: 1}}]\n",
                  THRONG_OVER, 10811, 10811);
    assert_ending(STEP
                  "entries: [{name: In, goals: Step, rate: 1}]\nevents: [{at: 1000, close: In}]\n",
                  THRONG_OVER, 1001, 1011);
    assert_ending(STEP DESK("capacity: 1") "entries: [{name: In, goals: Step, rate: 0.2}]\nevents: "
                                           "[{count: Desk >= 150, close: In}]\n",
                  THRONG_OVER, 2000, 5000);
    assert_ending(STEP DESK("capacity: 1") "entries: [{name: In, goals: Step, agents: 1}, {name: "
                                           "Spare, goals: Step, rate: 1, closed: true}]\n"
                                           "events: [{count: Desk >= 5, open: Spare}]\n",
                  THRONG_OVER, 11, 11);
}

TEST(a_run_stops_once_nothing_can_change) {
    assert_ending(STEP "globals: [{name: Light, timer: [5, 5]}]\nentries: [{name: In, goals: Step, "
                       "agents: 3, then: stay}]\n",
                  THRONG_AT_REST, 11, 11);
    assert_ending("globals: [{name: Open}, {name: Light, timer: [5, 5]}]\n" WAIT(""),
                  THRONG_AT_REST, 1, 1);
    assert_ending("actions: [{name: Fight, takes: host}]\n" ONE_AGENT("Fight"), THRONG_AT_REST, 1,
                  1);
    assert_ending("facts: [Key]\nglobals: [{name: Open, timer: [5, 5]}]\nactions: [{name: Go, "
                  "needs: [Key, Open]}]\n" ONE_AGENT("Go"),
                  THRONG_AT_REST, 1, 1);
    assert_ending(STEP DESK("closed: true, when_closed: wait") ONE_AGENT("Step"), THRONG_AT_REST, 1,
                  1);
    assert_ending(STEP DESK("batch: {least: 4}") "entries: [{name: In, goals: Step, agents: 3}]\n",
                  THRONG_AT_REST, 1, 1);
    assert_ending(STEP DESK("capacity: 2, keeps: true") "entries: [{name: In, goals: Step, agents: "
                                                        "3, then: stay}]\n",
                  THRONG_AT_REST, 11, 11);
    assert_ending("attributes: [Age]\nrules: [Age += dt]\n" ONE_IDLER, THRONG_AT_REST, 1, 1);
    assert_ending(STEP
                  "globals: [{name: Light}]\nevents: [{at: 0, every: 5, set: Light}]\n" ONE_IDLER,
                  THRONG_AT_REST, 1, 1);
    assert_ending(STEP
                  "deciders: [{name: Duty, desires: [{goal: Step, when: time < 95}]}]\n" ONE_IDLER,
                  THRONG_AT_REST, 95, 110);
    assert_ending(STEP
                  "attributes: [X, Y, Danger]\nfields: [{name: Fire, hazards: [{x: 50, y: 50}]}]\n"
                  "senses: [{sets: Danger, field: Fire, radius: 5, chance: 0.1, error: 0.2}]\n"
                  "deciders: [{name: Fear, desires: [{goal: Step, when: Danger > 0, then: "
                  "leave}]}]\n" ONE_IDLER,
                  THRONG_AT_REST, 1, 1);
    assert_ending("globals: [{name: Open}]\nactions: [{name: Sleep, takes: 1 h}, {name: Wait, "
                  "awaits: Open}]\n"
                  "tasks: [{name: Day, methods: [{do: [Sleep, Open]}]}]\n" ONE_AGENT("Day"),
                  THRONG_AT_REST, 3601, 3601);
}

#define STEPPERS_AND_SLEEPER                                                                       \
    "actions: [{name: Step}, {name: Sleep, takes: 1 h}]\n"                                         \
    "entries: [{name: In, goals: Step, agents: 3}, {name: Bed, goals: Sleep, agents: 1}]\n"

/* Each agent takes the job in its first 10 s, and the desk closes at 12 s, during its rest. */
#define JOB(day, events)                                                                           \
    "targets: Job\nactions: [{name: Step, target: Job, takes: 10}, {name: Rest, takes: 5},\n"      \
    "  {name: Type, target: Job}]\n"                                                               \
    "tasks: [{name: Day, methods: [" day                                                           \
    "]}, {name: Either, methods: [{do: Step}, {do: Type}]}]\n"                                     \
    "events: [{at: 12, close: Desk}" events "]\n"                                                  \
    "areas: [{name: Desk, action: [Step, Type], weight: 1e9}, {name: Spare, action: [Step, "       \
    "Type]}]\n"

TEST(one_whose_own_target_has_closed_for_good_is_at_rest) {
    assert_ending(JOB("{do: [Step, Rest, Step]}", "") ONE_AGENT("Day"), THRONG_AT_REST, 16, 16);
    assert_ending(JOB("{do: [Step, Rest, Either]}", "") ONE_AGENT("Day"), THRONG_AT_REST, 16, 16);
    assert_ending(JOB("{do: [Step, Rest, Step]}", ", {at: 0, every: 100, open: Desk}")
                      ONE_AGENT("Day"),
                  THRONG_OVER, 111, 121);
    assert_ending(JOB("{do: [Step, Rest, Step]}", ", {at: 0, every: 100, set: -Job}")
                      ONE_AGENT("Day"),
                  THRONG_OVER, 111, 121);
}

TEST(those_who_are_stuck_for_goods_or_a_claim_are_at_rest_though_a_timer_runs) {
#define LIT_STEP(keys, area)                                                                       \
    "targets: Seat\nglobals: [{name: Lit, timer: [7, 13]}]\n"                                      \
    "actions: [{name: Step, needs: Lit, takes: 10, " keys                                          \
    "}]\n" DESK(area) "entries: [{name: In, goals: Step, agents: 2, then: stay}]\n"
    assert_ending(LIT_STEP("consumes: Ore", "stock: {Ore: 1}"), THRONG_AT_REST, 18, 19);
    assert_ending(LIT_STEP("target: Seat", "holds: 1"), THRONG_AT_REST, 18, 19);
}

TEST(a_run_goes_on_while_an_event_may_free_a_claim) {
    assert_ending("targets: Seat\nactions: [{name: Step, target: Seat, takes: 10}]\n" DESK(
                      "holds: 1") "events: [{at: 0, every: 100, set: -Seat}]\n"
                                  "entries: [{name: In, goals: Step, agents: 2, then: stay}]\n",
                  THRONG_AT_REST, 201, 204);
}

TEST(a_desire_is_hopeless_if_it_needs_an_effect_whose_condition_never_holds) {
    assert_ending("facts: Child\nglobals: [{name: Lit, timer: [7, 13]}]\n"
                  "actions: [{name: Beg, needs: Lit, effects: [{when: Child, gives: Key}]}]\n"
                  "deciders: [{name: Will, desires: [{goal: Key}]}]\n" ONE_IDLER,
                  THRONG_AT_REST, 1, 2);
}

TEST(those_who_will_never_be_served_do_not_cut_a_run_short) {
    assert_ending(STEPPERS_AND_SLEEPER DESK("batch: {least: 4}"), THRONG_AT_REST, 3601, 3601);
    assert_ending(STEPPERS_AND_SLEEPER DESK("closed: true, when_closed: wait"), THRONG_AT_REST,
                  3601, 3601);
    assert_ending(STEPPERS_AND_SLEEPER DESK("capacity: 0"), THRONG_AT_REST, 3601, 3601);
}

TEST(endless_arrivals_stop_after_the_last_time_that_is_named) {
    assert_ending(STEP "entries: [{name: In, goals: Step, rate: 1}]\n", THRONG_ARRIVALS_GO_ON, 600,
                  600);
    assert_ending(STEP "entries: [{name: In, goals: Step, rates: {0: 1, 1 h: 0.1}}]\n",
                  THRONG_ARRIVALS_GO_ON, 3601, 3601);
    assert_ending(STEP "entries: [{name: In, goals: Step, rate: 1}]\nevents: [{at: 5, every: 50, "
                       "close: In}, {at: 900, every: 50, open: In}]\n",
                  THRONG_ARRIVALS_GO_ON, 901, 901);
    assert_ending(STEP DESK("capacity: 1") "entries: [{name: In, goals: Step, rate: 1}]\n"
                                           "events: [{count: Desk >= 9, close: In}, {count: Desk "
                                           "<= 2, open: In}]\n",
                  THRONG_ARRIVALS_GO_ON, 600, 600);
}

#define assert_endless(yaml) assert_ending(yaml, THRONG_AGENTS_GO_ON, 600, 600)

TEST(agents_that_repeat_for_ever_are_stopped) {
    assert_endless(PATROL ONE_AGENT("Patrol"));
    assert_endless(
        STEP
        "tasks: [{name: Patrol, methods: [{do: [Step, Patrol]}, {do: []}]}]\n" ONE_AGENT("Patrol"));
    assert_endless(STEP "globals: [{name: Dawn}]\ntasks: [{name: Shift, until: Dawn, methods: "
                        "[{do: Step}]}]\n" ONE_AGENT("Shift"));
    assert_endless(STEP ONE_IDLER "events: [{at: 0, every: 100, goal: Step, then: stay}]\n");
    assert_endless(
        "actions: [{name: Eat, takes: 10, gives: Fed}]\n" HUNGER
        "rules: [Hunger += dt / 100, {when: Fed, do: Hunger = 0; Fed = false}]\n"
        "deciders: [{name: Needs, desires: [{goal: Fed, when: Hunger > 0.5}]}]\n" ONE_IDLER);
    assert_endless("actions: [{name: Step, takes: 10}, {name: Leave, takes: 50}]\ndeciders: "
                   "[{name: Duty, desires: [{goal: Step}]}]\n" ONE_AGENT("Leave"));
    assert_ending(PATROL ONE_AGENT("Patrol") "events: [{at: 1000, goal: Step, then: resume}]\n",
                  THRONG_AGENTS_GO_ON, 1001, 1001);
}

TEST(agents_that_try_again_for_ever_are_stopped) {
    assert_endless("globals: [{name: Open}]\n" WAIT(", patience: 30"));
    assert_endless("actions: [{name: Step, patience: 30}]\n" DESK("closed: true, when_closed: wait")
                       ONE_AGENT("Step"));
    assert_endless(
        STEP DESK("capacity: 1, keeps: true, longest_queue: 1") "entries: [{name: In, goals: Step, "
                                                                "agents: 5, then: stay}]\n");
    assert_endless("globals: [{name: Green, timer: [5, 5]}]\nactions: [{name: Cross, while: Green, "
                   "takes: 20}]\n" ONE_AGENT("Cross"));
    assert_endless("actions: [{name: Read, takes: 100}, {name: Look}]\nevents: [{at: 5, every: 30, "
                   "goal: Look, then: resume}]\n" ONE_AGENT("Read"));
}

TEST(agents_that_events_keep_turning_back_are_stopped) {
    assert_endless(STEP DESK("capacity: 1") ONE_AGENT(
        "Step") "events: [{at: 1, every: 6, close: Desk}, {at: 3, every: 6, open: Desk}]\n");
    assert_endless("actions: [{name: Up, takes: 50}, {name: Down, takes: 50}]\n" ONE_AGENT(
        "Up") "events: [{at: 1, every: 20, goal: Down}, {at: 9, every: 30, goal: Up}]\n");
    assert_endless("actions: [{name: Up}, {name: Down}]\n" ONE_AGENT(
        "Up") "areas: [{name: Top, action: Up, at: [0, 9]}, {name: Foot, action: Down, at: [0, "
              "0]}]\n"
              "events: [{enters: Top, goal: Down}, {enters: Foot, goal: Up}]\n");
    assert_endless("actions: [{name: Step}, {name: Look}]\n" DESK("capacity: 1")
                       ONE_AGENT("Step") "events: [{enters: Desk, goal: Look, then: resume}]\n");
}

TEST(a_run_that_only_seems_able_to_end_is_stopped_too) {
    assert_ending(
        "globals: [{name: Day, timer: [5, 5]}, {name: Night, starts: true, timer: [5, 5]}]\n"
        "actions: [{name: Go, needs: [Day, Night]}]\n" ONE_AGENT("Go"),
        THRONG_NO_PROGRESS, 1000000, 1300000);
}

TEST(an_attribute_that_nears_its_threshold_is_progress_and_one_that_leaves_it_is_not) {
    assert_ending("attributes: [{name: Tired}]\nrules: [Tired += dt / 1500000]\n" STEP
                  "deciders: [{name: Mind, desires: [{goal: Step, when: 2 * Tired >= 2, then: "
                  "leave}]}]\n" ONE_IDLER,
                  THRONG_OVER, 1485000, 1515000);
    assert_ending(
        "globals: [{name: Day, timer: [5, 5]}, {name: Night, starts: true, timer: [5, 5]}]\n"
        "attributes: [{name: Tired}]\nrules: [Tired += dt / 1000]\n" STEP
        "deciders: [{name: Mind, desires: [{goal: Step, when: Tired > 1 and Day and Night, then: "
        "leave}]}]\n" ONE_IDLER,
        THRONG_NO_PROGRESS, 1000000, 1300000);
}

TEST(the_host_can_stir_a_world_that_is_at_rest) {
    stage s = open_stage(scenario_from("globals: [{name: Open}]\n" WAIT("")), NULL);
    assert_int_equal(run_to_ending(&s), THRONG_AT_REST);
    set_global(&s, "Open", true);
    throng_ending ending;
    assert_ok(throng_get_ending(s.world, LEAST_SECONDS, &ending, NULL));
    assert_int_equal(ending, THRONG_GOES_ON);
    assert_int_equal(run_to_ending(&s), THRONG_OVER);
    assert_int_equal(throng_get_ending(s.world, -1, &ending, NULL), THRONG_BAD_INPUT);
    close_stage(&s);
}

#define ONE_OF(dice, ...)                                                                          \
    (const char *[]){__VA_ARGS__}[roll(dice, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static text random_scenario(dice *d) {
    const char *parts[] = {
        ONE_OF(d, "", ", starts: true", ", timer: [700, 40]", ", timer: [9, 9]"),
        ONE_OF(d, "", ", needs: Open", ", while: Open", ", needs: Rested", ", patience: 20"),
        ONE_OF(d, "", ", patience: 50"),
        ONE_OF(d, "", ", until: Open", ", until: Tired", ", until: 900", ", until: Rested"),
        ONE_OF(d, "Work", "Open", "Open, Work", "Work, Rested", "Work, Job"),
        ONE_OF(d, "", ", capacity: 1", ", capacity: 2, keeps: true", ", batch: {least: 3}",
               ", capacity: 1, longest_queue: 1", ", closed: true, when_closed: wait",
               ", closed: true"),
        ONE_OF(d, "Heat = Heat", "Heat += dt / 1024", "{when: doing(Work), do: Heat += dt / 256}",
               "Heat += dt / 128, {when: Rested, do: Heat = 0; Rested = false}"),
        ONE_OF(d, "Rest, when: false", "Rested, when: Tired", "Rest, when: Tired, then: leave",
               "Rest, when: time < 800", "Rest, when: Open and not Rested"),
        ONE_OF(d, "", "{at: 800, set: Open}", "{at: 0, every: 300, goal: Rest, then: resume}",
               "{when: Open, open: Desk}", "{count: Desk >= 3, set: Open}",
               "{enters: Desk, set: Rested}", "{when: Open, goal: Rest}",
               "{enters: Desk, goal: Rest, then: resume}",
               "{at: 0, every: 20, close: Desk}, {at: 5, every: 20, open: Desk}",
               "{at: 0, every: 25, goal: Job}, {at: 9, every: 25, goal: Work}",
               "{at: 0, every: 20, goal: Rest, then: resume}"),
        ONE_OF(d, "leave", "stay")};
    return text_format(
        "facts: [Tired]\nglobals: [{name: Open%s}]\n"
        "actions: [{name: Work, takes: 30..200%s}, {name: Wait, awaits: Open%s}, {name: Rest, "
        "takes: 8, gives: Rested}]\n"
        "tasks: [{name: Job%s, methods: [{do: [%s]}]}]\nareas: [{name: Desk, action: Work%s}]\n"
        "attributes: [{name: Heat, range: 0..1}]\nrules: [%s, Tired = Heat >= 1]\n"
        "deciders: [{name: Mind, desires: [{goal: %s}]}]\nevents: [%s]\n"
        "entries: [{name: In, goals: Job, agents: 4, then: %s}]\n",
        parts[0], parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7], parts[8],
        parts[9]);
}

static uint64_t changes_so_far(const stage *s) {
    return times_begun(s, "Work") + times_begun(s, "Rest") + stats_of(s).finished;
}

TEST(running_on_never_proves_an_ending_wrong) {
    int seen[THRONG_NO_PROGRESS + 1] = {0};
    for (int seed = 0; seed < 300; seed++) {
        dice d = dice_from(seed);
        text yaml = random_scenario(&d);
        stage s = open_stage(scenario_from(yaml.chars), NULL);
        throng_ending ending = THRONG_GOES_ON;
        for (int tick = 0; tick < 5000 && ending == THRONG_GOES_ON; tick++) {
            run_ticks(&s, 1);
            assert_ok(throng_get_ending(s.world, LEAST_SECONDS, &ending, NULL));
        }
        uint64_t before = changes_so_far(&s);
        if (ending == THRONG_AT_REST || ending == THRONG_AGENTS_GO_ON)
            run_ticks(&s, 5000);
        if ((ending == THRONG_AT_REST && changes_so_far(&s) != before) ||
            (ending == THRONG_AGENTS_GO_ON && throng_is_over(s.world)))
            fail_msg("ending %d is wrong for:\n%s", ending, yaml.chars);
        seen[ending]++;
        close_stage(&s);
    }
    assert_true(seen[THRONG_OVER] > 20 && seen[THRONG_AT_REST] > 20 &&
                seen[THRONG_AGENTS_GO_ON] > 20);
}

TEST(an_action_at_a_target_that_does_not_list_it_is_seen_through) {
#define STAY(more)                                                                                 \
    "targets: Bed\nactions: [{name: Admit, target: Bed, takes: 10}, {name: Recover, target: Bed, " \
    "takes: 2 h}]\n"                                                                               \
    "tasks: [{name: Stay, methods: [{do: [Admit, Recover]}]}]\n" ONE_AGENT(                        \
        "Stay") "areas: [{name: Ward, action: Admit}" more
    assert_ending(STAY("]\n"), THRONG_OVER, 7211, 7211);
    assert_ending(
        STAY(", {name: Hall, action: Recover}]\n"
             "events: [{at: 0, every: 20, close: Hall}, {at: 5, every: 20, open: Hall}]\n"),
        THRONG_OVER, 7211, 7211);
}

static throng_ending skip_to_ending(stage *s) {
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(s, 1);
        assert_ok(throng_get_ending(s->world, LEAST_SECONDS, &ending, NULL));
        if (ending == THRONG_GOES_ON)
            assert_ok(throng_skip_to(s->world, stats_of(s).ticks + 1000, &(uint64_t){0}, NULL));
    }
    return ending;
}

#define assert_late_ending(...) assert_ending_by(skip_to_ending, __VA_ARGS__)

TEST(stock_numbers_scores_and_kept_progress_count_as_progress) {
#define MINER(more)                                                                                \
    "tasks: [{name: Miner, methods: [{do: [Dig, " more "Miner]}, {do: []}]}]\n" ONE_AGENT("Miner")
    assert_late_ending(
        "actions: [{name: Dig, consumes: Ore, takes: 1000}, {name: Store, produces: Ore, "
        "takes: 1000}]\n"
        "areas: [{name: Mine, action: Dig, stock: {Ore: 1000}}, {name: Yard, action: "
        "Store}]\n" MINER("Store, "),
        THRONG_OVER, 2000001, 2000001);
    assert_late_ending(
        "targets: Pit\nactions: [{name: Claim, target: Pit}, {name: Dig, target: Pit, "
        "consumes: Ore, takes: 1000}]\n"
        "areas: [{name: Mine, action: Claim, stock: {Ore: 2000}}]\n"
        "tasks: [{name: Job, methods: [{do: [Claim, Miner]}]}, {name: Miner, methods: "
        "[{do: [Dig, Miner]}, {do: []}]}]\n" ONE_AGENT("Job"),
        THRONG_OVER, 2000002, 2000002);
    assert_late_ending(
        "actions: [{name: Saw, produces: Plank, takes: 1000}, {name: Build, consumes: "
        "{Plank: 2000}}]\n"
        "tasks: [{name: Job, methods: [{do: Build}, {do: [Saw, Job]}]}]\n"
        "areas: [{name: Site, action: [Saw, Build]}]\n" ONE_AGENT("Job"),
        THRONG_OVER, 2000002, 2001002);
    assert_late_ending(
        "globals: [{name: Price, value: 0}]\nactions: [{name: Sell, needs: Price >= 2000}]\n"
        "events: [{at: 1000, every: 1000, set: Price += 1}]\n" ONE_AGENT("Sell"),
        THRONG_OVER, 2000002, 2000002);
#define CAREER(score)                                                                              \
    "attributes: [{name: Years}]\nactions: [{name: Work, takes: 1000, do: Years += 1}]\n"          \
    "tasks: [{name: Career, choose: score, methods: [{do: [Work, Career], score: 0.5}, {do: [], "  \
    "score: '" score "'}]}]\n" ONE_AGENT("Career")
    assert_late_ending(CAREER("Years - 1999"), THRONG_OVER, 2000001, 2000001);
    assert_late_ending(CAREER("if(Years >= 2000, 1, 0)"), THRONG_OVER, 2000001, 2000001);
    assert_late_ending(
        "actions: [{name: Build, takes: 20000, keeps_progress: true}, {name: Eat, takes: 990}]\n"
        "events: [{at: 1, every: 1000, goal: Eat, then: resume}]\n" ONE_AGENT("Build"),
        THRONG_OVER, 1800000, 2300000);
}

TEST(what_only_grows_or_goes_round_is_no_progress) {
    assert_late_ending(CAREER("-Years"), THRONG_NO_PROGRESS, 1000000, 1300000);
    assert_late_ending(
        "globals: [{name: Price, value: 9}]\n"
        "actions: [{name: Saw, produces: {Plank: 2}, takes: 1000}, {name: Burn, "
        "consumes: Plank, takes: 1000}]\n"
        "tasks: [{name: Job, choose: score, methods: [{do: [Saw, Job], score: Price}, "
        "{do: Burn, score: 0}]}]\n"
        "areas: [{name: Site, action: [Saw, Burn]}]\nevents: [{at: 100, every: 1000, "
        "set: Price += 1}]\n" ONE_AGENT("Job"),
        THRONG_NO_PROGRESS, 1000000, 1300000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_actions_queues_and_waits_are_seen_through),
        cmocka_unit_test(an_agent_that_is_nowhere_is_not_forecast_to_be_at_the_origin),
        cmocka_unit_test(loops_with_a_way_out_are_seen_through),
        cmocka_unit_test(a_goal_that_is_given_again_neither_cuts_a_run_short_nor_keeps_it_going),
        cmocka_unit_test(a_loop_that_comes_to_a_dead_end_is_seen_through),
        cmocka_unit_test(slow_rules_are_seen_through),
        cmocka_unit_test(a_counter_that_a_rule_steps_moves_only_one_way),
        cmocka_unit_test(a_desire_that_has_no_plan_neither_cuts_a_run_short_nor_keeps_it_going),
        cmocka_unit_test(a_run_goes_on_while_a_cycle_may_end_a_detour),
        cmocka_unit_test(a_desire_is_not_hopeless_while_its_action_is_barred),
        cmocka_unit_test(arrivals_that_cease_are_seen_through),
        cmocka_unit_test(a_run_stops_once_nothing_can_change),
        cmocka_unit_test(one_whose_own_target_has_closed_for_good_is_at_rest),
        cmocka_unit_test(those_who_are_stuck_for_goods_or_a_claim_are_at_rest_though_a_timer_runs),
        cmocka_unit_test(a_run_goes_on_while_an_event_may_free_a_claim),
        cmocka_unit_test(a_desire_is_hopeless_if_it_needs_an_effect_whose_condition_never_holds),
        cmocka_unit_test(those_who_will_never_be_served_do_not_cut_a_run_short),
        cmocka_unit_test(endless_arrivals_stop_after_the_last_time_that_is_named),
        cmocka_unit_test(agents_that_repeat_for_ever_are_stopped),
        cmocka_unit_test(agents_that_try_again_for_ever_are_stopped),
        cmocka_unit_test(agents_that_events_keep_turning_back_are_stopped),
        cmocka_unit_test(a_run_that_only_seems_able_to_end_is_stopped_too),
        cmocka_unit_test(
            an_attribute_that_nears_its_threshold_is_progress_and_one_that_leaves_it_is_not),
        cmocka_unit_test(the_host_can_stir_a_world_that_is_at_rest),
        cmocka_unit_test(running_on_never_proves_an_ending_wrong),
        cmocka_unit_test(an_action_at_a_target_that_does_not_list_it_is_seen_through),
        cmocka_unit_test(stock_numbers_scores_and_kept_progress_count_as_progress),
        cmocka_unit_test(what_only_grows_or_goes_round_is_no_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
