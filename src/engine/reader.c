#include "engine/reader.h"

#include "base/memory.h"
#include "base/text.h"
#include "engine/reader/choice.h"
#include "engine/reader/dialect.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VALUES_PER_READ = 1 << 14 };

struct reader {
    struct reader_options options;
    struct lines lines;
    struct error failure;

    struct opening opening;
    size_t judged;   /* the count of its lines when they last told too little */
    size_t replayed; /* how many of them have been read as rows, or passed over */
    struct layout layout;
    struct choice choice;

    struct fields fields;
    bool had_plain_label;
    double **columns; /* NULL until the columns are chosen */
    size_t length, capacity;
};

/* Returns errno's value. */
static int why_unreadable(int descriptor)
{
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return errno;
    return S_ISDIR(status.st_mode) ? EISDIR : 0;
}

struct reader *reader_open(const struct reader_options *options, struct error *error)
{
    const char *file = options->file && strcmp(options->file, "-") != 0 ? options->file : NULL;
    const int descriptor = file ? open(file, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    const int cause = why_unreadable(descriptor);
    struct reader *reader = allocate(1, sizeof *reader);
    reader->options = *options;
    reader->options.file = file;
    reader->lines.descriptor = descriptor;
    if (cause == 0)
        return reader;
    refuse(error, "cannot read %.300s: %s", reader_source(reader), strerror(cause));
    reader_close(reader);
    return NULL;
}

void reader_close(struct reader *reader)
{
    if (!reader)
        return;
    if (reader->options.file && reader->lines.descriptor >= 0)
        close(reader->lines.descriptor);
    for (size_t i = 0; i < reader_column_count(reader); i++)
        free(reader->columns[i]);
    free(reader->columns);
    fields_free(&reader->fields);
    choice_free(&reader->choice);
    layout_free(&reader->layout);
    opening_free(&reader->opening);
    lines_free(&reader->lines);
    free(reader);
}

int reader_descriptor(const struct reader *reader)
{
    return reader->lines.descriptor;
}

const char *reader_source(const struct reader *reader)
{
    return reader->options.file ? reader->options.file : "standard input";
}

size_t reader_column_count(const struct reader *reader)
{
    return reader->columns ? reader->choice.count : 0;
}

const char *reader_column_name(const struct reader *reader, size_t column)
{
    return reader->choice.columns[column].name;
}

static bool refuse_at(struct reader *reader, const struct line *line, size_t column,
                      const char *reason)
{
    const char *name = column < reader->layout.width ? reader->layout.columns[column].name : "";
    return refuse(&reader->failure, "line %" PRIu64 ", column %zu%s: %s", line->number, column + 1,
                  *name ? text_of(" (%.40s)", name).chars : "", reason);
}

static bool refuse_ragged(struct reader *reader, const struct line *line, size_t column)
{
    const size_t found = reader->fields.width;
    return refuse_at(reader, line, column,
                     text_of("the row has %zu field%s, where the table has %zu", found,
                             found == 1 ? "" : "s", reader->layout.width)
                         .chars);
}

static const char *complaint(struct field field, struct number number, char mark)
{
    if (number.token == TOKEN_WORD)
        return "is not a number";
    if (number.token == TOKEN_MISSING)
        return "is not a finite number";
    if (number.token == TOKEN_GROUPED)
        return "has thousands separators: write the numbers without them";
    if (!mark)
        return "could have a decimal comma or a thousands separator: "
               "write decimal points, and no thousands separators";
    if (number_may_be_grouped(field))
        return "seems to have a thousands separator: write the numbers without them";
    return mark == ',' ? "has a decimal point, where other numbers have commas: use one of the two"
                       : "has a decimal comma, where other numbers have points: use one of the two";
}

static bool refuse_value(struct reader *reader, const struct line *line, size_t column)
{
    const struct field field = fields_at(&reader->fields, column);
    if (column >= reader->fields.count)
        return refuse_ragged(reader, line, column);
    if (field.length == 0)
        return refuse_at(reader, line, column, "the value is missing");
    const char *reason = complaint(field, number_read(field), reader->layout.mark);
    return refuse_at(reader, line, column, text_of("'%.*s' %s", FIELD_SHOWN(field), reason).chars);
}

static bool read_value(struct reader *reader, const struct line *line, size_t column, double *value)
{
    struct layout *layout = &reader->layout;
    const struct field field = fields_at(&reader->fields, column);
    const struct number number = number_read(field);
    /* In a single column of whole numbers, a late "1,5" is more likely to be a ragged row. */
    if (!layout->mark && (number.mark == '.' || layout->width > 1))
        layout->mark = dialect_mark_shown(field, number, layout->separator);
    *value = number.value;
    return (number.token == TOKEN_NUMBER && (!number.mark || number.mark == layout->mark)) ||
           refuse_value(reader, line, column);
}

/* A spreadsheet's row of totals, under a column of labels that are not all such. */
static bool is_summary(struct reader *reader)
{
    static const char *const words[] = {"total", "totals", "sum", "mean", "average"};
    const struct field label = fields_at(&reader->fields, 0);
    bool summary = false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        summary |= strlen(words[i]) == label.length &&
                   strncasecmp(label.text, words[i], label.length) == 0;
    reader->had_plain_label |= !summary;
    return summary && reader->had_plain_label;
}

static bool read_row(struct reader *reader, const struct line *line)
{
    const struct layout *layout = &reader->layout;
    const struct fields *fields = &reader->fields;
    if (line->comment)
        return true;
    if (!fields_split(&reader->fields, line, layout->separator))
        return refuse(&reader->failure, "line %" PRIu64 ": a quote is not closed properly",
                      line->number);
    /* An empty row is no gap, but "" is how a single column writes one. */
    if (fields->width == 0 && !(line->has_quotes && layout->width == 1))
        return true;
    /* With a field too many, or between blanks one too few, no field's column is certain. */
    if (fields->width > layout->width ||
        (layout->separator == BLANKS && fields->count < layout->width))
        return refuse_ragged(reader, line, LESSER(fields->width, layout->width));
    if (!layout->columns[0].series && is_summary(reader))
        return refuse_at(reader, line, 0, "the row seems to sum up the others: put # before it");
    for (size_t i = 0; i < reader->choice.count; i++)
        if (!read_value(reader, line, reader->choice.columns[i].index,
                        &reader->columns[i][reader->length]))
            return false;
    reader->length++;
    return true;
}

static bool choose_columns(struct reader *reader)
{
    if (!choice_make(&reader->choice, &reader->layout, reader->options.columns,
                     reader->options.column_count, &reader->failure))
        return false;
    reader->replayed = reader->layout.first_row;
    reader->capacity = VALUES_PER_READ / reader->choice.count;
    reader->columns = allocate(reader->choice.count, sizeof *reader->columns);
    for (size_t i = 0; i < reader->choice.count; i++)
        reader->columns[i] = allocate(reader->capacity, sizeof **reader->columns);
    return true;
}

/* Gathers lines until the columns can be chosen. */
static enum reading read_opening(struct reader *reader)
{
    struct opening *opening = &reader->opening;
    for (struct line line; !opening_is_full(opening) && lines_take(&reader->lines, &line);)
        opening_add(opening, &line);
    const enum reading reading =
        opening_is_full(opening) ? READING_ENDED : lines_fetch(&reader->lines, &reader->failure);
    if (reading == READING_ENDED)
        return layout_find(opening, false, &reader->layout, &reader->failure) &&
                       choose_columns(reader)
                   ? READING_ROWS
                   : READING_FAILED;
    if (reading != READING_WAITING || !reader->options.eager || opening->count == reader->judged)
        return reading;
    reader->judged = opening->count;
    if (!layout_find(opening, true, &reader->layout, &(struct error){0}))
        return READING_WAITING;
    return choose_columns(reader) ? READING_ROWS : READING_FAILED;
}

static enum reading read_rows(struct reader *reader)
{
    for (struct line line; reader->length < reader->capacity;) {
        if (reader->replayed < reader->opening.count)
            line = reader->opening.lines[reader->replayed++];
        else if (!lines_take(&reader->lines, &line))
            return lines_fetch(&reader->lines, &reader->failure);
        if (!read_row(reader, &line))
            return READING_FAILED;
    }
    return READING_ROWS;
}

enum reading reader_read(struct reader *reader, struct rows *rows, struct error *error)
{
    reader->length = 0;
    enum reading reading = reader->failure.fault == FAULT_NONE ? READING_ROWS : READING_FAILED;
    if (reading == READING_ROWS && !reader->columns)
        reading = read_opening(reader);
    if (reading == READING_ROWS && reader->columns)
        reading = read_rows(reader);
    *rows = (struct rows){(const double *const *)reader->columns, reader->length};
    if (reading == READING_FAILED) {
        fail(error, "%.150s: %s", reader_source(reader), reader->failure.message);
        error->fault = reader->failure.fault;
    }
    return reading;
}
