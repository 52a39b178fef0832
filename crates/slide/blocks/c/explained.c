/* The C pair, ungolfed. It shoves a tiling of tile.txt and empty.txt in place:
 *
 *     gcc explained.c -o explained && echo 3 | ./explained PROGRAM
 *
 * The block does the same to its own source, __FILE__. It ends in a line comment whose last
 * character is a backslash, and so does every row, so that comment runs to the end of the file.
 *
 * The blocks differ in their second character, the mark: `g;*z` in a tile and `g,*z` in an empty
 * cell. In C89 both declare an int and a pointer. The block calls nothing that returns a pointer, so
 * it needs no header. It never closes the file, and tells its passes apart by their descriptors: 3,
 * then 4. `open(...)%5` ends the loop.
 */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { BLOCK_WIDTH = 166, MAX_SIDE = 65536 };

/* For each lane (a row or a column), how many of its leading marks are still to be written. The
 * block walks a pointer along them. Its buffer is one int, declared last, so that a long read runs
 * on into the unused end of the page. */
static int count[MAX_SIDE + 1];

/* Visits every cell, either to count the leading marks or to write all the marks anew. */
static int pass(const char *path, int direction, int writing) {
    /* Tiles lead for up and left, which are odd. */
    const char leading = direction % 2 ? ';' : ',';
    const char trailing = direction % 2 ? ',' : ';';
    const int vertical = direction <= 2;
    char buffer[BLOCK_WIDTH];
    int lane = 0;
    int file = open(path, O_RDWR);
    if (file < 0) return -1;

    /* One byte tells a block from the end of a row, and stops just before the mark. */
    while (lane <= MAX_SIDE && read(file, buffer, 1) == 1) {
        if (*buffer == '\n') {
            lane = vertical ? 0 : lane + 1;
            continue;
        }
        /* Writing and reading share one offset, so nothing ever seeks. The block joins the two
         * cases as read(g, &c, 165 - write(g, mark, writing)).
         *
         * It then adds that result * c * 5 / d % 2 to the count. c holds the first four bytes read,
         * and the product overflows. The names z and i, which are among those bytes, were searched
         * for so that this is 1 for a leading mark, 0 for the other, and -1 when writing. */
        if (writing) {
            if (write(file, count[lane]-- > 0 ? &leading : &trailing, 1) != 1) return -1;
            if (read(file, buffer, BLOCK_WIDTH - 2) < 0) return -1;
        } else {
            if (read(file, buffer, BLOCK_WIDTH - 1) < 0) return -1;
            count[lane] += *buffer == leading;
        }
        lane += vertical;
    }
    if (lane > MAX_SIDE) {
        errno = EFBIG;
        return -1;
    }
    return close(file);
}

int main(int argc, char **argv) {
    int direction;
    if (argc != 2) {
        fputs("usage: echo DIRECTION | explained PROGRAM\n", stderr);
        return 2;
    }
    /* stdin is buffered, so this takes the newline from the pipe or terminal too. */
    direction = getchar() - '0';
    if (pass(argv[1], direction, 0) < 0 || pass(argv[1], direction, 1) < 0) {
        perror(argv[1]);
        return 1;
    }
    return 0;
}
