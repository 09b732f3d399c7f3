/* Shell commands, run in a scratch folder that belongs to the test and is removed after it. */
#ifndef SUPPORT_COMMAND_H
#define SUPPORT_COMMAND_H

#include "base/error.h"

#include <string.h>

/* The text lives until the test ends. */
struct output {
    int status;
    const char *out, *err;
};

/* Makes the scratch folder the working one, the first time, and returns its path. */
const char *scratch_enter(void);

struct output shell(const char *format, ...) PRINTF_LIKE(1);

/* The same, failing the test unless the status is 0. Returns standard output. */
const char *shell_ok(const char *format, ...) PRINTF_LIKE(1);

/* Relative paths are in the scratch folder. The text lives until the test ends. */
const char *file_read(const char *path);
void file_write(const char *path, const char *text);

#define assert_contains(text, part) \
    ck_assert_msg(strstr(text, part), "no '%s' in: %.3000s", part, text)

#endif
