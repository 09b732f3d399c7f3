#include "base/memory.h"
#include "model/ising/search.h"
#include "stats/rng.h"
#include "support/suite.h"

enum { MAX_SITES = 40 * 40 };

static bool is_open(const struct search *search, int bound, int site, int bond)
{
    const int width = search->tiles.size.width;
    const struct tile_sites at = tiles_locate(&search->tiles, site % width, site / width);
    return search->cells[at.tile].bonds[bound][bond] & at.bits;
}

/* The ghost comes after the last site. */
static int far_end(struct size size, int site, int bond)
{
    const int sites = size.width * size.height, x = site % size.width;
    if (bond == BOND_GHOST)
        return sites;
    return bond == BOND_RIGHT ? site - x + (x + 1) % size.width : (site + size.width) % sites;
}

static int root_of(const int *parents, int site)
{
    while (parents[site] != site)
        site = parents[site];
    return site;
}

static void find_clusters(const struct search *search, int bound, int *parents)
{
    const struct size size = search->tiles.size;
    for (int site = 0; site <= MAX_SITES; site++)
        parents[site] = site;
    for (int site = 0; site < size.width * size.height; site++)
        for (int bond = 0; bond < BOND_KINDS; bond++)
            if (is_open(search, bound, site, bond))
                parents[root_of(parents, site)] = root_of(parents, far_end(size, site, bond));
}

/* Near the percolation threshold, where paths are longest. */
static void scatter_bonds(struct search *search, double ghost_share, struct rng *rng)
{
    const struct size size = search->tiles.size;
    for (int site = 0; site < size.width * size.height; site++)
        for (int bond = 0; bond < BOND_KINDS; bond++) {
            const struct tile_sites at =
                tiles_locate(&search->tiles, site % size.width, site / size.width);
            const double coin = rng_uniform(rng) / (bond == BOND_GHOST ? ghost_share : 0.5);
            search->cells[at.tile].bonds[BOUND_UPPER][bond] |= coin < 1.03 ? at.bits : 0;
            search->cells[at.tile].bonds[BOUND_LOWER][bond] |= coin < 0.95 ? at.bits : 0;
        }
}

static void check_closed_bonds(struct search *search, int *answers)
{
    const struct size size = search->tiles.size;
    int parents[BOUNDS][MAX_SITES + 1];
    for (int bound = 0; bound < BOUNDS; bound++)
        find_clusters(search, bound, parents[bound]);
    for (int i = 0; i < size.width * size.height * BOND_KINDS; i++) {
        const int site = i / BOND_KINDS, bond = i % BOND_KINDS, far = far_end(size, site, bond);
        if (is_open(search, BOUND_UPPER, site, bond))
            continue;
        int truth = JOINED_IN_NEITHER;
        for (int bound = 0; bound < BOUNDS; bound++)
            truth += root_of(parents[bound], site) == root_of(parents[bound], far);
        search_begin(search, tiles_locate(&search->tiles, site % size.width, site / size.width),
                     bond);
        int answer = JOINED_UNKNOWN;
        for (int64_t moves = 1; answer == JOINED_UNKNOWN; moves = 1)
            answer = search_run(search, &moves);
        if (answer != truth)
            ck_abort_msg("%dx%d, bond %d of site %d: %d, not %d", size.width, size.height, bond,
                         site, answer, truth);
        answers[answer]++;
    }
}

START_TEST(agrees_with_union_find)
{
    static const struct size sizes[] = {{2, 2},  {2, 17},  {9, 2},  {7, 8},
                                        {16, 9}, {25, 33}, {40, 40}};
    struct rng rng = rng_seeded(1);
    int answers[JOINED_IN_BOTH + 1] = {0};
    for (size_t round = 0; round < 20 * COUNT_OF(sizes); round++) {
        struct search search = {0};
        ck_assert(search_create(&search, sizes[round % COUNT_OF(sizes)]));
        scatter_bonds(&search, round % 2 ? 0.02 : 1e-30, &rng);
        check_closed_bonds(&search, answers);
        search_free(&search);
    }
    for (int answer = JOINED_IN_NEITHER; answer <= JOINED_IN_BOTH; answer++)
        ck_assert_int_gt(answers[answer], 1000);
}

SUITE(search)
{
    tcase_add_test(tests, agrees_with_union_find);
}
