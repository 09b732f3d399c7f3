/* CSV with a header: the program's output, and the exact values in tests/reference. */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include <stddef.h>

struct table {
    char **fields;
    size_t field_count, columns;
    size_t rows; /* without the header */
};

/* Both live until the test ends. */
const struct table *table_parse(const char *csv);
const struct table *table_reference(const char *name);

/* These fail the test if there is no such row or column. An empty field's number is NaN. */
const char *table_text(const struct table *table, size_t row, const char *column);
double table_number(const struct table *table, size_t row, const char *column);
size_t table_find(const struct table *table, const char *column, const char *text);

#endif
