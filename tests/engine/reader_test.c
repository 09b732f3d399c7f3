#include "base/memory.h"
#include "base/text.h"
#include "engine/reader.h"
#include "support/command.h"
#include "support/suite.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_COLUMNS = 8 };

/* What has been read, as "name: 1 2; other: 3 4", or why it could not be. */
struct transcript {
    struct reader *reader;
    struct text values[MOST_COLUMNS];
    struct error error;
};

static struct transcript open_reader(const char *file, const char *const *column, bool eager)
{
    struct transcript transcript = {0};
    const struct reader_options options = {file, column, column && *column, eager};
    transcript.reader = reader_open(&options, &transcript.error);
    ck_assert_msg(transcript.reader, "%s", transcript.error.message);
    return transcript;
}

static enum reading catch_up(struct transcript *transcript)
{
    enum reading reading;
    do {
        struct rows rows;
        reading = reader_read(transcript->reader, &rows, &transcript->error);
        for (size_t i = 0; i < LESSER(reader_column_count(transcript->reader), MOST_COLUMNS); i++)
            for (size_t row = 0; row < rows.length; row++)
                text_append(&transcript->values[i], " %.10g", rows.columns[i][row]);
    } while (reading == READING_ROWS);
    return reading;
}

static struct text so_far(struct transcript *transcript)
{
    if (catch_up(transcript) == READING_FAILED) {
        ck_assert_int_eq(transcript->error.fault, FAULT_INPUT);
        return text_of("%s", strstr(transcript->error.message, ": ") + 2);
    }
    struct text text = {""};
    for (size_t i = 0; i < reader_column_count(transcript->reader); i++)
        text_append(&text, "%s%s:%s", i ? "; " : "", reader_column_name(transcript->reader, i),
                    transcript->values[i].chars);
    return text;
}

static struct text read_file(const char *file, const char *column)
{
    struct transcript transcript = open_reader(file, &column, false);
    const struct text text = so_far(&transcript);
    reader_close(transcript.reader);
    return text;
}

/* Makes standard input a pipe, and returns its other end. */
static int pipe_to_input(void)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == STDIN_FILENO);
    return ends[1];
}

static void send(int pipe, const char *text, size_t length)
{
    ck_assert_int_eq(write(pipe, text, length), length);
}

static struct text read_byte_by_byte(const char *input, const char *column)
{
    const int pipe = pipe_to_input();
    struct transcript transcript = open_reader(NULL, &column, false);
    for (const char *at = input; *at; at++) {
        send(pipe, at, 1);
        catch_up(&transcript);
    }
    close(pipe);
    const struct text text = so_far(&transcript);
    reader_close(transcript.reader);
    return text;
}

struct example {
    const char *input, *expected, *column;
};

#define AB "a: 1 3; b: 2.5 -4"
#define NUMBERED "1: 1 3; 2: 2.5 -4"

static const struct example READABLE[] = {
    /* Separators and line ends. */
    {"1 2.5\n3 -4\n", NUMBERED},
    {"  a    b\n  1  2.5\n\t3 \t-4  ", AB},
    {"a\tb\r\n1\t2.5\r\n3\t-4\r\n", AB},
    {"a,b\r1,2.5\r3,-4\r", AB},
    {"a, b\n1, 2.5\n3, -4\n", AB},
    {"a|b\n1|2.5\n3|-4\n", AB},
    {"a,b,\n1,2.5,\n3,-4,\n", AB},
    {"a,b\n1,2.5,\n3,-4,,\n", AB},
    {"a\tb\n1\t\t2.5\n3\t-4\n", AB},
    {"a b\n1\t2.5\n3\t-4\n", AB},
    {"sep=:\na:b\n1:2.5\n3:-4\n", AB},
    {"\xef\xbb\xbf\"a\",\"b\"\n\"1\",\"2.5\"\n\"3\",\"-4\"\n", AB},
    {"\"a\"  \"b\"\n1 \"2.5\"\n3 -4\n", AB},
    {"\"a, \"\"x\"\"\",\"b\r\nc\"\n1,2\n", "a, \"x\": 1; b  c: 2"},
    {"a,note,b\n1,\"two\n# lines\",2.5\n3,5\" disk,-4\n", AB},

    /* Spellings of numbers. */
    {"a;b\n1;2,5\n3;-4\n", AB},
    {"1\t2,5\n3\t-4\n", NUMBERED},
    {"1,0 2,5\n3,0 -4,0\n", NUMBERED},
    {"a,b\n1,\"2,5\"\n3,-4\n", AB},
    {"a b\n1.0D+00 0.25d1\n+3. −4e0\n", AB},
    {"1.5-100\n.5\n", "1: 1.5e-100 0.5"},
    {"1;1,234\n", "1: 1; 2: 1.234"},
    {"1 1,234\n2 0,5\n", "1: 1 2; 2: 1.234 0.5"},
    {"x\n1,5\n2\n-3,25\n", "x: 1.5 2 -3.25"},
    {"# x\n7,5\n2,5\n", "x: 7.5 2.5"},
    {"1,5\n-0,25\n", "1: 1.5 -0.25"},
    {"a,b\n1,5\n7,234\n", "a: 1 7; b: 5 234"},
    {"1,5\n2,234\n3,1\n", "1: 1 2 3; 2: 5 234 1"},
    {"7,5\n2,-4\n", "1: 7 2; 2: 5 -4"},

    /* What is above, between and beside the rows. */
    {"My run\n\na b\n1 2.5\n\n3 -4\n\n", AB},
    {"Run 5, at T = 2.3\nL,32\nseed,7\na,b\n1,2.5\n3,-4\n", AB},
    {"L = 32\nT = 2.3\n1 2.5\n3 -4\n", NUMBERED},
    {"Title;;\n;;\na;b;\n1;2,5;\n;;\n3;-4;\n", AB},
    {"Title;\n1;2,5\n3;-4\n", NUMBERED},
    {";a;b\n;1;2,5\n;3;-4\n", AB},
    {"a b\n(s) [J]\n--- ---\n1 2.5\n3 -4\n", AB},
    {"# a \"run\n# a b\n#----\n1 2.5 # warm\n # c d\n3 -4#end\n", AB},
    {"a,b\n-,[J]\n1,2.5\n3,-4\n", AB},
    {"mean 1.5\nmean 2\n", "2: 1.5 2"},
    {"# columns: a b\n1 2.5\n3 -4\n", AB},
    {"#a, b\n1 2.5\n3 -4\n", AB},
    {"# made by a program\n1 2.5\n3 -4\n", NUMBERED},
    {"# L 32\n1 2.5\n3 -4\n", NUMBERED},
    {"# model = x\na,b\n# Adaptation terminated\n# 0.1, 0.9\n1,2.5\n3,-4\n\n#  Elapsed: 1\n", AB},
    {"total energy\n1\n2\n", "total energy: 1 2"},

    /* Columns that are no series. */
    {"when,a,who,b\n2024-01-02 10:00:00,1,run #3,2.5\n2024-01-03 10:00:00,3,,-4\n", AB},
    {"5 May 2024,1.5\n6 May 2024,2\n", "2: 1.5 2"},
    {"step 1 energy 2.5\nstep 3 energy -4\n", "2: 1 3; 4: 2.5 -4"},
    {"a,1\nb,2\n3,4\nc,5\n", "2: 1 2 4 5"},
    {"a,b,note\n1,2.5,\n3,-4,\n", AB},
    {"a,b,note\n1,2.5\n3,-4,late\n", AB},
    {",a,b\n0,1,2.5\n1,3,-4\n", AB},
    {"\"\",\"a\",\"b\"\n\"1\",1,2.5\n\"2\",3,-4\n", AB},
    {"\"a\" \"b\"\n\"1\" 1 2.5\n\"2\" 3 -4\n", AB},

    /* Names. */
    {"x,x,y\n1,2.5,3\n", "x (1): 1; x (2): 2.5; y: 3"},
    {"step,1.5,2.0\n1,2.5,3\n2,3,4\n", "step: 1 2; 1.5: 2.5 3; 2.0: 3 4"},
    {",0,1\n0,1,2.5\n1,3,-4\n", "0: 1 3; 1: 2.5 -4"},
    {"\"8\",\"16\"\n1,2.5\n3,-4\n", "8: 1 3; 16: 2.5 -4"},
    {"a\033[2J,b\n1,2\n", "a?[2J: 1; b: 2"},

    /* Choosing. */
    {"a,b,c\n1,2,3\n", "c: 3; a: 1", "c,1,a"},
    {"\"a,b\",a,b\n1,2,3\n", "a,b: 1", "a,b"},
    {",a\n0,5.5\n1,6\n", "1: 0 1", "1"},
    {"a,b\n1,nan\n3,\n5\n", "a: 1 3 5", "a"},
    {"x,2,1\n5,6,7\n", "1: 7", "1"},
};

static const struct example REFUSED[] = {
    {"", "no data"},
    {"a,b\n", "no rows of numbers"},
    {"a,b\n1,2\n3,nan\n", "line 3, column 2 (b): 'nan' is not a finite number"},
    {"1 2\r\n\r\n# c\r\n-Inf 4\r\n", "line 4, column 1: '-Inf' is not a finite"},
    {"a,b\n1,NA\n3,4\n", "line 2, column 2 (b): 'NA'"},
    {"NaN\n1\n", "line 1, column 1: 'NaN'"},
    {"1\n1e999\n", "line 2, column 1: '1e999' is not a finite"},
    {"1\n0x10\n", "line 2, column 1: '0x10' is not a number"},
    {"1\n2\noops\n3\n4\n", "line 3, column 1: 'oops' is not a number"},
    {"a,b\n1,oops\n3,4\n5,6\n", "line 2, column 2 (b): 'oops'"},
    {"a,b\noops,2\n3,4\n5,6\n", "line 2, column 1 (a): 'oops'"},
    {"1 oops\n3 4\n5 6\n", "line 1, column 2: 'oops'"},
    {"id,v\na,1\nb,2\nc,oops\nd,4\ne,5\nf,6\ng,7\n", "line 4, column 2 (v): 'oops'"},
    {"id,v\na,\nb,2\n", "line 2, column 2 (v): the value is missing"},
    {"a,b\n1,2\na,b\n3,4\n", "line 3, column 1 (a): 'a'"},
    {"x\nabout 0.5\n1\n", "line 2, column 1 (x): 'about 0.5'"},
    {"id,v\na,1\nb,2\nTotal,3\n", "line 4, column 1 (id): the row seems to sum up"},
    {"a,b\n1,2\n#N/A,4\n", "line 3, column 1 (a): '#N/A'"},
    {"a,b\n1,\n3,4\n", "line 2, column 2 (b): the value is missing"},
    {"1\t2\t3\n4\t\t6\n7\t8\t\n", "line 2, column 2: the value is missing"},
    {"x\n1\n\"\"\n2\n", "line 3, column 1 (x): the value is missing"},
    {"a,b\n1,2\n3\n", "line 3, column 2 (b): the row has 1 field, where the table has 2"},
    {"a,b\n1,2\n3,4,5\n6,7\n", "line 3, column 3: the row has 3 fields"},
    {"1 2 3\n4 5\n6 7 8\n", "line 2, column 3: the row has 2 fields", "1"},
    {"a,b\n1,5,2,5\n", "line 2 has 4 fields, but the header on line 1 has 2"},
    {"a,\"x\ny\"\n1,2\n3,z\n", "line 4, column 2"},
    {"a,b\n1,\"2\n3,4\n", "line 2: a quote is never closed"},
    {"a,b\n1,x\n2,\"y\n3,z\n4,\"w\n", "line 3: a quote is not closed properly"},

    {"7,234\n2,567\n", "line 1: '7,234' could be one number or several: add a header"},
    {"x\n1,234\n2,567\n", "line 2, column 1 (x): '1,234' could have a decimal comma"},
    {"1\t1,234\n", "line 1, column 2: '1,234' could have a decimal comma"},
    {"1 0.5\n2 1,234\n", "line 2, column 2: '1,234' seems to have a thousands separator"},
    {"a;b\n1.234;0,5\n", "line 2, column 1 (a): '1.234' seems to have a thousands separator"},
    {"a,b\n\"1,234.5\",2\n", "line 2, column 1 (a): '1,234.5' has thousands separators"},
    {"a;b\n1 234,5;2\n", "line 2, column 1 (a): '1 234,5' has thousands separators"},
    {"x\n999.5\n1,234.5\n", "line 3, column 1 (x): '1,234.5' has thousands separators"},
    {"1;0,5\n2;0.5\n", "line 2, column 2: '0.5' has a decimal point"},
    {"0,1,2\n0.3,0.1,0.7\n", "line 1: '0,1,2' could be names or values"},

    {"a,b\n1,2\n", "no column 'c': --column takes a number from 1 to 2, or a, b", "c"},
    {"a,b\n1,2\n", "no column '3'", "3"},
    {"a,b\n1,2\n", "no column ''", "a,"},
    {"x,x\n1,2\n", "columns 1 and 2 are both named 'x'", "x"},
    {"id,v\na,1\n", "line 2, column 1 (id): 'a' is not a number", "id"},
};

START_TEST(reads_what_programs_and_spreadsheets_write)
{
    const struct example example = READABLE[_i];
    file_write("data", example.input);
    const struct text whole = read_file("data", example.column);
    const struct text in_pieces = read_byte_by_byte(example.input, example.column);
    ck_assert_str_eq(whole.chars, example.expected);
    ck_assert_str_eq(in_pieces.chars, example.expected);
}

START_TEST(names_the_place_and_the_cause_of_a_refusal)
{
    const struct example example = REFUSED[_i];
    file_write("data", example.input);
    const struct text whole = read_file("data", example.column);
    const struct text in_pieces = read_byte_by_byte(example.input, example.column);
    assert_contains(whole.chars, example.expected);
    ck_assert_str_eq(in_pieces.chars, whole.chars);
}

/* Each is a command that writes the file, and a part of the outcome. */
static const struct example AWKWARD[] = {
    {"printf '\\377\\3761\\0\\n\\0'", "line 1 is binary, compressed or UTF-16"},
    {"seq 5000; printf '\\0\\n'; seq 5", "line 5001 is binary"},
    {"head -c 20000000 /dev/zero | tr '\\0' 1", "line 1 is longer than 16 MB"},
    {"yes words | head -n 2000; seq 5", "no numbers in the first 1000 lines"},
    {"yes '# words in a comment' | head -n 5000; seq 2", "1: 1 2"},
    {"seq 100000; echo 1,5", "line 100001, column 1: '1,5'"},
    {"seq -s ' ' 100000", "more than 4096 columns"},
    {"seq -s ' ' 100000; seq -s ' ' 2 100001", "99999: 99999 100000", "99999"},
};

START_TEST(copes_with_awkward_files)
{
    shell_ok("(%s) >data", AWKWARD[_i].input);
    const struct text text = read_file("data", AWKWARD[_i].column);
    assert_contains(text.chars, AWKWARD[_i].expected);
}

START_TEST(refuses_what_it_cannot_open)
{
    struct error error;
    ck_assert(!reader_open(&(struct reader_options){.file = scratch_enter()}, &error));
    assert_contains(error.message, "Is a directory");
    ck_assert(!reader_open(&(struct reader_options){.file = "absent"}, &error));
    ck_assert_str_eq(error.message, "cannot read absent: No such file or directory");
    ck_assert_int_eq(error.fault, FAULT_INPUT);
}

/* Pieces of input, each with all that must have been read once it has arrived. */
static const struct example PIPES[][4] = {
    {{"a,b\n", ""}, {"1,2.5\n3,", "a: 1; b: 2.5"}, {"-4\n", AB}},
    {{"0.5\n", "1: 0.5"}, {"2\n", "1: 0.5 2"}},
    {{"L = 32\n", ""}, {"T = 2.3\n", ""}, {"# a b\n1 2.5\n", "a: 1; b: 2.5"}},
    {{"1,5\n", ""}, {"2,-4\n", "1: 1 2; 2: 5 -4"}},
    {{"e 1\ne 2\n", ""}, {"e 3\n", "2: 1 2 3"}},
};

START_TEST(passes_on_rows_as_soon_as_they_arrive)
{
    const int pipe = pipe_to_input();
    struct transcript transcript = open_reader("-", NULL, true);
    for (const struct example *piece = PIPES[_i]; piece->input; piece++) {
        send(pipe, piece->input, strlen(piece->input));
        ck_assert_int_eq(catch_up(&transcript), READING_WAITING);
        const struct text text = so_far(&transcript);
        ck_assert_str_eq(text.chars, piece->expected);
    }
    close(pipe);
    ck_assert_int_eq(catch_up(&transcript), READING_ENDED);
    ck_assert_int_eq(catch_up(&transcript), READING_ENDED);
    reader_close(transcript.reader);
}

SUITE(reader)
{
    tcase_add_loop_test(tests, reads_what_programs_and_spreadsheets_write, 0, COUNT_OF(READABLE));
    tcase_add_loop_test(tests, names_the_place_and_the_cause_of_a_refusal, 0, COUNT_OF(REFUSED));
    tcase_add_loop_test(tests, copes_with_awkward_files, 0, COUNT_OF(AWKWARD));
    tcase_add_test(tests, refuses_what_it_cannot_open);
    tcase_add_loop_test(tests, passes_on_rows_as_soon_as_they_arrive, 0, COUNT_OF(PIPES));
}
