/* One parameter of a model: its option, its slider and its CSV column. */
#ifndef MODEL_PARAMETER_H
#define MODEL_PARAMETER_H

#include "base/error.h"
#include "base/text.h"

enum parameter_kind { PARAMETER_REAL, PARAMETER_INTEGER, PARAMETER_CHOICE, PARAMETER_SIZE };

struct size {
    int width, height;
};

union value {
    double real;
    int integer; /* a choice too, as its index */
    struct size size;
};

struct interval {
    double low, high;
};

struct parameter {
    const char *name;  /* the option without its dashes */
    const char *label; /* beside the slider, and on an axis */
    const char *help;
    union value initial;
    const char *initial_help; /* if the default depends on other parameters */
    struct interval limits;   /* what is accepted, ends included; of each side, for a size */
    struct interval slider;
    double slider_step;         /* in decades, if logarithmic */
    const char *const *choices; /* ends with NULL */
    const char *landmark;       /* a word for a special value that the model works out: "tc" */
    enum parameter_kind kind;
    bool logarithmic;
    bool restarts;  /* a running chain cannot take a new value, and starts again */
    bool technique; /* changes how the distribution is sampled, not the distribution */
};

/* A refusal names the option and what it allows. The landmark is not known here. */
bool parameter_parse(const struct parameter *parameter, const char *text, union value *value,
                     struct error *error);

bool parameter_is_landmark(const struct parameter *parameter, const char *text);

/* Text that parses back to the same value. */
struct text parameter_format(const struct parameter *parameter, union value value);

/* "a number from 0 to 1e6, or tc", "one of hold, bounce" */
struct text parameter_allowed(const struct parameter *parameter);

int parameter_choice_count(const struct parameter *parameter);
bool parameter_equal(const struct parameter *parameter, union value a, union value b);

/* A value's place on an axis (a size's is its width), and the value nearest to such a place. */
double parameter_to_number(const struct parameter *parameter, union value value);
union value parameter_from_number(const struct parameter *parameter, double number);

#endif
