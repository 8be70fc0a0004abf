/* Writing a page that needs no other file: its compiled text, and then its data as JSON. The page's
 * script finds the data in the element with the id "data". */
#ifndef COMMON_PAGE_FILE_H
#define COMMON_PAGE_FILE_H

#include "json.h"
#include "output_file.h"

/* The caller frees the text. Returns null if `data` is null, or memory ran out. */
char *page_data_text(const json_t *data);
/* The bytes that this text takes once it is in a page. */
size_t size_in_page(const char *data_text);
/* `page` is an array that add_page has made in the build. */
void put_page(output_file *file, const unsigned char *page, size_t page_size,
              const char *data_text);

#endif
