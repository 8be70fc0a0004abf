#include "csv.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

exit_status start_csv(output_file *file, const char *path, const char *header) {
    exit_status status = open_output(file, path);
    put_text(file, CSV_MARK);
    put_text(file, header);
    return status;
}

exit_status open_csv(output_file *file, const char *path, const char *header) {
    exit_status status = start_csv(file, path, header);
    put_text(file, "\n");
    return status;
}

/* Writes to the microsecond, with no exponent and no trailing zeros. */
void put_seconds(output_file *file, double seconds) {
    uint64_t units = (uint64_t)llround(seconds * 1e6);
    size_t places = 6;
    for (; places > 0 && units % 10 == 0; places--)
        units /= 10;
    put_decimal(file, units, places);
}

void put_empty_cells(output_file *file, int count) {
    while (count-- > 0)
        put_text(file, ",");
}

void put_count_cell(output_file *file, uint64_t count) {
    put_text(file, ",");
    put_number(file, count);
}

void put_seconds_cell(output_file *file, double seconds) {
    put_text(file, ",");
    put_seconds(file, seconds);
}

void put_real_cell(output_file *file, double value) {
    char text[32] = ",";
    if (!isnan(value))
        snprintf(text, sizeof text, ",%.*g", DBL_DIG, value);
    put_text(file, text);
}

void put_value_cell(output_file *file, const char *text) {
    char *end;
    strtod(text, &end);
    if (end == text || *end != '\0' || text[strspn(text, "-0123456789.")] != '\0') {
        put_text_cell(file, text);
        return;
    }
    put_text(file, ",");
    put_text(file, text);
}

static bool reads_as_formula(const char *text) {
    static const char *const full_width[] = {"＝", "＋", "－", "＠"};
    if ((unsigned char)text[0] < 0x80)
        return strspn(text, "=+-@\t\r\n") > 0;
    for (size_t i = 0; i < COUNT_OF(full_width); i++)
        if (strncmp(text, full_width[i], strlen(full_width[i])) == 0)
            return true;
    return false;
}

void put_text_cell(output_file *file, const char *text) {
    put_text(file, ",");
    if (!text)
        return;
    put_text(file, reads_as_formula(text) ? "\"'" : "\"");
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        put_bytes(file, text, (size_t)(quote - text));
        put_text(file, "\"\"");
    }
    put_text(file, text);
    put_text(file, "\"");
}
