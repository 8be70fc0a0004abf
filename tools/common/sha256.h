/* SHA-256, as FIPS 180-4 defines it, so that sha256sum can check a file against a report. */
#ifndef COMMON_SHA256_H
#define COMMON_SHA256_H

#include <stddef.h>
#include <stdint.h>

enum { SHA256_BLOCK_BYTES = 64, SHA256_ROUNDS = 64, SHA256_WORDS = 8 };

typedef struct sha256 {
    uint32_t state[SHA256_WORDS], constants[SHA256_ROUNDS];
    unsigned char block[SHA256_BLOCK_BYTES];
    uint64_t size; /* The bytes added so far. */
} sha256;

typedef struct sha256_text {
    char text[8 * SHA256_WORDS + 1];
} sha256_text;

sha256 start_sha256(void);
void add_to_sha256(sha256 *self, const void *bytes, size_t size);
/* In hexadecimal. */
sha256_text finish_sha256(sha256 self);

#endif
