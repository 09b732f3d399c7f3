#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static void record(struct error *error, enum fault fault, const char *format, va_list arguments)
{
    struct error fresh = {.fault = fault};
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    text_make_printable(fresh.message);
    *error = fresh;
}

bool refuse(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(error, FAULT_INPUT, format, arguments);
    va_end(arguments);
    return false;
}

bool fail(struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    record(error, FAULT_FAILURE, format, arguments);
    va_end(arguments);
    return false;
}
