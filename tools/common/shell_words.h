/* Command lines that can be pasted into a shell. */
#ifndef COMMON_SHELL_WORDS_H
#define COMMON_SHELL_WORDS_H

#include <stdio.h>

/* Writes any bytes as one word, in UTF-8 and on one line. Control characters and bytes that are
 * not UTF-8 are spelt in $'...', which bash, zsh and ksh read. All else suits any POSIX shell. */
void put_shell_word(FILE *line, const char *word);

#endif
