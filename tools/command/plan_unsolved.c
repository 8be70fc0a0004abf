/* What throng plan says when it has no plan to print. */
#include "plan.h"

#include <stdio.h>

exit_status report_unsolved(const throng_error *why, bool json, const char *advice) {
    exit_status status = exit_status_of(why->status);
    bool at_limit = why->status == THRONG_LIMIT;
    if (!at_limit && why->status != THRONG_NO_PLAN)
        return fail_with(why);
    if (json)
        return print_json(json_pack("{s:b, s:b, s:s}", "solved", false, "limit", at_limit, "reason",
                                    why->message),
                          status);
    if (at_limit)
        printf("Gave up: %s\nA plan may yet exist%s.\n", why->message, advice);
    else
        printf("No plan: %s\n", why->message);
    return status;
}
