#!/bin/sh
# Prints the C source that builds the lessons named as arguments into the program.
set -e

echo '#include "cli/syllabus.h"'
number=0
table=
for lesson; do
    number=$((number + 1))
    bytes=$(od -An -v -tx1 "$lesson")
    echo "static const unsigned char text_${number}[] = {"
    echo "$bytes" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
    echo '};'
    table="$table{\"${lesson##*/}\", text_$number, sizeof text_$number}, "
done
echo "const struct lesson_source shipped_lessons[] = {$table{NULL, NULL, 0}};"
