#include "command_line.h"

#include "baseline.h"
#include "common/shell_words.h"

void print_files(FILE *stream, const study *asked) {
    size_t folder = asked->grid.folder_length;
    bool looks_like_option = false;
    for (const char *const *file = asked->files; *file; file++)
        looks_like_option |= (*file)[folder] == '-';
    for (const char *const *file = asked->files; *file; file++) {
        fprintf(stream, "%s%s", file == asked->files ? "" : " ", looks_like_option ? "./" : "");
        put_shell_word(stream, *file + folder);
    }
}

/* `word` is --NAME or --NAME=VALUE. Returns null for anything else. */
static const option *option_in(const syntax *form, const char *word) {
    size_t length = strcspn(word, "=");
    for (const option *each = form->options; each < form->options + form->option_count; each++)
        if (length == strlen(each->name) + 2 && strncmp(word, "--", 2) == 0 &&
            strncmp(word + 2, each->name, length - 2) == 0)
            return each;
    return NULL;
}

/* The baseline as it was typed may have the scenarios' folder in it. */
static void print_baseline(FILE *stream, const grid *grid) {
    for (const axis *each = grid->axes; each < grid->axes + grid->axis_count; each++) {
        if (!each->has_baseline)
            continue;
        fputs(" --baseline ", stream);
        put_shell_word(stream, each->name);
        fputc('=', stream);
        put_shell_word(stream, value_at(each, baseline_of(grid, 0)));
    }
}

void print_command_line(FILE *stream, const command_line *given, const study *asked) {
    static const char *const left_out[] = {"out",  "report",   "json", "threads",
                                           "jobs", "baseline", NULL};
    fputs("throng sweep ", stream);
    print_files(stream, asked);
    for (const char *const *word = given->words; *word && strcmp(*word, "--") != 0; word++) {
        const option *named = option_in(given->form, *word);
        if (!named)
            continue;
        const char *equals = strchr(*word, '=');
        const char *value = named->flag ? NULL : equals ? equals + 1 : *++word;
        if (left_out[index_of_word(left_out, named->name)])
            continue;
        fprintf(stream, " --%s%s", named->name, value ? " " : "");
        if (value)
            put_shell_word(stream, value);
    }
    print_baseline(stream, &asked->grid);
}
