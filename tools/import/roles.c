#include "roles.h"

#include "lists.h"

#include <ctype.h>
#include <stdio.h>
#include <utf8proc.h>

/* The first row with a word of the name decides. A word also matches its plural in -s, and one that
 * ends in * matches any ending. The four-letter forms are those of the US National CAD Standard. */
static const struct {
    role kind;
    const char *words;
} vocabulary[] = {
    {ROLE_ANNOTATION,
     "anno annot* anntext dim dimension* text txt note label tag iden defpoint grid "
     "gridline axis axes centerline centreline title* ttlb sheet legend viewport "
     "vport northarrow scalebar hatch* patt pattern symb symbol "
     "ceiling clng roof overhead ovhd beam header footer footing fndn lighting "
     "lite elec electric* hvac duct sprinkler journey waypoint parameter "
     "bemassung* beschriftung* achse* schraffur* cotation cota texte texto"},
    {ROLE_WALL, "wall partition wand waende wande mur muro pared* parete muur"},
    {ROLE_DOOR, "door doorway swing opening tur turen tuer* porte puerta porta deur*"},
    {ROLE_WALL, "glaz glazing window fenster fence railing hral barrier gate"},
    {ROLE_ZONE, "zone zonen zona"},
    {ROLE_OBSTACLE, "obstacle obstruction hole void column col pillar furn furniture kiosk planter "
                    "stutze* stuetze* poteau* pilar* hindernis*"},
    {ROLE_FLOOR, "walkable* floor flor outline boundary ground slab"},
    {ROLE_OBSTACLE, "building water"},
    {ROLE_PATH, "path footway footpath sidewalk pavement walkway pedestrian crossing step"},
    {ROLE_ROOM, "room space raum raume"},
    {ROLE_ZONE, "area exit entry entries entrance spawn origin destination distribution measure*"},
    {ROLE_ANNOTATION, "frame"},
};

static bool is_listed(const char *words, const char *word, size_t length) {
    while (*words) {
        size_t listed = strcspn(words, " *");
        if (listed <= length && strncasecmp(words, word, listed) == 0 &&
            (listed == length || words[listed] == '*' ||
             (listed + 1 == length && tolower((unsigned char)word[listed]) == 's')))
            return true;
        words += listed + strspn(words + listed, " *");
    }
    return false;
}

/* A word ends at anything but a letter, and before a capital that follows a small letter. */
static size_t word_length(const unsigned char *text) {
    size_t length = 0;
    while (isalpha(text[length]) &&
           !(length > 0 && islower(text[length - 1]) && isupper(text[length])))
        length++;
    return length;
}

role role_of_name(const char *name) {
    /* A layer from an attached drawing starts with that drawing's name. */
    for (const char *mark; (mark = strpbrk(name, "$|"));)
        name = mark + 1;
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK);
    size_t best = COUNT_OF(vocabulary);
    for (const unsigned char *word = plain; word && *word;) {
        size_t length = word_length(word);
        for (size_t row = 0; length > 0 && row < best; row++)
            if (is_listed(vocabulary[row].words, (const char *)word, length))
                best = row;
        word += length > 0 ? length : 1;
    }
    free(plain);
    return best < COUNT_OF(vocabulary) ? vocabulary[best].kind : ROLE_PLAIN;
}
