#include "engine/list.h"

#include "base/memory.h"
#include "engine/range.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Fewer values than this read better one by one. */
enum { SHORTEST_RANGE = 5 };

/* One value, or a range if it has a `to`. */
struct item {
    struct text whole;
    const char *from, *to, *step;
};

/* A list that is being read: of a parameter's values, or else of seeds. */
struct growing_list {
    const char *option;
    const struct parameter *parameter;
    union value *values;
    uint64_t *seeds;
    size_t count;
};

bool count_parse(const char *text, uint64_t *count)
{
    if (!isdigit((unsigned char)*text))
        return false;
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    if (*end == '\0')
        return errno == 0;
    const double number = strtod(text, &end);
    if (*end || number >= 0x1p64 || number != floor(number))
        return false;
    *count = (uint64_t)number;
    return true;
}

static bool refuse_range(const struct growing_list *list, const struct item *item,
                         const char *reason, struct error *error)
{
    return refuse(error, "--%s cannot take the range '%.60s': %s", list->option, item->whole.chars,
                  reason);
}

static bool make_range(const struct growing_list *list, const struct item *item, double from,
                       double to, struct range *range, struct error *error)
{
    if (!range_make(from, to, item->step, range, error))
        return refuse_range(list, item, error->message, error);
    const bool whole = !list->parameter || list->parameter->kind != PARAMETER_REAL;
    if (whole && !range->geometric && range->step != floor(range->step))
        return refuse_range(list, item, "its step must be a whole number", error);
    return true;
}

static void add_value(struct growing_list *list, union value value)
{
    list->values = make_room(list->values, list->count, sizeof value);
    list->values[list->count++] = value;
}

static bool is_oblong(const struct parameter *parameter, union value value)
{
    return parameter->kind == PARAMETER_SIZE && value.size.width != value.size.height;
}

static bool read_end(const struct growing_list *list, const struct item *item, const char *text,
                     double *end, struct error *error)
{
    const struct parameter *parameter = list->parameter;
    union value value;
    if (!parameter_is_landmark(parameter, text) && !parameter_parse(parameter, text, &value, error))
        return false;
    if (parameter_is_landmark(parameter, text) || parameter->kind == PARAMETER_CHOICE ||
        is_oblong(parameter, value))
        return refuse_range(list, item, "its ends must be plain numbers; use commas", error);
    *end = parameter_to_number(parameter, value);
    return true;
}

static bool add_values(struct growing_list *list, const struct item *item, struct error *error)
{
    const struct parameter *parameter = list->parameter;
    if (!item->to) {
        union value value = {.real = NAN};
        if (!parameter_is_landmark(parameter, item->from) &&
            !parameter_parse(parameter, item->from, &value, error))
            return false;
        add_value(list, value);
        return true;
    }
    double from = 0, to = 0;
    struct range range;
    if (!read_end(list, item, item->from, &from, error) ||
        !read_end(list, item, item->to, &to, error) ||
        !make_range(list, item, from, to, &range, error))
        return false;
    for (size_t i = 0; i < range.count; i++) {
        /* Rounding can bring neighbours together. */
        const union value value = parameter_from_number(parameter, range_at(&range, i));
        if (i == 0 || !parameter_equal(parameter, value, list->values[list->count - 1]))
            add_value(list, value);
    }
    return true;
}

static void add_seed(struct growing_list *list, uint64_t seed)
{
    list->seeds = make_room(list->seeds, list->count, sizeof seed);
    list->seeds[list->count++] = seed;
}

static bool read_seed(const char *text, uint64_t *seed, struct error *error)
{
    return count_parse(text, seed) ||
           refuse(error, "--seed takes a whole number from 0 to %" PRIu64 ", not '%.40s'",
                  UINT64_MAX, text);
}

static bool add_seeds(struct growing_list *list, const struct item *item, struct error *error)
{
    uint64_t from = 0, to = 0;
    if (!read_seed(item->from, &from, error) ||
        !read_seed(item->to ? item->to : item->from, &to, error))
        return false;
    /* A double cannot hold every seed, so an arithmetic range is counted from its lower end. */
    const uint64_t origin = tolower((unsigned char)*item->step) == 'x' ? 0 : LESSER(from, to);
    struct range range;
    if (!make_range(list, item, (double)(from - origin), (double)(to - origin), &range, error))
        return false;
    add_seed(list, from);
    for (size_t i = 1; i < range.count; i++) {
        const double offset = fmin(round(range_at(&range, i)), nextafter(0x1p64, 0));
        const uint64_t seed = i + 1 == range.count ? to : origin + (uint64_t)offset;
        if (seed != list->seeds[list->count - 1])
            add_seed(list, seed);
    }
    return true;
}

static struct item split_item(char *text)
{
    struct item item = {.whole = text_of("%s", text + strspn(text, " "))};
    text += strspn(text, " ");
    item.from = strsep(&text, ":");
    item.to = strsep(&text, ":");
    item.step = text ? text : "1";
    return item;
}

static bool read_list(struct growing_list *list, const char *text, struct error *error)
{
    char *const copy = duplicate(text);
    bool good = true;
    for (char *rest = copy; good && rest;) {
        const struct item item = split_item(strsep(&rest, ","));
        good = (list->parameter ? add_values : add_seeds)(list, &item, error);
        if (good && list->count > MAX_COMBINATIONS)
            good = refuse(error, "--%s has more than %s values", list->option,
                          text_count(MAX_COMBINATIONS).chars);
    }
    free(copy);
    return good;
}

bool list_parse(struct grid *grid, size_t parameter, const char *text, struct error *error)
{
    const struct parameter *described = &grid->model->parameters[parameter];
    struct growing_list list = {.option = described->name, .parameter = described};
    const bool good = read_list(&list, text, error);
    if (good)
        grid_set(grid, parameter, list.values, list.count);
    free(list.values);
    return good;
}

bool list_parse_seeds(struct grid *grid, const char *text, struct error *error)
{
    struct growing_list list = {.option = "seed"};
    const bool good = read_list(&list, text, error);
    free(good ? grid->seeds : list.seeds);
    if (good) {
        grid->seeds = list.seeds;
        grid->seed_count = list.count;
    }
    return good;
}

/* A value's place in a range; NaN if it can have none. */
static double place_of(const struct parameter *parameter, union value value)
{
    if (parameter->kind == PARAMETER_CHOICE || is_oblong(parameter, value))
        return NAN;
    return parameter_to_number(parameter, value);
}

/* How many of the leading values make a range with this step. */
static size_t run_length(const struct parameter *parameter, const union value *values, size_t count,
                         const char *step)
{
    const double from = place_of(parameter, values[0]);
    struct range range;
    struct error ignored;
    if (!range_make(from, place_of(parameter, values[1]), step, &range, &ignored))
        return 1;
    const bool rising = range.to > from;
    range.count = SIZE_MAX;
    range.to = range.geometric && rising == (from < 0) ? 0 : rising ? INFINITY : -INFINITY;
    size_t length = 1;
    while (length < count && range_at(&range, length) == place_of(parameter, values[length]) &&
           !parameter_equal(parameter, values[length - 1], values[length]))
        length++;
    return length;
}

/* Writes the first value, or the range that it begins. Returns how many values that was. */
static size_t print_item(FILE *file, const struct parameter *parameter, const union value *values,
                         size_t count)
{
    const bool at_landmark = parameter->landmark && isnan(values[0].real);
    fputs(at_landmark ? parameter->landmark : parameter_format(parameter, values[0]).chars, file);
    if (count < SHORTEST_RANGE)
        return 1;
    const double first = place_of(parameter, values[0]), second = place_of(parameter, values[1]);
    const struct text steps[] = {text_of("%.10g", fabs(second - first)),
                                 text_of("x%.10g", fmax(second / first, first / second))};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const size_t length = run_length(parameter, values, count, steps[i].chars);
        if (length >= SHORTEST_RANGE) {
            fprintf(file, ":%s:%s", parameter_format(parameter, values[length - 1]).chars,
                    steps[i].chars);
            return length;
        }
    }
    return 1;
}

void list_print(FILE *file, const struct grid *grid, size_t parameter)
{
    const struct value_list *list = &grid->lists[parameter];
    for (size_t i = 0; i < list->count;) {
        fputs(i ? "," : "", file);
        i += print_item(file, &grid->model->parameters[parameter], &list->values[i],
                        list->count - i);
    }
}

void list_print_seeds(FILE *file, const struct grid *grid)
{
    const uint64_t *seeds = grid->seeds;
    for (size_t i = 0; i < grid->seed_count; i++) {
        fprintf(file, "%s%" PRIu64, i ? "," : "", seeds[i]);
        size_t last = i;
        while (last + 1 < grid->seed_count && seeds[last + 1] && seeds[last + 1] - 1 == seeds[last])
            last++;
        if (last - i + 1 >= SHORTEST_RANGE) {
            fprintf(file, ":%" PRIu64, seeds[last]);
            i = last;
        }
    }
}
