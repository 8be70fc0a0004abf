/* Loading scenario text, and checking where and why it is refused. */
#ifndef TESTS_FORMATS_READING_H
#define TESTS_FORMATS_READING_H

#include "support/check.h"
#include "support/scenarios.h"
#include "support/text.h"
#include "throng/formats.h"

#include <string.h>

/* Reads and compiles. The error's status is THRONG_OK if that worked. */
static inline throng_error try_load(const throng_load_def *def, throng_scenario **scenario) {
    throng_error error = {0};
    throng_builder *builder = NULL;
    throng_status status = throng_read(def, &builder, &error);
    if (status == THRONG_OK) {
        status = throng_compile(builder, scenario, &error);
        throng_builder_destroy(builder);
    }
    assert_int_equal(status, error.status);
    return error;
}

static inline throng_load_def load_of(const char *bytes, size_t count) {
    throng_load_def def = throng_default_load();
    def.text = bytes;
    def.text_bytes = count;
    return def;
}

static inline throng_error refusal_of(const char *bytes, size_t count) {
    throng_load_def def = load_of(bytes, count);
    throng_scenario *scenario = NULL;
    throng_error error = try_load(&def, &scenario);
    if (error.status != THRONG_BAD_INPUT)
        fail_msg("status %d for:\n%.500s", error.status, bytes);
    return error;
}

static inline void assert_says(const throng_error *error, const char *phrase) {
    if (!strstr(error->message, phrase))
        fail_msg("expected \"%s\" in: %s", phrase, error->message);
}

/* A "^" in `marked` is no part of the file: it stands just before what the error must point at. */
static inline void assert_file_refused(const char *marked, const char *phrase) {
    const char *caret = strchr(marked, '^');
    assert_non_null(caret);
    unsigned line = 1;
    unsigned column = 1;
    for (const char *at = marked; at < caret; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + (((unsigned char)*at & 0xC0U) != 0x80U);
    }
    text file = text_format("%.*s%s", (int)(caret - marked), marked, caret + 1);
    throng_error error = refusal_of(file.chars, strlen(file.chars));
    if (error.line != line || error.column != column || !strstr(error.message, phrase))
        fail_msg("%s\nexpected %u:%u: ...%s...\nbut got  %u:%u: %s", marked, line, column, phrase,
                 error.line, error.column, error.message);
}

/* Likewise, for text that leaves out the format version. */
static inline void assert_refused(const char *marked, const char *phrase) {
    assert_file_refused(text_format("throng: 1\n%s", marked).chars, phrase);
}

/* Likewise, for the keys of an action. The facts A, B and C and the global Open exist. */
static inline void assert_action_refused(const char *keys, const char *phrase) {
    assert_refused(text_format("facts: A, B, C\nglobals: [{name: Open}]\n"
                               "actions:\n  - name: Act\n    %s\n",
                               keys)
                       .chars,
                   phrase);
}

static inline void assert_entry_refused(const char *keys, const char *phrase) {
    assert_refused(text_format("facts: A, B, C\nentries:\n  - name: Door\n    %s\n", keys).chars,
                   phrase);
}

/* Like scenario_from, for text whose last line need not end. */
static inline throng_scenario *scenario_of(const char *yaml) {
    return scenario_from(text_format("%s\n", yaml).chars);
}

/* Joins the warnings about text that leaves out the format version. */
static inline text warnings_of(const char *yaml) {
    throng_scenario *scenario = scenario_of(yaml);
    text all = {""};
    throng_error warning;
    for (size_t i = 0; throng_warning(scenario, i, &warning); i++)
        text_join(&all, "\n", warning.message);
    throng_scenario_release(scenario);
    return all;
}

static inline void assert_warned_once(const char *yaml, const char *phrase) {
    text all = warnings_of(yaml);
    if (!strstr(all.chars, phrase) || strchr(all.chars, '\n'))
        fail_msg("%s\nexpected one warning with \"%s\", but got: %s", yaml, phrase, all.chars);
}

#define assert_quiet(yaml) assert_string_equal(warnings_of(yaml).chars, "")

/* Joins the names of one kind with spaces, and releases the scenario. */
static inline text names_in(throng_scenario *scenario, throng_kind kind) {
    text list = {""};
    for (uint32_t i = 0; i < throng_count(scenario, kind); i++)
        text_join(&list, " ", throng_name(scenario, kind, i));
    throng_scenario_release(scenario);
    return list;
}

#define assert_names(yaml, kind, expected)                                                         \
    assert_string_equal(names_in(scenario_of(yaml), kind).chars, expected)

#endif
