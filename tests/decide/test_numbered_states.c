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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_counter_holds_the_number_that_names_a_state_if_its_range_allows),
        cmocka_unit_test(a_decider_with_one_option_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
