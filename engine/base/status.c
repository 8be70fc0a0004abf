#include "throng/base.h"

bool throng_failed(throng_status status) {
    return status != THRONG_OK && status != THRONG_STALE;
}
