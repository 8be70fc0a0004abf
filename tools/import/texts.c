#include "texts.h"

#include "lists.h"
#include "throng/builder.h"

#include <cpl_conv.h>
#include <cpl_string.h>
#include <stdio.h>
#include <utf8proc.h>

/* This leaves room for a number, and for what a scenario puts around a name. */
enum { MOST_NAME_BYTES = THRONG_MAX_NAME_BYTES * 3 / 4, ESCAPE_LENGTH = 7 };

static char *mapped(const char *text, utf8proc_option_t options) {
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &result,
                 UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | options);
    char *copy = lasting_text("%s", result ? (const char *)result : "");
    free(result);
    return copy;
}

static char *decoded(const char *text, const char *encoding) {
    char *recoded = CPLIsUTF8(text, -1) ? NULL : CPLRecode(text, encoding, CPL_ENC_UTF8);
    if (recoded && !CPLIsUTF8(recoded, -1)) { /* The code page is not known. */
        CPLFree(recoded);
        recoded = CPLRecode(text, CPL_ENC_ISO8859_1, CPL_ENC_UTF8);
    }
    char *result = mapped(recoded ? recoded : text, UTF8PROC_STRIPCC);
    CPLFree(recoded);
    return result;
}

const char *printable_text(const char *text) {
    return decoded(text, "CP1252");
}

const char *drawing_text(const char *text, const char *encoding) {
    char *result = decoded(text, encoding), *to = result;
    if (!strstr(result, "\\U+"))
        return result;
    for (const char *from = result; *from;) {
        if (strncmp(from, "\\U+", 3) != 0 || strspn(from + 3, "0123456789ABCDEFabcdef") < 4) {
            *to++ = *from++;
            continue;
        }
        char digits[5] = {0};
        memcpy(digits, from + 3, 4);
        utf8proc_int32_t character = (utf8proc_int32_t)strtol(digits, NULL, 16);
        bool is_valid = character > 0 && utf8proc_codepoint_valid(character);
        to += utf8proc_encode_char(is_valid ? character : ' ', (utf8proc_uint8_t *)to);
        from += ESCAPE_LENGTH;
    }
    *to = '\0';
    return printable_text(result);
}

const char *folded_text(const char *text) {
    return mapped(text, UTF8PROC_CASEFOLD);
}

static bool is_letter_or_digit(utf8proc_int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

const char *name_from(const char *text) {
    char name[MOST_NAME_BYTES + 8];
    size_t length = 0;
    bool needs_space = false;
    utf8proc_int32_t character;
    for (utf8proc_ssize_t size;
         *text && length < MOST_NAME_BYTES &&
         (size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character)) > 0;
         text += size) {
        bool joins = length > 0 && !needs_space && character < 128 && strchr("-_.'", character);
        if (!joins && !is_letter_or_digit(character)) {
            needs_space = length > 0;
            continue;
        }
        if (needs_space)
            name[length++] = ' ';
        needs_space = false;
        memcpy(name + length, text, (size_t)size);
        length += (size_t)size;
    }
    return lasting_text("%.*s", (int)length, name);
}
