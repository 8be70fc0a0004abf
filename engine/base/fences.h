/* Tells AddressSanitizer where blocks end, which it cannot see inside an arena or in padding. */
#ifndef BASE_FENCES_H
#define BASE_FENCES_H

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_FENCES
#endif
#endif

#if defined(HAS_FENCES) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define FORBID(start, size) __asan_poison_memory_region(start, size)
#define ALLOW(start, size) __asan_unpoison_memory_region(start, size)
enum { FENCE_BYTES = 16 };
#else
#define FORBID(start, size) ((void)0)
#define ALLOW(start, size) ((void)0)
enum { FENCE_BYTES = 0 };
#endif

#endif
