/* A Metropolis walker on the line. A move is a whole step. */
#ifndef MODEL_WALK_H
#define MODEL_WALK_H

#include "model/model.h"

extern const struct model walk_model;

/* `passage` has the same. */
enum walk_parameter { WALK_TARGET, WALK_DELTA, WALK_SIGMA, WALK_LAMBDA, WALK_START, WALK_BOUNDARY };

enum walk_target { WALK_NORMAL, WALK_EXPONENTIAL, WALK_BIMODAL };

enum walk_boundary { WALK_REJECT, WALK_REFLECT };

/* The bimodal target has no WALK_F. */
enum walk_observable { WALK_X, WALK_X2, WALK_ACCEPTANCE, WALK_F };

/* First crossing the mean; first coming within 1, 2 and 3 standard deviations of it. */
enum passage_goal { PASSAGE_CROSS, PASSAGE_1, PASSAGE_2, PASSAGE_3, PASSAGE_GOALS };

enum { WALK_REMEMBERED = 64, NOT_YET = -1 };

struct proposal {
    double from, to, probability;
    bool accepted;
};

struct walk_view {
    double x;
    struct proposal proposals[WALK_REMEMBERED]; /* the latest first */
    size_t proposal_count;
    int64_t passage[PASSAGE_GOALS]; /* steps from the start, or NOT_YET */
};

struct walk;

struct walk_view walk_view(const struct walk *walk);

double walk_density(const struct settings *settings, double x);

/* Where nearly all of the target lies. */
struct interval walk_bulk(const struct settings *settings);

#endif
