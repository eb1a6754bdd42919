#!/usr/bin/env perl
# Steers the stock rover `remote` to a point.

use v5.20;
use warnings;
use experimental 'signatures';

use List::Util qw(max min);
use Math::Trig 'rad2deg';
use POSIX 'floor';
use Roverwire 'server_from_command_line';
use Roverwire::Part;
use Scalar::Util 'looks_like_number';

use constant NEAR_METRES => 0.3;

my $gps    = Roverwire::Part->new( position_sensor => 'gps' );
my $treads = Roverwire::Part->new( treads          => 'treads' );
my $server = server_from_command_line( on_event => \&steer );
my @goal   = @ARGV;
die "usage: $0 [--host HOST] [--port PORT] [--once] X Y\n" if @goal != 2 || grep { !looks_like_number($_) } @goal;
$server->run;

sub steer ( $rover, $part, $output, $ ) {

    # The heading is wired after x and y, so they are this tick's too.
    return if $part ne 'gps' || $output ne 'heading';
    my ( $x, $y, $heading ) = map { $rover->latest( $gps->output($_) ) } qw(x y heading);
    my ( $east, $north ) = ( $goal[0] - $x, $goal[1] - $y );
    my $distance = sqrt( $east**2 + $north**2 );
    my $bearing  = rad2deg( atan2( $north, $east ), 1 ) - $heading;
    $bearing -= 360 * floor( ( $bearing + 180 ) / 360 );
    my $turn     = max( -1, min( 1, $bearing / 60 ) );
    my $ahead    = min( 1, $distance / 2 ) * ( 1 - abs $turn );
    my $is_there = $distance < NEAR_METRES;
    $rover->set( $treads->input('left'),  $is_there ? 0 : $ahead - $turn );
    $rover->set( $treads->input('right'), $is_there ? 0 : $ahead + $turn );
    return;
}
