package Roverwire;

use v5.20;
use warnings;
use experimental 'signatures';

use Encode 'decode';
use Exporter 'import';
use Getopt::Long ();
use Roverwire::Server;

our $VERSION   = '0.001';
our @EXPORT_OK = qw(server_from_command_line);

sub server_from_command_line (%handlers) {

    # The program's own arguments are left to it, negative numbers among them.
    my $parser = Getopt::Long::Parser->new( config => ['pass_through'] );
    $parser->getoptions( \my %flags, 'host=s', 'port=s', 'once' );
    my $password = decode( 'UTF-8', $ENV{ROVERWIRE_NET_PASSWORD} );
    my $server   = Roverwire::Server->new( password => $password, %flags, %handlers );
    STDOUT->autoflush(1);
    say 'listening on ', $server->host, ':', $server->port;
    return $server;
}

1;

__END__

=head1 NAME

Roverwire - drive Roverwire's rovers through their Net Sockets

=head1 SYNOPSIS

    use Roverwire 'server_from_command_line';
    use Roverwire::Part;

    my $sonar  = Roverwire::Part->new( sonar  => 'sonar' );
    my $treads = Roverwire::Part->new( treads => 'treads' );

    server_from_command_line(
        on_event => sub {
            my ( $rover, $part, $output ) = @_;
            return if $part ne 'sonar';
            my $is_clear = $rover->latest( $sonar->output('distance') ) > 2;
            $rover->set( $treads->input('left'),  $is_clear ? 0.5 : -0.5 );
            $rover->set( $treads->input('right'), 0.5 );
        },
    )->run;

=head1 FUNCTIONS

=head2 server_from_command_line(%handlers)

Makes a L<Roverwire::Server>, and prints its address. It takes C<--host>, C<--port> and C<--once> out of C<@ARGV>.
If C<ROVERWIRE_NET_PASSWORD> is set, rovers must give that password.

=head1 SEE ALSO

L<Roverwire::Server>, L<Roverwire::Rover>, L<Roverwire::Part>, L<Roverwire::Protocol>

=head1 LICENSE

MIT or Apache-2.0, at your choice.

=cut
