#!/usr/bin/env perl
use v5.20;
use warnings;

use Roverwire::Part;
use Roverwire::Protocol qw(format_line parse_line);
use Test::More;

my @awkward = ( '', ':', ' ', "\n", "\r", '\\', 'u003a', "\xe9", "\x85", "\x{2028}", "\x{1f916}" );
my @texts   = @awkward;
@texts = map { my $start = $_; map { "$start$_" } @awkward } @texts for 1 .. 2;
my @lines = map { format_line( event => $_, $_, $_ ) } @texts;
is scalar( grep { !/\A[^\r\n]*\n\z/ } @lines ), 0, 'any text stays on one line';
is_deeply [ map { [ parse_line($_) ] } @lines ], [ map { [ event => $_, $_, $_ ] } @texts ], 'and reads back the same';
is_deeply [ parse_line("event:a:  b :12:30\r") ], [qw(event a b 12:30)], 'the last field may hold colons';

my $sonar = Roverwire::Part->new( sonar => 'eye' );
is_deeply $sonar->output('distance'), { part => 'eye', name => 'distance', type => 'number' }, 'pins have their types';
like eval { $sonar->input('distance') } // $@, qr/'eye' has no input 'distance'; choose from: angle/, 'and are checked';

done_testing;
