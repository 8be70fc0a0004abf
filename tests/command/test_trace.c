#include "harness.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_trace(const char *scenario, const char *expected) {
    write_file("story.yaml", scenario);
    throng(0, "run story.yaml --ticks 20 --trace trace.jsonl");
    char *trace = read_file("trace.jsonl");
    for (char *quote = trace; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_string_equal(trace, expected);
    free(trace);
}

static void one_agents_story_is_told_in_full(void **state) {
    (void)state;
    assert_trace("throng: 1\n"
                 "tick: 1\n"
                 "globals: [{name: Green, timer: '2, 1, 2, 50'}]\n"
                 "actions:\n"
                 "  - {name: Wait, awaits: Green, takes: 30}\n"
                 "  - {name: Cross, needs: 'Ready, Brave', while: Green, gives: Across, takes: 2}\n"
                 "entries: [{name: Kerb, goals: Across, states: '1, Ready, Brave', agents: 1}]\n",
                 "{'tick':0,'event':'spawn','agent':0,'entry':'Kerb','goal':'Across',"
                 "'facts':['Ready','Brave']}\n"
                 "{'tick':0,'event':'begin','agent':0,'action':'Wait','until':'Green'}\n"
                 "{'tick':2,'event':'global','name':'Green','value':true}\n"
                 "{'tick':2,'event':'end','agent':0,'action':'Wait'}\n"
                 "{'tick':2,'event':'begin','agent':0,'action':'Cross'}\n"
                 "{'tick':3,'event':'global','name':'Green','value':false}\n"
                 "{'tick':3,'event':'interrupt','agent':0,'action':'Cross','reason':'while'}\n"
                 "{'tick':3,'event':'begin','agent':0,'action':'Wait','until':'Green'}\n"
                 "{'tick':5,'event':'global','name':'Green','value':true}\n"
                 "{'tick':5,'event':'end','agent':0,'action':'Wait'}\n"
                 "{'tick':5,'event':'begin','agent':0,'action':'Cross'}\n"
                 "{'tick':7,'event':'end','agent':0,'action':'Cross'}\n"
                 "{'tick':7,'event':'finish','agent':0}\n");
}

static void agents_that_never_act_are_traced_too(void **state) {
    (void)state;
    assert_trace(
        "throng: 1\n"
        "actions: [{name: Eat, needs: Fed, gives: Happy}]\n"
        "entries:\n"
        "  - {name: Café, goals: Fed, states: '1, Fed', agents: 1}\n"
        "  - {name: 'Back\\door', goals: Happy, agents: 1}\n",
        "{'tick':0,'event':'spawn','agent':0,'entry':'Café','goal':'Fed','facts':['Fed']}\n"
        "{'tick':0,'event':'spawn','agent':1,'entry':'Back\\\\door','goal':'Happy','facts':[]}\n"
        "{'tick':0,'event':'finish','agent':0}\n"
        "{'tick':0,'event':'stuck','agent':1}\n");
}

enum { GLOBAL, INTERRUPT, END, SPAWN, BEGIN, FINISH, EVENT_KINDS };

static int kind_of(const json_t *line) {
    static const char *const events[] = {"global", "interrupt", "end", "spawn", "begin", "finish"};
    int kind = 0;
    while (kind < FINISH && strcmp(events[kind], text_at(line, "event")) != 0)
        kind++;
    assert_string_equal(events[kind], text_at(line, "event"));
    return kind;
}

static void a_crowds_trace_is_in_order_and_agrees_with_the_summary(void **state) {
    (void)state;
    const json_t *summary =
        throng(0, "run examples/station.yaml --agents 1500 --seconds 80 --trace trace.jsonl --json")
            ->json;
    json_int_t counts[EVENT_KINDS] = {0}, last_moment = 0;
    FILE *trace = fopen("trace.jsonl", "r");
    for (char text[256]; fgets(text, sizeof text, trace);) {
        json_t *line = json_loads(text, 0, NULL);
        int kind = kind_of(line), phase = kind == FINISH ? BEGIN : kind;
        json_int_t moment = integer_at(line, "tick") * EVENT_KINDS + phase;
        assert_true(moment >= last_moment);
        last_moment = moment;
        if (kind == SPAWN)
            assert_int_equal(strcmp(text_at(line, "entry"), "Entrance") == 0,
                             strstr(text_at(line, "goal"), "Boarded") != NULL);
        counts[kind]++;
        json_decref(line);
    }
    fclose(trace);
    assert_int_equal(counts[SPAWN], integer_at(summary, "spawned"));
    assert_int_equal(counts[BEGIN], integer_at(summary, "steps"));
    assert_int_equal(counts[FINISH], integer_at(summary, "finished"));
    assert_int_equal(counts[BEGIN] - counts[END] - counts[INTERRUPT],
                     integer_at(summary, "active"));
}

static void the_trace_never_overwrites_the_scenario(void **state) {
    (void)state;
    static const char scenario[] = "throng: 1\nactions: [{name: Nap}]\n";
    write_file("mine.yaml", scenario);
    assert_int_equal(symlink("mine.yaml", "alias"), 0);
    assert_refused("run mine.yaml --trace alias", "overwrite the scenario");
    char *after = read_file("mine.yaml");
    assert_string_equal(after, scenario);
    free(after);
}

static void a_trace_that_cannot_be_written_is_an_error(void **state) {
    (void)state;
    assert_refused("run examples/toll.yaml --trace nowhere/trace", "cannot write nowhere/trace");
    assert_contains(throng(3, "run examples/toll.yaml --agents 1 --trace /dev/full")->err,
                    "No space left");
}

static void a_closed_pipe_stops_the_run(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    pid_t process = start_throng("run examples/station.yaml --seconds 1e9 --trace pipe");
    assert_int_equal(close(open("pipe", O_RDONLY)), 0);
    const outcome *result = finish_throng(process);
    assert_int_equal(result->status, 3);
    assert_contains(result->err, "cannot write pipe: Broken pipe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_agents_story_is_told_in_full),
        cmocka_unit_test(agents_that_never_act_are_traced_too),
        cmocka_unit_test(a_crowds_trace_is_in_order_and_agrees_with_the_summary),
        cmocka_unit_test(the_trace_never_overwrites_the_scenario),
        cmocka_unit_test(a_trace_that_cannot_be_written_is_an_error),
        cmocka_unit_test(a_closed_pipe_stops_the_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
