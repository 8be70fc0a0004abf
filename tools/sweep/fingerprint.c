#include "fingerprint.h"

#include <stdio.h>
#include <string.h>

static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = hash_number(hash, word);
    }
    return hash_number(hash, size);
}

uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

static uint64_t hash_option(uint64_t hash, const option *given) {
    if (given->text)
        return hash_text(hash, *given->text ? *given->text : "");
    if (given->real)
        return hash_bytes(hash, (const char *)given->real, sizeof *given->real);
    if (given->flag)
        return hash_number(hash, *given->flag);
    return hash_number(hash, given->choice ? *given->choice : *given->whole);
}

uint64_t hash_options(uint64_t hash, const option *options, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = hash_option(hash, &options[i]);
    return hash;
}

static bool hash_file(uint64_t *hash, const source_file *source) {
    FILE *file = S_ISREG(source->seen.st_mode) ? fopen(source->path, "rb") : NULL;
    if (!file)
        return false;
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        *hash = hash_bytes(*hash, block, size);
    bool whole = !ferror(file);
    fclose(file);
    return whole;
}

bool hash_sources(uint64_t *hash, source_files *sources) {
    for (const source_file *source = sources->first; source; source = source->next)
        if (!hash_file(hash, source))
            return false;
    return !sources->out_of_memory && !sources_changed(sources);
}
