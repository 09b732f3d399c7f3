/* Lists as users write them: values and ranges, separated by commas. */
#ifndef ENGINE_LIST_H
#define ENGINE_LIST_H

#include "engine/grid.h"

#include <stdio.h>

/* A whole number, in digits or as 1e6. */
bool count_parse(const char *text, uint64_t *count);

/* Both replace one of the grid's lists. A refusal names the option, and changes nothing. */
bool list_parse(struct grid *grid, size_t parameter, const char *text, struct error *error);
bool list_parse_seeds(struct grid *grid, const char *text, struct error *error);

/* Both write text that parses back to the same list, with ranges where it has them. */
void list_print(FILE *file, const struct grid *grid, size_t parameter);
void list_print_seeds(FILE *file, const struct grid *grid);

#endif
