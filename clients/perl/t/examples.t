#!/usr/bin/env perl
use v5.20;
use warnings;
use experimental 'signatures';

use File::Temp 'tempdir';
use FindBin '$Bin';
use IPC::Open2 'open2';
use JSON::PP 'decode_json';
use Test::More;

plan skip_all => 'set ROVERWIRE to the path of the game' if !$ENV{ROVERWIRE};
alarm 300;
local $ENV{ROVERWIRE_NET_PASSWORD} = " pass: \\u0041 \xc3\xa9\n";

my @servers;
END { kill TERM => @servers }

sub serve ( $example, @arguments ) {
    push @servers,
      open2( my $out, my $in, $^X, "-I$Bin/../lib", "$Bin/../examples/$example", qw(--port 0 --once), @arguments );
    return { out => $out, in => $in, address => ( split ' ', readline $out )[-1] };
}

sub start_match ( $server, @flags ) {
    my @run = ( run => "$Bin/../../room.scenario", '--json', '--net', $server->{address}, @flags );
    open my $game, '-|', $ENV{ROVERWIRE}, '--workspace', tempdir( CLEANUP => 1 ), @run or die "can't run the game: $!";
    return $game;
}

sub result ($game)       { return decode_json( scalar readline $game ) }
sub from_goal ($rover)   { return sqrt( ( $rover->{x} - 3 )**2 + ( $rover->{y} + 2 )**2 ) }
sub go_to_goal (@flags) { return result( start_match( serve( 'go_to.pl', 3, -2 ), '--lockstep', @flags ) ) }

my @results = map { go_to_goal(qw(--ticks 400)) } 1 .. 2;
cmp_ok from_goal( $results[0]{rovers}[0] ), '<', 0.5, 'go_to reaches its goal';
is $results[0]{state_hash}, $results[1]{state_hash}, 'the same way each time';

my $crowd = go_to_goal( '--ticks', 600, '--rover', 'remote,count=5' )->{rovers};
is scalar( grep { from_goal($_) < 3 } @$crowd ), 5, 'one server steers many rovers';

my $mapper = serve('map_room.pl');
result( start_match( $mapper, qw(--lockstep --ticks 1500) ) );
my $wall = '#' x 50 . "\n";
is_deeply [ readline $mapper->{out} ], [ $wall, ( '##' . ' ' x 46 . "##\n" ) x 15, $wall ], 'map_room draws four walls';

my $keyboard = serve('keyboard.pl');
my $game     = start_match( $keyboard, qw(--realtime --ticks 90) );
is scalar readline $keyboard->{out}, "Remote is yours\n", 'keyboard takes the rover';
print { $keyboard->{in} } 'w ';
my $driven = result($game)->{rovers}[0];
is $driven->{shots}, 1, 'space fires';
cmp_ok $driven->{x}, '>', -2, 'W drives forward';

done_testing;
