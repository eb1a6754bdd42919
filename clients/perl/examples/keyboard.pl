#!/usr/bin/env perl
# Drives the stock rover `remote` from a Unix terminal: W, A, S and D steer, X stops, space fires and Q quits.

use v5.20;
use warnings;
use experimental 'signatures';

use POSIX qw(ECHO ICANON TCSANOW);
use Roverwire 'server_from_command_line';
use Roverwire::Part;

my %MOVES  = ( w => [ 1, 1 ], s => [ -1, -1 ], a => [ -0.4, 0.4 ], d => [ 0.4, -0.4 ], x => [ 0, 0 ] );
my $treads = Roverwire::Part->new( treads => 'treads' );
my $laser  = Roverwire::Part->new( laser  => 'laser' );
my $server = server_from_command_line( on_connect => sub ($rover) { say $rover->name =~ s/\p{Cc}/ /gr, ' is yours' } );
local $SIG{INT} = sub { $server->stop };
$server->watch( \*STDIN, \&pass_key );

# A terminal holds keys back until Enter, unless told not to.
my $terminal = POSIX::Termios->new;
my $modes    = $terminal->getattr(0) && $terminal->getlflag;
set_modes( $modes & ~( ECHO | ICANON ) ) if $modes;
$server->run;
set_modes($modes) if $modes;

sub set_modes ($wanted) {
    $terminal->setlflag($wanted);
    return $terminal->setattr( 0, TCSANOW );
}

sub pass_key ($) {
    my $count = sysread STDIN, my $key, 1;
    return $server->stop if !$count || lc $key eq 'q';
    for my $rover ( $server->rovers ) {
        $rover->trigger( $laser->input('fire') ) if $key eq ' ';
        my $move = $MOVES{ lc $key } or next;
        $rover->set( $treads->input('left'),  $move->[0] );
        $rover->set( $treads->input('right'), $move->[1] );
    }
    return;
}
