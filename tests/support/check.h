/* cmocka, after the headers that it expects, and an assertion for Throng's calls. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "throng/throng.h"

#define assert_ok(call) assert_int_equal((call), THRONG_OK)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Defines a test that has no use for cmocka's fixture state. */
#define TEST(name) static void name(void **fixture __attribute__((unused)))

#endif
