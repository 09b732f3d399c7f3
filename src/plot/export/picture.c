#include "plot/export/picture.h"

#include "base/memory.h"
#include "plot/export/gnuplot.h"

#include <stdlib.h>

enum { PNG_SIDE = 1024 };

void picture_write_pbm(FILE *file, const struct lattice *lattice, const char *command)
{
    const struct size size = lattice_size(lattice);
    const size_t row_bytes = (size.width + 7) / 8;
    bool *sites = allocate(row_bytes, 8 * sizeof *sites);
    unsigned char *row = allocate(row_bytes, 1);
    fputs("P4\n", file);
    gnuplot_put_comment(file, command);
    fprintf(file, "%d %d\n", size.width, size.height);
    for (int y = 0; y < size.height; y++) {
        lattice_majority(lattice, (struct blocks){.y = y, .side = 1, .count = {size.width, 1}},
                         sites);
        for (size_t i = 0; i < row_bytes; i++) {
            unsigned bits = 0;
            for (size_t j = 0; j < 8; j++)
                bits = bits << 1 | sites[8 * i + j];
            row[i] = (unsigned char)bits;
        }
        fwrite(row, 1, row_bytes, file);
    }
    free(row);
    free(sites);
}

void picture_write_script(FILE *script, const struct lattice *lattice)
{
    const struct size size = lattice_size(lattice);
    const int longest = GREATER(size.width, size.height);
    const int side = (longest + PNG_SIDE - 1) / PNG_SIDE, zoom = GREATER(PNG_SIDE / longest, 1);
    const struct size count = {(size.width + side - 1) / side, (size.height + side - 1) / side};
    fprintf(script,
            "set terminal pngcairo size %d, %d\n"
            "set margins 0, 0, 0, 0\n"
            "unset tics; unset border; unset colorbox; unset key\n"
            "set palette gray negative\n"
            "set cbrange [0:1]; set xrange [-0.5:%d - 0.5]; set yrange [%d - 0.5:-0.5]\n"
            "plot '-' binary array=(%d, %d) format='%%uchar' with image\n",
            zoom * count.width, zoom * count.height, count.width, count.height, count.width,
            count.height);
    const size_t total = (size_t)count.width * count.height;
    bool *set = allocate(total, sizeof *set);
    lattice_majority(lattice, (struct blocks){.side = side, .count = count}, set);
    fwrite(set, sizeof *set, total, script);
    free(set);
}
