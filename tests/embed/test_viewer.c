/* The viewer, attached to a world that the test owns. The test is also its page. */
#include "support/stage.h"
#include "throng/viewer.h"

#include <arpa/inet.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static const char shop[] = "globals: [{name: Open}]\n"
                           "actions: [{name: Pay, takes: 3}]\n"
                           "tasks: [{name: Shop, methods: [{do: [Pay, Shop]}]}]\n";

static throng_viewer *attach(const stage *s, throng_viewer_def def) {
    throng_viewer *viewer;
    def.lasts_to_exit = true;
    def.connections = 1;
    assert_ok(throng_viewer_attach(s->world, &def, &viewer, NULL));
    return viewer;
}

static unsigned long port_of(const throng_viewer *viewer, char **path) {
    return strtoul(throng_viewer_address(viewer) + strlen("http://127.0.0.1:"), path, 10);
}

/* Runs the host's frames until the answer has come. It lasts until the next question. */
static const char *ask(throng_viewer *viewer, const char *topic, const char *question) {
    static char answer[1 << 16];
    char *path;
    unsigned long port = port_of(viewer, &path);
    struct sockaddr_in address = {AF_INET, htons((uint16_t)port), {htonl(INADDR_LOOPBACK)}, {0}};
    int link = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(link, (struct sockaddr *)&address, sizeof address), 0);
    dprintf(link,
            "POST %s%s HTTP/1.1\r\nHost: 127.0.0.1:%lu\r\nContent-Type: application/json\r\n"
            "Content-Length: %zu\r\n\r\n%s",
            path, topic, port, strlen(question), question);
    size_t length = 0;
    for (ssize_t count = -1; count != 0; length += count > 0 ? (size_t)count : 0) {
        assert_ok(throng_viewer_update(viewer, NULL, NULL));
        nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
        count = recv(link, answer + length, sizeof answer - 1 - length, MSG_DONTWAIT);
    }
    close(link);
    answer[length] = '\0';
    return answer;
}

static void assert_answer(throng_viewer *viewer, const char *topic, const char *question,
                          const char *part) {
    const char *answer = ask(viewer, topic, question);
    if (!strstr(answer, part))
        fail_msg("no %s in %s", part, answer);
}

TEST(watching_changes_nothing_about_the_run) {
    stage watched = open_stage(example_scenario("evacuation.yaml"), NULL);
    stage alone = open_stage(example_scenario("evacuation.yaml"), NULL);
    throng_viewer *viewer = attach(&watched, throng_default_viewer());
    for (int tick = 0; tick < 20; tick++) {
        run_ticks(&watched, 1);
        run_ticks(&alone, 1);
        assert_ok(throng_viewer_update(viewer, &watched.events, NULL));
        assert_answer(viewer, "frame", "{}", "\"heads\"");
        assert_answer(viewer, "agent", "{\"index\": 3}", "\"plans\"");
    }
    assert_int_equal(stats_of(&watched).digest, stats_of(&alone).digest);
    close_stage(&watched);
    close_stage(&alone);
    throng_viewer_destroy(viewer);
}

TEST(the_page_pauses_only_a_host_that_asks) {
    stage s = open_story(shop, "Shop", NULL);
    throng_viewer *viewer = attach(&s, throng_default_viewer());
    assert_answer(viewer, "step", "{}", "keeps its own time");
    assert_answer(viewer, "restart", "{}", "refusal");
    assert_answer(viewer, "edit", "{\"text\": \"\", \"edition\": 1}", "does not have the text");
    assert_true(throng_viewer_may_tick(viewer));
    ask(viewer, "pace", "{\"paused\": true}");
    assert_false(throng_viewer_may_tick(viewer));
    ask(viewer, "step", "{}");
    assert_true(throng_viewer_may_tick(viewer));
    assert_false(throng_viewer_may_tick(viewer));
    assert_int_equal(stats_of(&s).ticks, 0);
    throng_viewer_destroy(viewer);
    close_stage(&s);
}

TEST(a_read_only_viewer_throws_no_switch) {
    for (int is_read_only = 0; is_read_only <= 1; is_read_only++) {
        stage s = open_story(shop, "Shop", NULL);
        throng_viewer_def def = throng_default_viewer();
        def.is_read_only = is_read_only;
        throng_viewer *viewer = attach(&s, def);
        ask(viewer, "switch", "{\"name\": \"Open\", \"global\": true, \"on\": true}");
        assert_int_equal(throng_get_global(s.world, 0), !is_read_only);
        throng_viewer_destroy(viewer);
        close_stage(&s);
    }
}

/* The second edit's scenario may well lie where the first one did. */
TEST(the_viewer_follows_the_hosts_edits_and_its_next_world) {
    stage s = open_story(shop, "Shop", NULL), next = open_story(shop, "Shop", NULL);
    throng_viewer *viewer = attach(&s, throng_default_viewer());
    assert_answer(viewer, "scene", "{}", "\"Pay\"");
    for (int round = 1; round <= 2; round++) {
        throng_builder *builder =
            builder_from(text_format("actions: [{name: Sing%d}]\n", round).chars);
        assert_ok(throng_edit(s.world, builder, NULL));
        throng_builder_destroy(builder);
    }
    assert_answer(viewer, "scene", "{}", "\"Sing2\"");
    close_stage(&s);
    run_ticks(&next, 7);
    assert_ok(throng_viewer_reattach(viewer, next.world, NULL));
    assert_answer(viewer, "frame", "{}", "\"seconds\":7.0");
    throng_viewer_destroy(viewer);
    close_stage(&next);
}

TEST(the_page_edits_an_attached_world_whose_file_it_has) {
    stage s = open_stage(example_scenario("toll.yaml"), NULL);
    throng_viewer_def def = throng_default_viewer();
    def.path = THRONG_EXAMPLES "/toll.yaml";
    throng_viewer *viewer = attach(&s, def);
    assert_answer(viewer, "edit",
                  "{\"edition\": 1, \"text\": \"{throng: 1, actions: [{name: Sing}]}\"}", "\r\n{}");
    assert_string_equal(throng_name(throng_world_scenario(s.world), THRONG_ACTION, 0), "Sing");
    throng_viewer_destroy(viewer);
    close_stage(&s);
}

TEST(a_hosts_own_world_is_charted_but_never_rewound) {
    stage s = open_story(shop, "Shop", NULL);
    throng_viewer *viewer = attach(&s, throng_default_viewer());
    run_ticks(&s, 7);
    assert_ok(throng_viewer_drive(viewer, 0, NULL));
    assert_answer(viewer, "seek", "{\"ticks\": 2}", "only the program that made this world");
    assert_answer(viewer, "history", "{}", "\"seconds\":8.0");
    assert_answer(viewer, "summary", "{}", "\"ticks\":8,");
    assert_int_equal(stats_of(&s).ticks, 8);
    throng_viewer_destroy(viewer);
    close_stage(&s);
}

static void spawn_extras(void *context, throng_world *world, bool is_new,
                         throng_viewer_bounds *bounds) {
    (void)is_new, (void)bounds;
    throng_spawn_def def = throng_default_spawn();
    def.count = *(const size_t *)context;
    def.entry = 0;
    assert_ok(throng_spawn(world, &def, NULL, NULL));
}

TEST(a_host_that_does_not_repeat_its_run_is_found_out) {
    size_t extras = 1;
    throng_viewer_def def = throng_default_viewer();
    def.path = THRONG_EXAMPLES "/station.yaml";
    def.lasts_to_exit = def.starts_paused = true;
    def.context = &extras;
    def.adopt = spawn_extras;
    throng_viewer *viewer;
    assert_ok(throng_viewer_open(NULL, &def, &viewer, NULL));
    assert_ok(throng_viewer_drive(viewer, 0, NULL));
    for (; extras <= 2; extras++) {
        ask(viewer, "step", "{}");
        ask(viewer, "seek", "{\"ticks\": 1}");
        assert_answer(viewer, "history", "{}",
                      extras == 1 ? "\"hasDiverged\":false" : "\"hasDiverged\":true");
    }
    assert_answer(viewer, "frame", "{}", "\"ticks\":1,\"reached\":1,");
    throng_viewer_destroy(viewer);
}

TEST(a_definition_of_an_impossible_size_is_refused) {
    stage s = open_story(shop, "Shop", NULL);
    throng_viewer_def def = throng_default_viewer();
    throng_viewer *viewer;
    def.size--;
    assert_int_equal(throng_viewer_attach(s.world, &def, &viewer, NULL), THRONG_BAD_INPUT);
    close_stage(&s);
}

TEST(a_port_is_refused_while_it_is_taken_and_free_afterwards) {
    stage s = open_story(shop, "Shop", NULL);
    throng_viewer *first, *second;
    throng_error error;
    assert_ok(throng_viewer_attach(s.world, NULL, &first, NULL));
    throng_viewer_def def = throng_default_viewer();
    def.port = (uint16_t)port_of(first, NULL);
    assert_int_equal(throng_viewer_attach(s.world, &def, &second, &error), THRONG_FILE_ERROR);
    assert_non_null(strstr(error.message, "that port is taken"));
    throng_viewer_destroy(first);
    throng_viewer_destroy(attach(&s, def));
    def.speed = 0;
    assert_int_equal(throng_viewer_attach(s.world, &def, &second, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_viewer_open(NULL, NULL, &second, NULL), THRONG_BAD_INPUT);
    close_stage(&s);
}

static const char whole_view[] =
    "{\"viewport\": {\"window\": {\"west\": 0, \"south\": 0, \"east\": 10, \"north\": 10}, "
    "\"columns\": 1, \"rows\": 1, \"mostDots\": 10}}";

static bool give_marks(void *context, size_t index, throng_viewer_mark *mark) {
    const throng_viewer_mark marks[] = {{1, 2, 3, .is_danger = true, .kind = 0},
                                        {4, 5, 6, .kind = 1},
                                        {50, 50, 1, .kind = 1},
                                        {7, 7, 1, .kind = 2},
                                        {NAN, 1, INFINITY, .kind = 1}};
    if (index < *(size_t *)context)
        *mark = marks[index];
    return index < *(size_t *)context;
}

TEST(an_older_hosts_marks_are_plain_or_dangerous) {
    stage s = open_stage(example_scenario("toll.yaml"), NULL);
    throng_viewer_def def = throng_default_viewer();
    def.size = offsetof(throng_viewer_def, tick) + sizeof def.tick;
    def.mark_kind_count = 99; /* Past its end. */
    def.context = &(size_t){2};
    def.mark = give_marks;
    throng_viewer *viewer = attach(&s, def);
    assert_answer(viewer, "scene", "{}", "{\"name\":\"Danger\",");
    assert_answer(viewer, "frame", whole_view,
                  "[{\"total\":1,\"every\":1,\"circles\":[4.0,5.0,6.0]},"
                  "{\"total\":1,\"every\":1,\"circles\":[1.0,2.0,3.0]}]");
    throng_viewer_destroy(viewer);
    close_stage(&s);
}

TEST(marks_go_by_their_kinds_and_are_counted_out_of_view_too) {
    stage s = open_stage(example_scenario("toll.yaml"), NULL);
    char name[] = "Mine";
    throng_mark_kind kinds[] = {{name, THRONG_MARK_STAR, .colour = 255},
                                {"Fog", THRONG_MARK_CIRCLE, .is_zone = true}};
    throng_viewer_def def = throng_default_viewer();
    def.context = &(size_t){5};
    def.mark = give_marks;
    def.mark_kinds = kinds;
    def.mark_kind_count = 2;
    throng_viewer *viewer = attach(&s, def), *refused;
    name[0] = '\xFF';
    assert_answer(viewer, "scene", "{}", "{\"name\":\"Mine\",\"shape\":\"star\",\"colour\":255,");
    assert_answer(viewer, "frame", whole_view,
                  "[{\"total\":1,\"every\":1,\"circles\":[1.0,2.0,3.0]},"
                  "{\"total\":3,\"every\":1,\"circles\":[4.0,5.0,6.0]}]");

    const throng_mark_kind faulty[] = {
        {.name = name}, {.name = NULL}, {"Odd", .shape = 99}, {"Odd", .colour = 1 << 24}};
    for (size_t i = 0; i < sizeof faulty / sizeof *faulty; i++) {
        kinds[0] = faulty[i];
        assert_int_equal(throng_viewer_attach(s.world, &def, &refused, NULL), THRONG_BAD_INPUT);
    }
    def.mark_kind_count = THRONG_MAX_MARK_KINDS + 1;
    assert_int_equal(throng_viewer_attach(s.world, &def, &refused, NULL), THRONG_BAD_INPUT);
    throng_viewer_destroy(viewer);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(watching_changes_nothing_about_the_run),
        cmocka_unit_test(the_page_pauses_only_a_host_that_asks),
        cmocka_unit_test(a_read_only_viewer_throws_no_switch),
        cmocka_unit_test(the_viewer_follows_the_hosts_edits_and_its_next_world),
        cmocka_unit_test(the_page_edits_an_attached_world_whose_file_it_has),
        cmocka_unit_test(a_hosts_own_world_is_charted_but_never_rewound),
        cmocka_unit_test(a_host_that_does_not_repeat_its_run_is_found_out),
        cmocka_unit_test(a_definition_of_an_impossible_size_is_refused),
        cmocka_unit_test(a_port_is_refused_while_it_is_taken_and_free_afterwards),
        cmocka_unit_test(an_older_hosts_marks_are_plain_or_dangerous),
        cmocka_unit_test(marks_go_by_their_kinds_and_are_counted_out_of_view_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
