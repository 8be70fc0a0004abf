/* The names and numbers by which a host speaks of areas, targets and goods. */
#include "support/stage.h"
#include "throng/areas.h"
#include "throng/goods.h"
#include "throng/targets.h"

#include <stdlib.h>
#include <string.h>

#define SLEEP "targets: Home, Job\nactions: [{name: Sleep, target: Home}]\n"
static const char hut[] = SLEEP "areas: [{name: Hut, action: Sleep}]\n";
static const char hut_and_villa[] =
    SLEEP "areas: [{name: Hut, action: Sleep}, {name: VILLA, action: Sleep}]\n";

static throng_error error;

static void assert_refusal(throng_status status, const char *part) {
    assert_int_equal(status, THRONG_BAD_INPUT);
    if (!strstr(error.message, part))
        fail_msg("\"%s\" lacks \"%s\"", error.message, part);
}

static uint32_t create_house(const stage *s, const char *name) {
    throng_area_def def = throng_default_area();
    def.name = name;
    def.actions = "Sleep";
    uint32_t id;
    assert_ok(throng_create_area(s->world, &def, &id, NULL));
    return id;
}

static throng_status spawn_at_home(stage *s, const char *home) {
    const throng_population_column column = {"Home", THRONG_UINT8, &(uint8_t){0}, &home, 1};
    throng_spawn_def def = throng_default_spawn();
    def.population = (throng_population){.rows = 1, .columns = &column, .column_count = 1};
    return throng_spawn(s->world, &def, &s->hero, &error);
}

static uint64_t home_of_hero(const stage *s) {
    uint8_t kind;
    uint64_t id;
    assert_ok(throng_get_targets(s->world, &s->hero, 1, 0, &kind, &id, NULL));
    assert_int_equal(kind, THRONG_AREA_TARGET);
    return id;
}

TEST(a_population_names_the_areas_that_the_world_has_now) {
    stage s = open_stage(scenario_from(hut), NULL);
    uint32_t villa = create_house(&s, "Villa");
    assert_ok(spawn_at_home(&s, "villa"));
    assert_int_equal(home_of_hero(&s), villa);
    assert_ok(throng_destroy_area(s.world, 0, NULL));
    assert_refusal(spawn_at_home(&s, "Hut"), "under 'Home', the area 'Hut' has been destroyed");
    uint32_t rebuilt = create_house(&s, "Hut");
    assert_ok(spawn_at_home(&s, "Hut"));
    assert_int_equal(home_of_hero(&s), rebuilt);
    close_stage(&s);
}

static throng_status restore_with(const stage *s, throng_builder *builder) {
    size_t size;
    assert_ok(throng_save(s->world, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(throng_save(s->world, bytes, size, &size, NULL));
    throng_world *restored;
    throng_status status = throng_restore(builder, NULL, bytes, size, &restored, &error);
    throng_world_destroy(restored);
    free(bytes);
    return status;
}

TEST(no_edit_or_restore_adds_an_area_with_the_name_of_a_created_one) {
    stage s = open_stage(scenario_from(hut), NULL);
    uint32_t villa = create_house(&s, "Villa");
    throng_builder *builder = builder_from(hut_and_villa);
    assert_refusal(throng_edit(s.world, builder, &error), "'VILLA', but the host has created");
    assert_refusal(restore_with(&s, builder), "'VILLA', but the host has created");
    assert_int_equal(throng_list_areas(s.world, NULL, 0), 2);
    assert_ok(throng_destroy_area(s.world, villa, NULL));
    assert_ok(restore_with(&s, builder));
    assert_ok(throng_edit(s.world, builder, NULL));
    throng_builder_destroy(builder);
    close_stage(&s);
}

TEST(an_area_that_took_the_name_of_a_destroyed_one_lasts_through_edits) {
    stage s = open_stage(scenario_from(hut), NULL);
    assert_ok(throng_destroy_area(s.world, 0, NULL));
    uint32_t rebuilt = create_house(&s, "Hut"), found;
    throng_builder *builder = builder_from(hut_and_villa);
    assert_ok(restore_with(&s, builder));
    assert_ok(throng_edit(s.world, builder, NULL));
    assert_ok(throng_find_area(s.world, "Hut", &found, NULL));
    assert_int_equal(found, rebuilt);
    throng_builder_destroy(builder);
    close_stage(&s);
}

TEST(a_number_that_is_out_of_range_is_refused_in_plain_words) {
    stage s = open_story(hut, "Sleep", NULL);
    uint8_t kind;
    uint64_t value;
    assert_refusal(throng_set_targets(s.world, &s.hero, 1, 2, THRONG_NO_TARGET, NULL, NULL, &error),
                   "2 is not the number of a target; those run from 0 to 1");
    assert_refusal(throng_get_targets(s.world, &s.hero, 1, 9, &kind, &value, &error),
                   "9 is not the number of a target");
    assert_refusal(throng_get_stock(s.world, &(uint32_t){0}, 1, 0, &value, &error),
                   "0 is not the number of a good; the scenario has none");
    assert_refusal(throng_set_goal(s.world, &s.hero, 1, 99, THRONG_STAY, NULL, &error),
                   "99 is not the number of a goal");
    assert_refusal(throng_set_open(s.world, THRONG_ENTRY, 0, true, &error),
                   "0 is not the number of an entry");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_population_names_the_areas_that_the_world_has_now),
        cmocka_unit_test(no_edit_or_restore_adds_an_area_with_the_name_of_a_created_one),
        cmocka_unit_test(an_area_that_took_the_name_of_a_destroyed_one_lasts_through_edits),
        cmocka_unit_test(a_number_that_is_out_of_range_is_refused_in_plain_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
