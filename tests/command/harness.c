#include "harness.h"

#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char scratch_folder[] = "/tmp/throng-test-XXXXXX";
static outcome latest;

static void forget_outcome(void) {
    free(latest.out);
    free(latest.err);
    json_decref(latest.json);
    latest = (outcome){0};
}

int enter_scratch_folder(void **state) {
    (void)state;
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0)
        return -1;
    /* A shell's background jobs ignore Ctrl-C, and would pass that on to the command. */
    signal(SIGINT, SIG_DFL);
    return symlink(THRONG_EXAMPLES, "examples");
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
    (void)info, (void)type, (void)place;
    return remove(path);
}

int leave_scratch_folder(void **state) {
    (void)state;
    forget_outcome();
    return nftw(scratch_folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

char *read_file(const char *path) {
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    char *text = calloc((size_t)info.st_size + 1, 1);
    FILE *file = fopen(path, "r");
    assert_int_equal(fread(text, 1, (size_t)info.st_size, file), info.st_size);
    fclose(file);
    return text;
}

pid_t start_throng(const char *arguments) {
    return start_throng_under("", arguments);
}

pid_t start_throng_under(const char *launcher, const char *arguments) {
    return start_program(THRONG_PROGRAM, launcher, arguments);
}

pid_t start_program(const char *program, const char *launcher, const char *arguments) {
    char script[1024];
    snprintf(script, sizeof script, "exec %s \"$0\" >out 2>err %s", launcher, arguments);
    char *argv[] = {"sh", "-c", script, (char *)program, NULL};
    pid_t process;
    assert_int_equal(posix_spawnp(&process, argv[0], NULL, NULL, argv, environ), 0);
    return process;
}

const outcome *finish_throng(pid_t process) {
    int ending;
    assert_int_equal(waitpid(process, &ending, 0), process);
    forget_outcome();
    latest.status = WIFSIGNALED(ending) ? 128 + WTERMSIG(ending) : WEXITSTATUS(ending);
    latest.out = read_file("out");
    latest.err = read_file("err");
    latest.json = json_loads(latest.out, JSON_REJECT_DUPLICATES, NULL);
    return &latest;
}

const outcome *throng(int status, const char *arguments_format, ...) {
    char arguments[512];
    va_list values;
    va_start(values, arguments_format);
    vsnprintf(arguments, sizeof arguments, arguments_format, values);
    va_end(values);
    const outcome *result = finish_throng(start_throng(arguments));
    if (result->status != status)
        fail_msg("throng %s\nexited with %d, not %d:\n%s%s", arguments, result->status, status,
                 result->out, result->err);
    return result;
}

void assert_refused(const char *arguments, const char *complaint) {
    const outcome *result = throng(2, "%s", arguments);
    assert_string_equal(result->out, "");
    assert_contains(result->err, complaint);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in:\n%s", part, text);
}

static bool matches(const json_t *actual, json_t *expected) {
    if (!json_is_object(expected))
        return json_equal(actual, expected);
    const char *key;
    json_t *member;
    json_object_foreach(expected, key, member) {
        if (!matches(json_object_get(actual, key), member))
            return false;
    }
    return true;
}

void assert_json(const json_t *actual, const char *expected) {
    char *text = strdup(expected);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *wanted = json_loads(text, 0, NULL);
    free(text);
    assert_non_null(wanted);
    if (!matches(actual, wanted)) {
        json_dumpf(actual, stderr, 0);
        fail_msg("that does not match %s", expected);
    }
    json_decref(wanted);
}

json_int_t integer_at(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    if (!json_is_integer(member))
        fail_msg("\"%s\" is not an integer", key);
    return json_integer_value(member);
}

double number_at(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    if (!json_is_number(member))
        fail_msg("\"%s\" is not a number", key);
    return json_number_value(member);
}

const char *text_at(const json_t *object, const char *key) {
    const json_t *member = json_object_get(object, key);
    if (!json_is_string(member))
        fail_msg("\"%s\" is not a string", key);
    return json_string_value(member);
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void follow_session(char *lines, const page_reader *reader) {
    for (char *rest, *line = strtok_r(lines, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        if (!starts_with(line, "$ throng ")) {
            assert_contains(latest.out ? latest.out : "", line);
            continue;
        }
        const char *arguments = line + strlen("$ throng ");
        if (reader->before_command)
            reader->before_command(reader->context, arguments);
        assert_string_equal(throng(0, "%s", arguments)->err, "");
    }
}

void follow_page(const char *name, const page_reader *reader) {
    char path[sizeof THRONG_EXAMPLES + 64];
    snprintf(path, sizeof path, THRONG_EXAMPLES "/../docs/%s", name);
    char *page = read_file(path);
    for (char *fence = page, *end; (fence = strstr(fence, "```")); fence = end + strlen("```")) {
        char *block = strchr(fence, '\n') + 1;
        end = strstr(block, "```");
        *end = '\0';
        if (starts_with(fence, "```yaml") && reader->type_in)
            reader->type_in(block);
        else if (starts_with(fence, "```console"))
            follow_session(block, reader);
    }
    free(page);
}
