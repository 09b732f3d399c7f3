#include "base/cpu.h"
#include "base/memory.h"
#include "model/vector_maths.h"
#include "support/suite.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 4096 };

static void draw(double *values)
{
    struct vector_rng rng = vector_rng_seeded(1);
    vector_maths()->uniforms(&rng, values, COUNT);
}

static void assert_close(const double *x, const double *y, double (*truth)(double), double absolute,
                         double relative)
{
    for (size_t i = 0; i < COUNT; i++)
        if (!(fabs(y[i] - truth(x[i])) <= absolute + relative * fabs(truth(x[i]))))
            ck_abort_msg("%a gives %a, not %a", x[i], y[i], truth(x[i]));
}

START_TEST(log_agrees_with_the_c_library)
{
    double x[COUNT], y[COUNT];
    draw(x);
    for (size_t i = 0; i < COUNT; i += 2)
        x[i] = ldexp(x[i], (int)(i % 2000) - 1000);
    const double edges[] = {0x1p-53, 1 - 0x1p-53, 1, M_SQRT1_2, M_SQRT2, DBL_MIN, DBL_MAX};
    memcpy(x, edges, sizeof edges);
    memcpy(y, x, sizeof x);
    vector_maths()->log(y, COUNT);
    assert_close(x, y, log, 0x1p-35, 0);
}

static double decay(double x)
{
    return 3 * exp(-0.5 * fabs(x));
}

START_TEST(decay_agrees_with_the_c_library)
{
    double x[COUNT], y[COUNT];
    draw(x);
    for (size_t i = 0; i < COUNT; i++)
        x[i] = (2 * x[i] - 1) * (i % 2 ? 1416 : 4);
    const double edges[] = {0, 1416, -2e3, 1e18, -1e300};
    memcpy(x, edges, sizeof edges);
    vector_maths()->decay(y, x, COUNT - 3, 3, 0.5);
    vector_maths()->decay(y + COUNT - 3, x + COUNT - 3, 3, 3, 0.5);
    assert_close(x, y, decay, 0, 0x1p-46);
}

START_TEST(every_instruction_set_gives_the_same_bits)
{
    static double results[ISA_COUNT][3][COUNT];
    for (size_t set = 0; set < ISA_COUNT; set++) {
        setenv("ERGODIC_ISA", instruction_set_names[set], 1);
        draw(results[set][0]);
        draw(results[set][1]);
        vector_maths()->log(results[set][1], COUNT);
        vector_maths()->decay(results[set][2], results[set][1], COUNT, 3, 50);
        ck_assert_mem_eq(results[set], results[0], sizeof results[0]);
    }
    unsetenv("ERGODIC_ISA");
}

SUITE(vector_maths)
{
    tcase_add_test(tests, log_agrees_with_the_c_library);
    tcase_add_test(tests, decay_agrees_with_the_c_library);
    tcase_add_test(tests, every_instruction_set_gives_the_same_bits);
}
