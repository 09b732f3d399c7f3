#include "base/csv.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/suite.h"

#include <stdlib.h>

static const struct {
    const char *text, *field;
} FIELDS[] = {
    {"", ""},
    {"heat capacity", "heat capacity"},
    {"-1.5e-07", "-1.5e-07"},
    {"a, \"b\"", "\"a, \"\"b\"\"\""},
    {"a;=1", "\"a;=1\""},
    {"=1+1", "'=1+1"},
    {" -log L", "' -log L"},
    {"@SUM(1,2)", "\"'@SUM(1,2)\""},
};

START_TEST(keeps_text_as_text_and_numbers_as_numbers)
{
    struct text_stream stream;
    csv_put_field(text_stream_open(&stream), FIELDS[_i].text);
    char *field = text_stream_close(&stream);
    ck_assert_str_eq(field, FIELDS[_i].field);
    free(field);
}

SUITE(csv)
{
    tcase_add_loop_test(tests, keeps_text_as_text_and_numbers_as_numbers, 0, COUNT_OF(FIELDS));
}
