/* What throng plan says when it has no plan to print. */
#ifndef COMMAND_PLAN_UNSOLVED_H
#define COMMAND_PLAN_UNSOLVED_H

#include "common/failure.h"

/* `advice` follows the words that a plan may yet exist. */
exit_status report_unsolved(const throng_error *why, bool json, const char *advice);

#endif
