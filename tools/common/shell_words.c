#include "shell_words.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

/* The length of the character at `at`, or 0 if it would not show, or survive copying, as it is. */
static size_t visible_length(const char *at) {
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &code);
    if (length <= 0)
        return 0;
    utf8proc_category_t category = utf8proc_category(code);
    bool is_hidden = category >= UTF8PROC_CATEGORY_ZS && code != ' '; /* Spaces and controls. */
    return is_hidden ? 0 : (size_t)length;
}

static bool is_visible(const char *word) {
    for (size_t length; *word; word += length)
        if ((length = visible_length(word)) == 0)
            return false;
    return true;
}

static void put_escaped(FILE *line, const char *word) {
    fputs("$'", line);
    for (const char *at = word; *at;) {
        /* An interactive shell may take a "!" for its history. */
        size_t length = strchr("'\\!", *at) ? 0 : visible_length(at);
        if (length > 0)
            fwrite(at, 1, length, line);
        else
            fprintf(line, "\\%03o", (unsigned char)*at);
        at += length > 0 ? length : 1;
    }
    fputc('\'', line);
}

static void put_quoted(FILE *line, const char *word) {
    fputc('\'', line);
    for (const char *at = word; *at; at++)
        if (*at == '\'')
            fputs("'\\''", line);
        else
            fputc(*at, line);
    fputc('\'', line);
}

void put_shell_word(FILE *line, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:=";
    /* zsh expands a word that starts with "=". */
    if (word[0] && word[0] != '=' && !word[strspn(word, plain)])
        fputs(word, line);
    else if (is_visible(word))
        put_quoted(line, word);
    else
        put_escaped(line, word);
}
