#ifndef BASE_CSV_H
#define BASE_CSV_H

#include <stdio.h>

/* Writes one field, in quotes if it needs them. Text that a spreadsheet would run as a formula gets
 * an apostrophe in front; numbers are left alone. A failure shows in ferror(). */
void csv_put_field(FILE *file, const char *text);

#endif
