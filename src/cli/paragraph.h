/* Text that is folded to fit a terminal of 80 columns. */
#ifndef CLI_PARAGRAPH_H
#define CLI_PARAGRAPH_H

/* Prints `lead`, pads it to `indent` columns, and folds `text` between there and the margin. In
 * `text`, a tilde is a space at which no line may end. */
void print_paragraph(const char *lead, int indent, const char *text);

#endif
