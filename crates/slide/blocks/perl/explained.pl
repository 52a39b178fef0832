#!/usr/bin/perl
# The Perl pair, ungolfed. It shoves a tiling of tile.txt and empty.txt in place:
#
#     echo 3 | perl explained.pl PROGRAM
#
# The block does the same to its own file, $0. Every row of a program is a comment, and the first is
# also a #! line, whose switches perl obeys. -p and -i make the loop at the end of this file. A -F
# that starts with a slash is pasted into that loop as `split(...);`, and so may be any code that has
# no space in it. Each further block of the row repeats the switches, which changes nothing.
#
# The blocks differ in one digit, the mark: 1 for a tile, 0 for an empty cell. It stands in the
# interpreter's name, `#!1perl`, and is the only digit there that a letter follows.

use strict;
use warnings;

@ARGV == 1 or die "usage: echo DIRECTION | perl explained.pl PROGRAM\n";

# The block does this before the loop, in INIT{}. Perl buffers stdin, so this takes the newline from
# the pipe or terminal too.
my $direction = getc STDIN;

# The mark that ends up first in each row or column: tiles for up and left, which are odd.
my $leading = $direction % 2;

# With $^I empty, <> edits the files of @ARGV in place and keeps no backup. Naming the file twice
# makes two passes.
$^I   = '';
@ARGV = (@ARGV) x 2;

# Each lane (a row or a column) has a count for either mark.
my %count;

sub next_mark {
    my ($mark, $column) = @_;

    # No edit moves a byte, so the offset after this line names the row in both passes.
    my $lane = $direction > 2 ? tell ARGV : $column;

    # Pass 1 counts up, so it makes every mark the leading one. Pass 2 therefore counts only that
    # mark down, and writes the other once they run out. The block has an idle pass between
    # the two, so that its step is just $#ARGV: 1, 0 and then -1.
    my $left = $count{$mark, $lane} += @ARGV ? 1 : -1;
    return $left < 0 ? 1 - $leading : $leading;
}

while (<>) {
    s/\d\B/next_mark($&, pos)/ge;
    print;
}
