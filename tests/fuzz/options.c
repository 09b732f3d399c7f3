/* The input is a command line, one argument to a line. */
#include "base/memory.h"
#include "cli/invocation.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns the command that repeats the line, or NULL if it is refused or runs no model. */
static char *repeating_command(char *line, const char *separator)
{
    char **words = allocate(strlen(line) + 1, sizeof *words);
    size_t count = 0;
    while (line)
        words[count++] = strsep(&line, separator);
    struct invocation invocation;
    struct error error;
    const bool runs = invocation_parse(&invocation, FROM_SHELL, words, count, &error) &&
                      invocation.command <= COMMAND_RUN && !invocation.help && !invocation.version;
    char *command = runs ? setup_command(&invocation.setup) : NULL;
    invocation_free(&invocation);
    free(words);
    return command;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *line = memcpy(allocate(size + 1, 1), data, size);
    char *command = repeating_command(line, "\n");
    if (command) {
        char *copy = duplicate(command), *again = repeating_command(strchr(copy, ' ') + 1, " ");
        if (!again || strcmp(again, command) != 0)
            abort();
        free(again);
        free(copy);
    }
    free(command);
    free(line);
    return 0;
}
