#include "base/csv.h"

#include "base/memory.h"

#include <csv.h>
#include <stdbool.h>
#include <string.h>

static bool is_formula(const char *text)
{
    char *end;
    strtod(text, &end);
    return *end && strspn(text + strspn(text, " "), "=+-@\t\r") > 0;
}

static void put_quoted(FILE *file, const char *text)
{
    /* Some spreadsheets split at semicolons and tabs too, and to gnuplot # starts a comment. */
    if (strpbrk(text, ",;\t\"\r\n#"))
        csv_fwrite(file, text, strlen(text));
    else
        fputs(text, file);
}

void csv_put_field(FILE *file, const char *text)
{
    if (!is_formula(text)) {
        put_quoted(file, text);
        return;
    }
    const size_t size = strlen(text) + 2;
    char *defused = allocate(size, 1);
    snprintf(defused, size, "'%s", text);
    put_quoted(file, defused);
    free(defused);
}
