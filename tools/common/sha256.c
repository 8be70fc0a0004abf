#include "sha256.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static uint32_t next_prime(uint32_t after) {
    for (uint32_t number = after + 1;; number++) {
        uint32_t factor = 2;
        while (number % factor != 0)
            factor++;
        if (factor == number)
            return number;
    }
}

static uint32_t fraction_bits(double root) {
    return (uint32_t)ldexp(root - floor(root), 32);
}

/* The standard takes its constants from the square and cube roots of the first primes. */
sha256 start_sha256(void) {
    sha256 self = {0};
    for (uint32_t i = 0, prime = 2; i < SHA256_ROUNDS; i++, prime = next_prime(prime)) {
        self.constants[i] = fraction_bits(cbrt(prime));
        if (i < SHA256_WORDS)
            self.state[i] = fraction_bits(sqrt(prime));
    }
    return self;
}

static uint32_t rotated(uint32_t word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

static void schedule_block(const unsigned char *block, uint32_t *words) {
    for (size_t i = 0; i < 16; i++, block += 4)
        words[i] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
                   block[3];
    for (size_t i = 16; i < SHA256_ROUNDS; i++) {
        uint32_t far = words[i - 15], near = words[i - 2];
        words[i] = words[i - 16] + (rotated(far, 7) ^ rotated(far, 18) ^ far >> 3) + words[i - 7] +
                   (rotated(near, 17) ^ rotated(near, 19) ^ near >> 10);
    }
}

/* The working variables have the standard's names. */
static void compress_block(sha256 *self) {
    uint32_t words[SHA256_ROUNDS], *state = self->state;
    schedule_block(self->block, words);
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t i = 0; i < SHA256_ROUNDS; i++) {
        uint32_t t1 = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + ((e & f) ^ (~e & g)) +
                      self->constants[i] + words[i];
        uint32_t t2 =
            (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g, g = f, f = e, e = d + t1;
        d = c, c = b, b = a, a = t1 + t2;
    }
    const uint32_t sums[] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < SHA256_WORDS; i++)
        state[i] += sums[i];
}

void add_to_sha256(sha256 *self, const void *bytes, size_t size) {
    for (size_t done = 0, piece; done < size; done += piece) {
        size_t used = self->size % SHA256_BLOCK_BYTES, room = SHA256_BLOCK_BYTES - used;
        piece = size - done < room ? size - done : room;
        memcpy(self->block + used, (const char *)bytes + done, piece);
        self->size += piece;
        if (piece == room)
            compress_block(self);
    }
}

sha256_text finish_sha256(sha256 self) {
    uint64_t bits = 8 * self.size;
    add_to_sha256(&self, "\x80", 1);
    while (self.size % SHA256_BLOCK_BYTES != SHA256_BLOCK_BYTES - sizeof bits)
        add_to_sha256(&self, "", 1);
    for (int shift = 56; shift >= 0; shift -= 8)
        add_to_sha256(&self, &(unsigned char){(unsigned char)(bits >> shift)}, 1);
    sha256_text hash;
    for (size_t i = 0; i < SHA256_WORDS; i++)
        snprintf(hash.text + 8 * i, sizeof hash.text - 8 * i, "%08" PRIx32, self.state[i]);
    return hash;
}
