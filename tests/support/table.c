#include "support/table.h"

#include "base/memory.h"
#include "support/command.h"

#include <check.h>
#include <csv.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void add_field(void *text, size_t length, void *context)
{
    struct table *table = context;
    table->fields = make_room(table->fields, table->field_count, sizeof *table->fields);
    table->fields[table->field_count++] = strndup(length ? text : "", length);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    struct table *table = context;
    if (table->columns)
        table->rows++;
    else
        table->columns = table->field_count;
    if (table->field_count != (table->rows + 1) * table->columns)
        ck_abort_msg("row %zu is ragged", table->rows);
}

const struct table *table_parse(const char *csv)
{
    static struct table tables[1024];
    static size_t count;
    ck_assert_uint_lt(count, COUNT_OF(tables));
    struct table *table = &tables[count++];

    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT);
    ck_assert_uint_eq(csv_parse(&parser, csv, strlen(csv), add_field, end_row, table), strlen(csv));
    csv_fini(&parser, add_field, end_row, table);
    csv_free(&parser);
    return table;
}

const struct table *table_reference(const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/reference/%s", SOURCE_DIR, name);
    return table_parse(file_read(path));
}

const char *table_text(const struct table *table, size_t row, const char *column)
{
    for (size_t i = 0; row < table->rows && i < table->columns; i++)
        if (strcmp(table->fields[i], column) == 0)
            return table->fields[(row + 1) * table->columns + i];
    ck_abort_msg("no column '%s' in row %zu of %zu", column, row, table->rows);
    return "";
}

double table_number(const struct table *table, size_t row, const char *column)
{
    const char *text = table_text(table, row, column);
    return *text ? strtod(text, NULL) : NAN;
}

size_t table_find(const struct table *table, const char *column, const char *text)
{
    size_t row = 0;
    while (row < table->rows && strcmp(table_text(table, row, column), text) != 0)
        row++;
    ck_assert_msg(row < table->rows, "no row has %s '%s'", column, text);
    return row;
}
