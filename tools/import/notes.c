#include "notes.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

enum { MOST_LAYERS_SHOWN = 12, MOST_ITEMS_SHOWN = 10 };

typedef struct remark {
    const char *heading; /* Null for a note that stands alone. */
    const char *text;
    bool is_printed;
} remark;

static json_t *tallies; /* By heading, and then by layer. */
static LIST(remark) remarks;
static struct {
    double metres;
    const char *name;
    point (*to_file)(point);
} file_unit = {1, "m", NULL};

void tally(const char *heading, const char *layer) {
    if (!tallies)
        tallies = allocated(json_object());
    if (!json_object_get(tallies, heading))
        json_object_set_new_nocheck(tallies, heading, json_object());
    json_t *layers = allocated(json_object_get(tallies, heading));
    json_t *count = json_object_get(layers, layer);
    if (count)
        json_integer_set(count, json_integer_value(count) + 1);
    else
        json_object_set_new_nocheck(layers, layer, json_integer(1));
}

__attribute__((format(printf, 1, 0))) static const char *worded(const char *format,
                                                                va_list values) {
    char text[1000];
    vsnprintf(text, sizeof text, format, values);
    return lasting_text("%s", text);
}

void note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    PUSH(&remarks, (remark){.text = worded(format, values)});
    va_end(values);
}

void note_item(const char *heading, const char *format, ...) {
    va_list values;
    va_start(values, format);
    PUSH(&remarks, (remark){.heading = heading, .text = worded(format, values)});
    va_end(values);
}

size_t mark_notes(void) {
    return remarks.count;
}

void forget_notes(size_t mark) {
    remarks.count = mark;
}

static void print_tally(const char *heading, json_t *layers) {
    fprintf(stderr, "%s: %s:", program_name, heading);
    const char *layer;
    json_t *count;
    size_t shown = 0;
    json_object_foreach(layers, layer, count) {
        if (shown == MOST_LAYERS_SHOWN) {
            fprintf(stderr, ", and more on %s",
                    counted(json_object_size(layers) - shown, "other layer").text);
            break;
        }
        fprintf(stderr, "%s %s on %s", shown++ > 0 ? "," : "",
                grouped((uint64_t)json_integer_value(count)).text, layer);
    }
    fputc('\n', stderr);
}

static void print_items(const char *heading) {
    tell("%s:", heading);
    size_t count = 0;
    FOR_EACH(item, &remarks) {
        if (item->heading != heading)
            continue;
        item->is_printed = true;
        if (count++ < MOST_ITEMS_SHOWN)
            fprintf(stderr, "  %s\n", item->text);
    }
    if (count > MOST_ITEMS_SHOWN)
        fprintf(stderr, "  and %s more\n", grouped(count - MOST_ITEMS_SHOWN).text);
}

void print_notes(void) {
    const char *heading;
    json_t *layers;
    json_object_foreach(tallies, heading, layers) print_tally(heading, layers);
    json_object_clear(tallies);
    FOR_EACH(each, &remarks) {
        if (!each->heading)
            tell("%s", each->text);
        else if (!each->is_printed)
            print_items(each->heading);
    }
    remarks.count = 0;
}

void stop(exit_status status, const char *format, ...) {
    print_notes();
    va_list values;
    va_start(values, format);
    const char *message = worded(format, values);
    va_end(values);
    exit(fail(status, "%s", message));
}

void set_file_units(double metres, const char *name, point (*to_file)(point)) {
    file_unit.metres = metres;
    file_unit.name = name;
    file_unit.to_file = to_file;
}

/* To the power of ten that is nearest below a millimetre. */
static double in_file_units(double metres) {
    double steps = pow(10, ceil(log10(file_unit.metres * GRID_STEPS) - 1e-9));
    return round(metres / file_unit.metres * steps) / steps + 0.0;
}

phrase place_words(point p) {
    phrase words;
    p = file_unit.to_file ? file_unit.to_file(p) : (point){in_file_units(p.x), in_file_units(p.y)};
    int digits = file_unit.to_file ? 10 : 13;
    snprintf(words.text, sizeof words.text, "(%.*g, %.*g)", digits, p.x, digits, p.y);
    return words;
}

phrase length_words(double metres) {
    phrase words;
    snprintf(words.text, sizeof words.text, "%.9g %s", in_file_units(metres), file_unit.name);
    return words;
}
