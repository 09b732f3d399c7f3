#ifndef BASE_DECIMAL_H
#define BASE_DECIMAL_H

enum { DECIMAL_CAPACITY = 40 };

/* Writes digits that read back as exactly `number`, much faster than printf, and returns their
 * end. They are at most DECIMAL_CAPACITY, with no terminator. */
char *decimal_write(char *out, double number);

#endif
