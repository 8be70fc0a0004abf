#include "value_list.h"

#include "options.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 9 }; /* On each side of the point, so that a decimal fits 64 bits. */

static const char digits[] = "0123456789";
static const int64_t ONE = 1000000000;

typedef struct listing {
    const char *option;
    json_t *values;
    json_t *seen; /* The values so far, as keys. */
} listing;

static exit_status add_value(listing *list, json_t *value) {
    const char *text = json_string_value(value);
    if (json_array_append_new(list->values, value) != 0)
        return fail(EXIT_BAD_INPUT, "--%s has a value that is not UTF-8", list->option);
    for (const char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at))
            return fail(EXIT_BAD_INPUT, "--%s has a value with a tab or line break", list->option);
    if (json_object_get(list->seen, text))
        return fail(EXIT_BAD_INPUT, "--%s lists %s twice", list->option, text);
    if (json_array_size(list->values) > MOST_LISTED_VALUES)
        return fail(EXIT_LIMIT, "--%s may list at most %d values", list->option,
                    MOST_LISTED_VALUES);
    return json_object_set_new(list->seen, text, json_true()) == 0 ? EXIT_DONE : fail_for_memory();
}

static bool skip(const char **text, const char *mark) {
    const char *next = *text + strspn(*text, " ");
    bool found = strncmp(next, mark, strlen(mark)) == 0;
    if (found)
        *text = next + strlen(mark);
    return found;
}

/* Reads billionths, so that 0.1..0.3:0.1 ends on 0.3 exactly. A leading zero is a time's, as in
 * 9..10:05, and is refused. */
static bool read_decimal(const char **text, int64_t *value) {
    int64_t sign = skip(text, "-") ? -1 : 1;
    const char *at = *text + strspn(*text, " ");
    size_t length = strspn(at, digits);
    if (length == 0 || length > MOST_DIGITS || (length > 1 && at[0] == '0'))
        return false;
    *value = strtoll(at, NULL, 10) * ONE;
    at += length;
    if (at[0] == '.' && isdigit((unsigned char)at[1]))
        for (int64_t unit = ONE / 10; isdigit((unsigned char)*++at) && unit > 0; unit /= 10)
            *value += (*at - '0') * unit;
    *value *= sign;
    *text = at;
    return true;
}

static json_t *decimal_with_unit(int64_t value, const char *unit) {
    char text[32];
    int end = snprintf(text, sizeof text, "%s%" PRId64 ".%09" PRId64, value < 0 ? "-" : "",
                       imaxabs(value) / ONE, imaxabs(value) % ONE);
    while (text[end - 1] == '0')
        end--;
    return json_sprintf("%.*s%s", end - (text[end - 1] == '.'), text, unit);
}

static exit_status add_range(listing *list, const char *item) {
    const char *rest = item;
    int64_t first, last, step = ONE;
    if (!read_decimal(&rest, &first) || !skip(&rest, "..") || !read_decimal(&rest, &last) ||
        (skip(&rest, ":") && !read_decimal(&rest, &step)) || strpbrk(rest, "0123456789.:") ||
        step <= 0 || first > last)
        return fail(EXIT_BAD_INPUT,
                    "--%s: write a range as LOW..HIGH or LOW..HIGH:STEP, not \"%s\"; "
                    "as one value, that is [%s]",
                    list->option, item, item);
    exit_status status = EXIT_DONE;
    for (int64_t value = first; value <= last && status == EXIT_DONE; value += step)
        status = add_value(list, decimal_with_unit(value, rest));
    return status;
}

static exit_status add_item(listing *list, const char *item) {
    size_t length = strlen(item);
    if (length == 0)
        return fail(EXIT_BAD_INPUT, "--%s has an empty value", list->option);
    if (item[0] == '[')
        return item[length - 1] == ']'
                   ? add_value(list, json_stringn(item + 1, length - 2))
                   : fail(EXIT_BAD_INPUT, "--%s: \"%s\" should end in ]", list->option, item);
    if (item[0] == '0' && strspn(item, digits) == 3 && json_array_size(list->values) > 0)
        return fail(EXIT_BAD_INPUT, "--%s: a comma separates values, so write 1000 for 1,000",
                    list->option);
    bool is_path = strstr(item, "../") != NULL;
    return strstr(item, "..") && !is_path ? add_range(list, item)
                                          : add_value(list, json_string(item));
}

static exit_status add_items(listing *list, char *text) {
    exit_status status = EXIT_DONE;
    for (bool more = true; more && status == EXIT_DONE;) {
        char *item = text + strspn(text, " ");
        char *end = item + (item[0] == '[' ? strcspn(item, "]") : 0);
        end += strcspn(end, ",");
        more = *end == ',';
        text = end + 1;
        while (end > item && end[-1] == ' ')
            end--;
        *end = '\0';
        status = add_item(list, item);
    }
    return status;
}

exit_status read_value_list(const char *option, const char *text, json_t **values) {
    listing list = {option, *values = json_array(), json_object()};
    char *copy = strdup(text);
    exit_status status =
        copy && list.values && list.seen ? add_items(&list, copy) : fail_for_memory();
    free(copy);
    json_decref(list.seen);
    return status;
}

exit_status read_number_list(const char *option, const char *text, uint64_t least, uint64_t most,
                             number_list *numbers) {
    json_t *values;
    exit_status status = read_value_list(option, text, &values);
    *numbers = (number_list){calloc(json_array_size(values) + 1, sizeof *numbers->items),
                             json_array_size(values)};
    if (!numbers->items)
        status = fail_for_memory();
    for (size_t i = 0; i < numbers->count && status == EXIT_DONE; i++) {
        const char *value = json_string_value(json_array_get(values, i));
        struct option each = {option, .whole = &numbers->items[i], .least = least, .most = most};
        /* With leading zeros, 1 and 01 would pass for two values. */
        status = value[0] == '0' && value[1] != '\0'
                     ? fail(EXIT_BAD_INPUT, "--%s: write %s with no leading zero", option, value)
                     : read_option_value(&each, value);
    }
    json_decref(values);
    return status;
}
