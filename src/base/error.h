/* Why something failed, in words for the user. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* The values are the program's exit statuses. */
enum fault { FAULT_NONE, FAULT_FAILURE, FAULT_INPUT };

struct error {
    enum fault fault;
    char message[512]; /* one printable line, with no program name and no full stop */
};

/* Both return false, so that a caller can `return refuse(...)`. The old message may be an argument.
 * `refuse` is for bad usage or input, `fail` for everything else. */
bool refuse(struct error *error, const char *format, ...) PRINTF_LIKE(2);
bool fail(struct error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
