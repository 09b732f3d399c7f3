/* The mean of f(Y), where Y is a product of uniforms, with and without variance reduction. */
#ifndef MODEL_INTEGRATE_H
#define MODEL_INTEGRATE_H

#include "model/model.h"

extern const struct model integrate_model;

enum integrate_parameter { INTEGRATE_FUNCTION, INTEGRATE_DIM, INTEGRATE_METHOD };

enum integrate_function { INTEGRATE_EXP, INTEGRATE_INVERSE, INTEGRATE_SIN };

enum integrate_method {
    INTEGRATE_PLAIN,
    INTEGRATE_ANTITHETIC,
    INTEGRATE_CONTROL,
    INTEGRATE_BOTH,
    INTEGRATE_METHODS
};

/* Hidden observables may follow it. */
enum integrate_observable { INTEGRATE_INTEGRAL };

#endif
