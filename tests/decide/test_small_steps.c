/* Rules whose steps are too small for a counter or a float, and `time` in long runs. */
#include "support/minds.h"
#include "throng/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static throng_builder *builder_for_step(double tick, const char *rest) {
    text yaml = text_format("throng: 1\ntick: %.17g\n%s\n", tick, rest);
    throng_load_def def = throng_default_load();
    def.text = yaml.chars;
    def.text_bytes = strlen(yaml.chars);
    throng_builder *builder = NULL;
    assert_ok(throng_read(&def, &builder, NULL));
    return builder;
}

static stage open_with_tick(double tick, const char *rest, const char *simd) {
    throng_world_def def = throng_default_world();
    def.simd = simd;
    def.threads = 1;
    stage s = open_stage(compile_and_destroy(builder_for_step(tick, rest)), &def);
    s.hero = spawn_one(&s, NULL, NULL);
    return s;
}

TEST(steps_of_an_attribute_add_up_on_every_instruction_set) {
    enum { SECONDS = 300 };
    const struct {
        const char *rule;
        double start, end;
    } cases[] = {
        {"A -= dt / 600", 5000, 4999.5},
        {"A += dt / 600", 4096, 4096.5},
        {"A -= dt / 600", 4096, 4095.5},
        {"A = dt + A", -3e6, -3e6 + SECONDS},
        {"A = max(0, A + dt / 600 - dt / 300)", 5000, 4999.5},
        {"A = if(A > 0, A + dt / 600, 0)", 5000, 5000.5},
        {"A += (2000 - A) * dt / 3e6", 1000, 2000 - 1000 * exp(-1e-4)},
        {"A *= 1 - dt / 3e6", 1000, 1000 * exp(-1e-4)},
        {"A /= 1 + dt / 3e6", 1000, 1000 * exp(-1e-4)},
        {"{when: time * 2 - floor(time * 2) < 0.5, do: A += dt / 300}", 5000, 5000.5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        text yaml = text_format(cases[i].rule[0] == '{'
                                    ? "attributes: [{name: A, starts: %.0f}]\nrules: [%s]"
                                    : "attributes: [{name: A, starts: %.0f}]\nrules: ['%s']",
                                cases[i].start, cases[i].rule);
        for (int rate = 4; rate <= 100; rate *= 5) {
            float first = 0;
            for (size_t set = 0; throng_simd_name(set); set++) {
                stage s = open_with_tick(1.0 / rate, yaml.chars, throng_simd_name(set));
                run_ticks(&s, SECONDS * rate);
                float end = hero_attribute(&s, "A");
                first = set == 0 ? end : first;
                if (end != first ||
                    fabs(end - cases[i].end) > 0.02 * fabs(cases[i].end - cases[i].start))
                    fail_msg("%s at %d Hz on %s: %.9g", cases[i].rule, rate, throng_simd_name(set),
                             end);
                close_stage(&s);
            }
        }
    }
}

TEST(steps_of_a_counter_add_up_at_any_tick) {
    const char *yaml = "facts: [{for: 'c in Up, Down, Capped, Slow', name: <c>, range: 0..100}]\n"
                       "rules:\n"
                       "  - {when: time = 0, do: Down = 100}\n"
                       "  - Up += dt; Down -= dt / 2; Slow += dt / 30\n"
                       "  - Capped = min(Capped + dt, 20)\n";
    for (int rate = 2; rate <= 250; rate *= 5) {
        stage s = open_with_tick(1.0 / rate, yaml, NULL);
        run_ticks(&s, 61 * rate + rate / 2);
        assert_int_equal(hero_fact(&s, "Up"), 61);
        assert_int_equal(hero_fact(&s, "Down"), 69);
        assert_int_equal(hero_fact(&s, "Slow"), 2);
        assert_int_equal(hero_fact(&s, "Capped"), 20);
        close_stage(&s);
    }
}

TEST(a_counter_keeps_its_fraction_through_an_edit_and_shows_only_the_whole) {
    const char *yaml = "facts: [{name: Steps, range: 0..9}, Two]\n"
                       "rules: [Steps += 0.7, Two = (Steps = 2)]\n";
    stage s = open_story(yaml, NULL, NULL);
    throng_builder *builder = builder_from(text_format("attributes: [New]\n%s", yaml).chars);
    for (uint32_t tick = 1; tick <= 10; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(hero_fact(&s, "Steps"), tick * 7 / 10);
        assert_int_equal(hero_fact(&s, "Two"), tick * 7 / 10 == 2);
        assert_ok(throng_edit(s.world, builder, NULL));
    }
    throng_builder_destroy(builder);
    close_stage(&s);
}

/* Floats of this size are two seconds apart. */
TEST(time_tells_ticks_apart_after_a_year) {
    stage s = open_with_tick(999.1,
                             "attributes: [Hits, Phase]\n"
                             "rules:\n"
                             "  - Hits += (time = 999.1 * 30001)\n"
                             "  - Phase = time - 60 * floor(time / 60)\n",
                             NULL);
    run_ticks(&s, 30002);
    assert_true(hero_attribute(&s, "Hits") == 1);
    assert_float_equal(hero_attribute(&s, "Phase"), 39.1, 1e-4);
    close_stage(&s);
}

TEST(a_time_is_met_exactly_though_the_tick_is_not_exact) {
    const double ticks[] = {0.1, 0.1F, 0.0166666667};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        stage s = open_with_tick(
            ticks[i], "attributes: [Hits]\nrules: [Hits += (time = 0.3 or time = 7)]", NULL);
        run_ticks(&s, 500);
        assert_true(hero_attribute(&s, "Hits") == 2);
        close_stage(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_of_an_attribute_add_up_on_every_instruction_set),
        cmocka_unit_test(steps_of_a_counter_add_up_at_any_tick),
        cmocka_unit_test(a_counter_keeps_its_fraction_through_an_edit_and_shows_only_the_whole),
        cmocka_unit_test(time_tells_ticks_apart_after_a_year),
        cmocka_unit_test(a_time_is_met_exactly_though_the_tick_is_not_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
