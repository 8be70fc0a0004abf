/* --report: one page that draws a sweep's findings. web/data.d.ts describes its data. */
#ifndef SWEEP_PAGE_H
#define SWEEP_PAGE_H

#include "command_line.h"
#include "findings.h"

enum { MOST_PAGE_POINTS = 1000 };

/* Refuses a page that could not be drawn, or would take the place of the rows. */
exit_status check_page(const study *asked, const char *rows_path);

exit_status put_findings_page(output_file *file, const findings *found, const command_line *given);

#endif
