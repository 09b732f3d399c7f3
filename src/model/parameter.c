#include "model/parameter.h"

#include "base/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads one number within the limits, and moves `text` past it. */
static bool take_number(const struct parameter *parameter, const char **text, double *number)
{
    char *end;
    *number = strtod(*text, &end) + 0.0;
    const bool found = end != *text;
    *text = end;
    return found && *number >= parameter->limits.low && *number <= parameter->limits.high &&
           (parameter->kind == PARAMETER_REAL || *number == floor(*number));
}

static bool read_choice(const struct parameter *parameter, const char *text, union value *value)
{
    for (value->integer = 0; parameter->choices[value->integer]; value->integer++)
        if (strcasecmp(text, parameter->choices[value->integer]) == 0)
            return true;
    return false;
}

static bool read_value(const struct parameter *parameter, const char *text, union value *value)
{
    if (parameter->kind == PARAMETER_CHOICE)
        return read_choice(parameter, text, value);
    double number;
    if (!take_number(parameter, &text, &number))
        return false;
    *value = parameter_from_number(parameter, number);
    if (parameter->kind == PARAMETER_SIZE && (*text == 'x' || *text == 'X')) {
        text++;
        if (!take_number(parameter, &text, &number))
            return false;
        value->size.height = (int)number;
    }
    return *text == '\0';
}

bool parameter_parse(const struct parameter *parameter, const char *text, union value *value,
                     struct error *error)
{
    if (read_value(parameter, text, value))
        return true;
    struct suggestion suggestion = {.typed = text};
    for (int i = 0; parameter->kind == PARAMETER_CHOICE && parameter->choices[i]; i++)
        suggest(&suggestion, parameter->choices[i]);
    return refuse(error, "--%s takes %s, not '%.40s'%s", parameter->name,
                  parameter_allowed(parameter).chars, text, suggestion_text(&suggestion, "").chars);
}

bool parameter_is_landmark(const struct parameter *parameter, const char *text)
{
    return parameter->landmark && strcasecmp(text, parameter->landmark) == 0;
}

struct text parameter_format(const struct parameter *parameter, union value value)
{
    if (parameter->kind == PARAMETER_CHOICE)
        return text_of("%s", parameter->choices[value.integer]);
    if (parameter->kind == PARAMETER_SIZE && value.size.width != value.size.height)
        return text_of("%dx%d", value.size.width, value.size.height);
    return text_exact(parameter_to_number(parameter, value));
}

/* 1e6, where printf has 1e+06. */
static struct text limit_text(double limit)
{
    const struct text text = text_of("%g", limit);
    const char *mark = strchr(text.chars, 'e');
    if (!mark)
        return text;
    return text_of("%.*se%ld", (int)(mark - text.chars), text.chars, strtol(mark + 1, NULL, 10));
}

struct text parameter_allowed(const struct parameter *parameter)
{
    static const char *const nouns[] = {
        [PARAMETER_REAL] = "a number",
        [PARAMETER_INTEGER] = "a whole number",
        [PARAMETER_CHOICE] = "one of",
        [PARAMETER_SIZE] = "L or WxH with sides",
    };
    struct text text = text_of("%s", nouns[parameter->kind]);
    if (parameter->kind == PARAMETER_CHOICE)
        for (int i = 0; parameter->choices[i]; i++)
            text_append(&text, "%s %s", i ? "," : "", parameter->choices[i]);
    else
        text_append(&text, " from %s to %s", limit_text(parameter->limits.low).chars,
                    limit_text(parameter->limits.high).chars);
    if (parameter->landmark)
        text_append(&text, ", or %s", parameter->landmark);
    return text;
}

int parameter_choice_count(const struct parameter *parameter)
{
    int count = 0;
    while (parameter->choices[count])
        count++;
    return count;
}

bool parameter_equal(const struct parameter *parameter, union value a, union value b)
{
    return parameter_to_number(parameter, a) == parameter_to_number(parameter, b) &&
           (parameter->kind != PARAMETER_SIZE || a.size.height == b.size.height);
}

double parameter_to_number(const struct parameter *parameter, union value value)
{
    if (parameter->kind == PARAMETER_REAL)
        return value.real;
    return parameter->kind == PARAMETER_SIZE ? value.size.width : value.integer;
}

union value parameter_from_number(const struct parameter *parameter, double number)
{
    if (parameter->kind == PARAMETER_REAL)
        return (union value){.real = number};
    const int whole = (int)lround(number);
    if (parameter->kind == PARAMETER_SIZE)
        return (union value){.size = {whole, whole}};
    return (union value){.integer = whole};
}
