#!/usr/bin/env perl
# Maps a room with the sonar of the stock rover `remote`, and prints the map when the rover leaves.

use v5.20;
use warnings;
use experimental 'signatures';

use List::Util qw(max min);
use Math::Trig 'deg2rad';
use POSIX 'floor';
use Roverwire 'server_from_command_line';
use Roverwire::Part;

use constant { CELL_METRES => 0.5, SONAR_RANGE => 20, LOOK_TICKS => 150, DRIVE_TICKS => 90 };

# The sonar measures from the hull, and the position is of the rover's middle.
use constant NOSE_METRES => 0.55;

my $gps    = Roverwire::Part->new( position_sensor => 'gps' );
my $treads = Roverwire::Part->new( treads          => 'treads' );
server_from_command_line( on_event => \&survey, on_disconnect => \&draw )->run;

sub cell ($metres) { return int floor( $metres / CELL_METRES + 0.5 ) }

sub survey ( $rover, $part, $output, $distance ) {
    return if $part ne 'sonar' || $output ne 'distance';
    my ( $x, $y, $heading ) = map { $rover->latest( $gps->output($_) ) } qw(x y heading);
    if ( $distance < SONAR_RANGE ) {
        my ( $reach, $angle ) = ( $distance + NOSE_METRES, deg2rad($heading) );
        $rover->stash->{walls}{ cell( $y + $reach * sin $angle ) }{ cell( $x + $reach * cos $angle ) } = 1;
    }

    # Look all round, then move on, to see behind things.
    my $drives = ++$rover->stash->{readings} % ( LOOK_TICKS + DRIVE_TICKS ) >= LOOK_TICKS && $distance > 2;
    $rover->set( $treads->input('left'),  $drives ? 0.4 : -0.3 );
    $rover->set( $treads->input('right'), $drives ? 0.4 : 0.3 );
    return;
}

sub draw ($rover) {
    my $walls   = $rover->stash->{walls} or return;
    my @columns = map { keys %$_ } values %$walls;
    for my $row ( reverse min( keys %$walls ) .. max( keys %$walls ) ) {
        say map { $walls->{$row}{$_} ? '##' : '  ' } min(@columns) .. max(@columns);
    }
    return;
}
