/* The C pair, ungolfed. It shoves a tiling of tile.txt and empty.txt in place:
 *
 *     gcc explained.c -o explained && echo 3 | ./explained PROGRAM
 *
 * The block does the same to its own source, __FILE__. It ends in a line comment whose last
 * character is a backslash, and so does every row, so that comment runs to the end of the file.
 *
 * The blocks differ in their third character, the mark: `n[2603100]` in a tile and `n[4603100]` in
 * an empty cell. The block calls nothing that returns a pointer, so it needs no header. It never
 * closes the file, so its two passes get descriptors 3 and 4, and `open(...)%5` ends the loop.
 *
 * One read() does all the reading. It takes a single byte, except after the `[`, which is the only
 * odd byte that it meets. There it calls write(4, mark, 1), and reads 152 bytes less the result:
 *
 *     pass  write() returns      the reads of one block start with
 *     1     -1, as 4 is closed   `n`  `[`  the mark
 *     2     1                    `n`  `[`  `6`  the backslash
 *
 * The buffer is the int c. It is declared last, so a long read runs on into the unused end of the
 * page. A short read replaces only its low byte, so the other three tell the passes apart: they are
 * "603" in the first and "031" in the second. Those digits were searched for, so that c % 7 sorts
 * the reads into the counters below.
 */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { BLOCK_WIDTH = 155, MAX_SIDE = 65536, TILE = '2', EMPTY = '4' };

/* The values of c % 7 that matter, and what each has counted when the mark is chosen for the cell
 * that has k cells before it in its lane (its row or column). */
enum {
    TILES = 0,  /* The lane's tiles, plus k + 1: a tile's mark in pass 1, and `[` in pass 2. */
    LENGTH = 4, /* The lane's length: `n` in pass 1. */
    TWICE = 5,  /* 2k + 1: `n` and `6` in pass 2. */
};

/* The block walks a pointer along these, 16 ints to a lane. */
static int counters[MAX_SIDE + 1][7];

/* The first four bytes of the buffer, little-endian. The first cell of pass 1 finds zeros here,
 * which count as pass 2, and the first cell of pass 2 finds what pass 1 left. The two cancel. */
static unsigned c;

/* Reads up to `size` bytes over c, and returns what read() does. */
static int read_over_c(int file, int size) {
    unsigned char buffer[BLOCK_WIDTH];
    int length = read(file, buffer, size);
    for (int i = 0; i < length && i < 4; i++) {
        c = (c & ~(0xFFu << 8 * i)) | (unsigned)buffer[i] << 8 * i;
    }
    return length;
}

static int pass(const char *path, int direction, int writing) {
    const int vertical = direction <= 2;
    /* Up and left put a tile where k < tiles, and the others where k >= length - tiles. The block
     * has '0' + direction - 1 in d, and picks the counter as ~d & 5. */
    const int bound = direction % 2 ? TWICE : LENGTH;
    int lane = 0, length;
    int file = open(path, O_RDWR);
    if (file < 0) return -1;

    for (;;) {
        int size = 1;
        if (c % 2) {
            /* Writing and reading share one offset, so nothing ever seeks. */
            const char mark = counters[lane][TILES] > counters[lane][bound] ? TILE : EMPTY;
            if (writing && write(file, &mark, 1) != 1) return -1;
            size = BLOCK_WIDTH - (writing ? 4 : 2);
        }
        if ((length = read_over_c(file, size)) <= 0) break;

        /* In the block, c & d is 0 only for a newline in a vertical move. Otherwise c + d & 16 is
         * the step: 16 for `n` in a vertical move or a newline in a horizontal one, and else 0. */
        const char first = c & 0xFF;
        if (first == '\n') lane = vertical ? 0 : lane + 1;
        if (first == 'n') lane += vertical;
        if (lane > MAX_SIDE) {
            errno = EFBIG;
            return -1;
        }
        counters[lane][c % 7]++;
    }
    return length < 0 ? -1 : close(file);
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
