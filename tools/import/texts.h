/* Text from files, made fit to print and to name things. Results last until the program ends. */
#ifndef IMPORT_TEXTS_H
#define IMPORT_TEXTS_H

/* Composed UTF-8, with spaces for control characters. Text that is not UTF-8 is read as
 * Windows-1252. */
const char *printable_text(const char *text);
/* The same for a drawing's text, which has its own code page and escapes such as \U+00E9. */
const char *drawing_text(const char *text, const char *encoding);
/* For comparing without regard to letter case. */
const char *folded_text(const char *text);
/* A name that a scenario accepts and that no spreadsheet takes for a formula. It may be empty. */
const char *name_from(const char *text);

#endif
