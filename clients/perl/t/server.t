#!/usr/bin/env perl
use v5.20;
use warnings;
use experimental 'signatures';

use IO::Select;
use IO::Socket::IP;
use Roverwire::Part;
use Roverwire::Server;
use Test::More;

alarm 120;
my ( $login, $accepted ) = ( "roverlogin: A : ann : secret\n", "mindrover-accepted: A\n" );
my $server = Roverwire::Server->new(
    port     => 0,
    password => 'secret',
    on_event => sub ( $rover, $, $output, $text ) {
        $rover->set( Roverwire::Part->new( lights => 'lamp' )->input($output), $text );
    },
);
is $server->host, '127.0.0.1', 'it listens on loopback';

# All that the server says to one rover, and what it warns of.
sub answer_to ($said) {
    my ( $answer, $warnings ) = ( '', '' );
    local $SIG{__WARN__} = sub ($warning) { $warnings .= $warning };
    my $rover = IO::Socket::IP->new( PeerHost => $server->host, PeerPort => $server->port ) or die $@;
    print {$rover} $said;
    $rover->shutdown(1);
    do { $server->poll(0.01) until IO::Select->new($rover)->can_read(0) }
      while sysread $rover, $answer, 4096, length $answer;
    return ( $answer, $warnings );
}

for (
    [ "roverlogin: A : ann : guess\n",    '',        'the password is wrong' ],
    [ "event: a : on : 1\n",              '',        'not one that a rover sends' ],
    [ "$login\xff\n",                     $accepted, 'not UTF-8' ],
    [ 'x' x 16_384,                       '',        'a line is over' ],
    [ "${login}event: a : nothing : 1\n", $accepted, 'has no input' ],
  )
{
    my ( $said, $start, $cause ) = @$_;
    my ( $answer, $warnings ) = answer_to($said);
    is $answer, "${start}shutdown\n", "it hangs up: $cause";
    like $warnings, qr/\Q$cause/, 'and says why';
}

is_deeply [ answer_to("${login}event: a : on : 1\r\ntick: 3\n") ], [ "${accepted}event: lamp : on : true\nstep\n", '' ],
  'a tick is answered with its writes and then a step';

done_testing;
