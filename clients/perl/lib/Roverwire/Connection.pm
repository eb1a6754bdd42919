package Roverwire::Connection;

use v5.20;
use warnings;
use experimental 'signatures';

use Errno;
use Socket qw(IPPROTO_TCP TCP_NODELAY);

use constant { LINE_BYTES => 16 * 1024, UNSENT_BYTES => 1024 * 1024 };

sub new ( $class, $handle ) {
    $handle->blocking(0);
    $handle->setsockopt( IPPROTO_TCP, TCP_NODELAY, 1 );
    return bless { handle => $handle, received => '', unsent => '', is_open => 1 }, $class;
}

sub handle     ($self) { return $self->{handle} }
sub is_open    ($self) { return $self->{is_open} }
sub has_unsent ($self) { return length $self->{unsent} }

sub lines ($self) {
    my $count = sysread $self->{handle}, $self->{received}, LINE_BYTES, length $self->{received};
    $self->drop if defined $count ? $count == 0 : !_is_transient();
    my @lines = split /\n/, $self->{received}, -1;
    $self->{received} = pop(@lines) // '';
    die 'a line is over ', LINE_BYTES, " bytes\n" if length $self->{received} >= LINE_BYTES;
    return @lines;
}

sub queue ( $self, $line ) {
    $self->{unsent} .= $line if $self->{is_open};
    return;
}

sub flush ($self) {
    return if !$self->has_unsent;
    local $SIG{PIPE} = 'IGNORE';
    my $count = syswrite $self->{handle}, $self->{unsent};

    # A failure is left for reading to find, after the rover's last lines.
    substr $self->{unsent}, 0, $count // ( _is_transient() ? 0 : length $self->{unsent} ), '';
    if ( length $self->{unsent} > UNSENT_BYTES ) {
        warn 'dropping a rover that has left over ', UNSENT_BYTES, " bytes unread\n";
        $self->drop;
    }
    return;
}

sub hang_up ($self) {
    $self->queue("shutdown\n");
    $self->{is_open} = 0;
    return;
}

sub drop ($self) {
    @$self{qw(is_open unsent)} = ( 0, '' );
    return;
}

sub _is_transient () { return $!{EAGAIN} || $!{EWOULDBLOCK} || $!{EINTR} }

1;

__END__

=head1 NAME

Roverwire::Connection - lines over a socket, with bounded buffers, for L<Roverwire::Server>

=cut
