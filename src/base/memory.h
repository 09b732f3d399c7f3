/* Small allocations, which end the program with a message if they fail. Whatever grows with the
 * user's input, such as a lattice, calls calloc and reports the failure instead. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) LESSER(GREATER(value, low), high)

/* The memory is zeroed. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* The memory is not zeroed. `size` is a multiple of `alignment`. */
void *allocate_aligned(size_t alignment, size_t size) __attribute__((returns_nonnull));

/* Returns `array`, moved if need be, with room for one item after its first `count`. The array must
 * have grown from NULL by this function alone. */
void *make_room(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

char *duplicate(const char *text) __attribute__((returns_nonnull));

/* Text of any length, written with stdio. Closing returns it, and the caller frees. */
struct text_stream {
    FILE *file;
    char *text;
    size_t length;
};

FILE *text_stream_open(struct text_stream *stream) __attribute__((returns_nonnull));
char *text_stream_close(struct text_stream *stream) __attribute__((returns_nonnull));

#endif
