#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

static void *checked(void *memory)
{
    if (!memory) {
        fputs("ergodic: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(GREATER(count, 1), size));
}

void *allocate_aligned(size_t alignment, size_t size)
{
    return checked(aligned_alloc(alignment, size));
}

void *make_room(void *array, size_t count, size_t size)
{
    if (array && (count < FIRST_CAPACITY || (count & (count - 1))))
        return array;
    return checked(realloc(array, GREATER(2 * count, FIRST_CAPACITY) * size));
}

char *duplicate(const char *text)
{
    return checked(strdup(text));
}

FILE *text_stream_open(struct text_stream *stream)
{
    return stream->file = checked(open_memstream(&stream->text, &stream->length));
}

char *text_stream_close(struct text_stream *stream)
{
    return checked(fclose(stream->file) == 0 ? stream->text : NULL);
}
