/* Any bytes as a series: the reader ends or refuses, and passes on only finite numbers. */
#include "engine/reader.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static enum reading read_all(struct reader *reader)
{
    enum reading reading;
    do {
        struct rows rows;
        struct error error = {0};
        reading = reader_read(reader, &rows, &error);
        if (reading == READING_FAILED && error.fault != FAULT_INPUT)
            abort();
        for (size_t i = 0; i < reader_column_count(reader); i++)
            for (size_t row = 0; row < rows.length; row++)
                if (!isfinite(rows.columns[i][row]) || !*reader_column_name(reader, i))
                    abort();
    } while (reading == READING_ROWS);
    return reading;
}

/* The first byte chooses the options, and the size of the pieces in which the rest arrives. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int ends[2];
    if (size == 0 || pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0)
        return 0;
    const char *const columns[] = {"2,a"};
    const struct reader_options options = {NULL, columns, data[0] % 4 == 0, data[0] & 4};
    struct reader *reader = reader_open(&options, &(struct error){0});
    const size_t piece = 1 + (data[0] >> 3) * 32;
    for (size_t sent = 1; sent < size && read_all(reader) == READING_WAITING; sent += piece)
        if (write(ends[1], data + sent, size - sent < piece ? size - sent : piece) < 0)
            abort();
    close(ends[1]);
    if (read_all(reader) == READING_WAITING)
        abort();
    reader_close(reader);
    close(ends[0]);
    return 0;
}
