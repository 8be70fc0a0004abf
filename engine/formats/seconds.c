/* A length of time for a host, written as in a scenario. */
#include "base/error.h"
#include "formats/bare_times.h"
#include "formats/quantity.h"
#include "throng/formats.h"

throng_status throng_read_seconds(const char *written, double *seconds, throng_error *error) {
    REQUIRE(error, written && seconds);
    text whole = text_of(written);
    quantity amount;
    if (!parse_quantity(whole, &amount) || amount.dimension == TIME_OF_DAY ||
        is_padded_clock(whole))
        return REFUSE(error, "'%.*s' is not a length of time, such as '90', '5 min' or '4 h'",
                      QUOTE(whole));
    *seconds = amount.value;
    return THRONG_OK;
}
