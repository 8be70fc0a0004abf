#include "page_file.h"

/* JSON has "<" only within strings, where it can be spelt so that no name can end the script. */
static const char spelt_out[] = "\\u003c";

char *page_data_text(const json_t *data) {
    return json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(12));
}

size_t size_in_page(const char *data_text) {
    size_t size = 0;
    for (const char *at = data_text; *at; at++)
        size += *at == '<' ? strlen(spelt_out) : 1;
    return size;
}

void put_page(output_file *file, const unsigned char *page, size_t page_size,
              const char *data_text) {
    put_bytes(file, (const char *)page, page_size);
    put_text(file, "<script id=\"data\" type=\"application/json\">");
    for (const char *at = data_text; *at; at++)
        put_bytes(file, *at == '<' ? spelt_out : at, *at == '<' ? strlen(spelt_out) : 1);
    put_text(file, "</script>\n");
}
