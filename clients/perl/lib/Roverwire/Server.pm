package Roverwire::Server;

use v5.20;
use warnings;
use experimental 'signatures';

use Carp 'croak';
use Digest::SHA 'sha256';
use Encode 'encode_utf8';
use IO::Select;
use IO::Socket::IP;
use Roverwire::Connection;
use Roverwire::Protocol qw(format_line parse_line);
use Roverwire::Rover;

# A whole swarm may call in one tick.
use constant { BACKLOG => 1024, LOGIN_SECONDS => 10 };

sub new ( $class, %options ) {
    my $self = bless { host => '127.0.0.1', port => 7117, %options, calls => {}, watched => {} }, $class;
    my ( $host, $port ) = @$self{qw(host port)};
    croak "a port is a whole number from 0 to 65535, not '$port'" if $port !~ /\A[0-9]+\z/ || $port > 65_535;
    $self->{listener} = IO::Socket::IP->new( LocalHost => $host, LocalPort => $port, Listen => BACKLOG, ReuseAddr => 1 )
      or croak "can't listen on $host:$port: $@";
    $self->{listener}->blocking(0);
    $self->watch( $self->{listener}, \&_answer );
    return $self;
}

sub host ($self) { return $self->{listener}->sockhost }
sub port ($self) { return $self->{listener}->sockport }

sub rovers ($self) {
    return map { $_->{rover} // () } values %{ $self->{calls} };
}

sub watch ( $self, $handle, $on_readable ) {
    $self->{watched}{ fileno $handle } = { handle => $handle, on_readable => $on_readable };
    return;
}

sub stop ($self) {
    $self->{is_stopped} = 1;
    return;
}

sub run ($self) {
    $self->poll(1) until $self->{is_stopped};
    for my $call ( values %{ $self->{calls} } ) {
        $call->{connection}->hang_up;
        $call->{connection}->flush;
        $self->_forget($call);
    }
    return;
}

sub poll ( $self, $seconds ) {
    my @connections = map { $_->{connection} } values %{ $self->{calls} };
    my $readers     = IO::Select->new( map { $_->{handle} } values %{ $self->{watched} } );
    my $writers     = IO::Select->new( map { $_->handle } grep { $_->has_unsent } @connections );
    $readers->add( map { $_->handle } grep { $_->is_open } @connections );
    my ($readable) = IO::Select->select( $readers, $writers, undef, $seconds );
    for my $number ( map { fileno $_ } @{ $readable // [] } ) {
        my $call = $self->{calls}{$number};
        $call ? $self->_read($call) : $self->{watched}{$number}{on_readable}->($self);
    }
    for my $call ( values %{ $self->{calls} } ) {
        my $connection = $call->{connection};
        $connection->flush;
        $connection->drop     if !$call->{rover}       && time > $call->{login_due};
        $self->_forget($call) if !$connection->is_open && !$connection->has_unsent;
    }
    return;
}

sub _answer ($self) {
    while ( my $handle = $self->{listener}->accept ) {
        $self->{calls}{ fileno $handle } =
          { connection => Roverwire::Connection->new($handle), login_due => time + LOGIN_SECONDS };
    }
    return;
}

sub _read ( $self, $call ) {
    my $connection = $call->{connection};
    my $is_well    = eval {
        $connection->is_open && $self->_handle( $call, parse_line($_) ) for $connection->lines;
        1;
    };
    return if $is_well;
    warn "hanging up on a rover: $@";
    return $connection->hang_up;
}

sub _handle ( $self, $call, $keyword = '', @fields ) {
    my ( $connection, $rover ) = @$call{qw(connection rover)};
    return $connection->drop                if $keyword eq 'shutdown';
    return $self->_admit( $call, @fields ) if $keyword eq 'roverlogin' && @fields == 3 && !$rover;
    if ( $keyword eq 'event' && @fields == 3 && $rover ) {
        $rover->hear(@fields);
        return $self->_tell( on_event => $rover, @fields );
    }
    if ( $keyword eq 'tick' && @fields == 1 && $rover ) {
        $self->_tell( on_tick => $rover, @fields );
        return $connection->queue("step\n");
    }
    die "a line is not one that a rover sends at this point\n";
}

sub _admit ( $self, $call, $name, $login, $password ) {

    # Digests are compared, so that the time taken says nothing of the password.
    my ( $given, $wanted ) = map { sha256( encode_utf8($_) ) } $password, $self->{password} // $password;
    die "the password is wrong\n" if $given ne $wanted;
    $call->{connection}->queue( format_line( 'mindrover-accepted', $name ) );
    $call->{rover} = Roverwire::Rover->new( connection => $call->{connection}, name => $name, login => $login );
    return $self->_tell( on_connect => $call->{rover} );
}

sub _forget ( $self, $call ) {
    my $handle = $call->{connection}->handle;
    delete $self->{calls}{ fileno $handle };
    close $handle;
    return if !$call->{rover};
    eval { $self->_tell( on_disconnect => $call->{rover} ); 1 } or warn "on_disconnect failed: $@";
    $self->stop if $self->{once} && !$self->rovers;
    return;
}

sub _tell ( $self, $handler, @arguments ) {
    $self->{$handler}->(@arguments) if $self->{$handler};
    return;
}

1;

__END__

=head1 NAME

Roverwire::Server - serves any number of rovers in one process

=head1 METHODS

=head2 new(%options)

Listens, or croaks. All the options may be left out. A handler must not block; one that dies ends only its own
rover's connection.

=over

=item host, port

127.0.0.1 and 7117 unless given. Port 0 picks a free one.

=item password

What rovers must give. Without it, any is accepted.

=item once

If true, C<run> returns when the last rover has gone.

=item on_connect($rover), on_disconnect($rover)

C<$rover> is a L<Roverwire::Rover>.

=item on_event($rover, $part, $output, $text)

A wire into C<send> has fired. C<$text> is empty for a bare event.

=item on_tick($rover, $tick)

In lockstep only: all of this tick's events have come, and the match waits until this returns.

=back

=head2 run, stop

C<run> serves until C<stop> is called, and then hangs up on every rover.

=head2 poll($seconds)

One turn of C<run>, for a program with a loop of its own. It waits for C<$seconds> at most.

=head2 watch($handle, $callback)

Calls back, with the server, whenever another handle can be read.

=head2 host, port, rovers

Where it listens, and the rovers that are logged in now.

=cut
