/* A counter as the evidence for a node whose states are numbers. */
#include "support/minds.h"
#include "throng/formats.h"

#include <string.h>

/* With one exit the agent waits, with two or three it runs, and knowing nothing it looks. */
static stage stage_with_counter(int most, const char *decision) {
    text net = text_format(
        "node Exits { subtype = number; state_values = (1 2 3); } decision Go { states = (%s); }"
        "potential (Exits) { data = (2 1 1); } potential (Go | Exits) { }",
        decision);
    if (strstr(decision, "Look"))
        text_join(&net, " ",
                  "utility U { } potential (U | Exits Go) { data = (5 0 4 0 5 4 0 5 4); }");
    throng_load_def load = throng_default_load();
    load.text = net.chars;
    load.text_bytes = strlen(net.chars);
    throng_decider_def def = throng_default_decider();
    def.name = "Chooser";
    assert_ok(throng_read_diagram(&load, &def.diagram, NULL));
    throng_builder *builder = builder_from(
        text_format("facts: [{name: Exits, range: 0..%d}]\n"
                    "actions: [{for: 'a in Wait, Run, Look', name: <a>, takes: host}]\n",
                    most)
            .chars);
    assert_ok(throng_add_decider(builder, &def, NULL));
    throng_diagram_release(def.diagram);
    return open_stage(compile_and_destroy(builder), NULL);
}

static void assert_choices(int most, const char *options, const char *expected) {
    stage s = stage_with_counter(most, options);
    text choices = {""};
    for (int value = 0; value <= most; value++) {
        throng_agent agent = spawn_one(&s, NULL, text_format("Exits = %d", value).chars);
        run_ticks(&s, 2);
        text_join(&choices, " ", choice_of(&s, agent));
    }
    assert_string_equal(choices.chars, expected);
    close_stage(&s);
}

static const char three_options[] = "\"Wait\" \"Run\" \"Look\"";

TEST(a_counter_holds_the_number_that_names_a_state_if_its_range_allows) {
    assert_choices(3, three_options, "Look Wait Run Run");
    assert_choices(5, three_options, "Look Wait Run Run Look Look");
    assert_choices(2, three_options, "Wait Run Run");
}

TEST(a_decider_with_one_option_takes_it) {
    assert_choices(3, "\"Run\"", "Run Run Run Run");
}

/* The agent is stuck until a late decider asks the diagram, which frees it if there is one exit. */
static throng_ending ending_with_exits(int most, int value) {
    throng_load_def load = throng_default_load();
    load.text = "node Exits { subtype = number; state_values = (1 2 3); }"
                "decision Go { states = (\"Wait\" \"Run\"); } utility U { }"
                "potential (Exits) { data = (1 1 1); } potential (Go | Exits) { }"
                "potential (U | Exits Go) { data = (0 5 5 0 5 0); }";
    load.text_bytes = strlen(load.text);
    throng_choice_def run = throng_default_choice();
    run.name = "Run";
    run.then = THRONG_LEAVE;
    throng_decider_def def = throng_default_decider();
    def.name = "Chooser";
    def.when = "time > 2000";
    def.choices = &run;
    def.choice_count = 1;
    assert_ok(throng_read_diagram(&load, &def.diagram, NULL));
    throng_builder *builder =
        builder_from(text_format("facts: [{name: Exits, range: 0..%d}, Never]\n"
                                 "actions: [{name: Wait, needs: Never}, {name: Run, takes: 3}]\n",
                                 most)
                         .chars);
    assert_ok(throng_add_decider(builder, &def, NULL));
    throng_diagram_release(def.diagram);
    stage s = open_stage(compile_and_destroy(builder), NULL);
    spawn_one(&s, "Wait", text_format("Exits = %d", value).chars);
    throng_ending ending = THRONG_GOES_ON;
    for (int tick = 0; tick < 3000 && ending == THRONG_GOES_ON; tick++) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 3000, &ending, NULL));
    }
    close_stage(&s);
    return ending;
}

TEST(a_run_waits_for_a_choice_that_a_numbered_state_will_bring) {
    for (int value = 0; value <= 4; value++)
        assert_int_equal(ending_with_exits(4, value), value == 1 ? THRONG_OVER : THRONG_AT_REST);
    /* This counter is too small for the numbers, so it holds a state's place. */
    for (int value = 0; value <= 2; value++)
        assert_int_equal(ending_with_exits(2, value), value == 0 ? THRONG_OVER : THRONG_AT_REST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_holds_the_number_that_names_a_state_if_its_range_allows),
        cmocka_unit_test(a_decider_with_one_option_takes_it),
        cmocka_unit_test(a_run_waits_for_a_choice_that_a_numbered_state_will_bring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
