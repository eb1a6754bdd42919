package Roverwire::Rover;

use v5.20;
use warnings;
use experimental 'signatures';

use JSON::PP ();
use Roverwire::Protocol 'format_line';

my $JSON = JSON::PP->new->canonical;

sub new ( $class, %fields ) { return bless { %fields, latest => {}, stash => {} }, $class }

sub name  ($self) { return $self->{name} }
sub login ($self) { return $self->{login} }
sub stash ($self) { return $self->{stash} }

sub hear ( $self, $part, $output, $text ) {
    $self->{latest}{$part}{$output} = $text;
    return;
}

sub latest ( $self, $pin ) {
    my $text = $self->{latest}{ $pin->{part} }{ $pin->{name} };
    return
        !defined $text             ? undef
      : $pin->{type} eq 'contacts' ? $JSON->decode($text)
      : $pin->{type} eq 'bool'     ? $text eq 'true'
      :                              $text;
}

sub set ( $self, $pin, $value ) {
    my $text =
        $pin->{type} eq 'contacts'              ? $JSON->encode($value)
      : $pin->{type} =~ /\A(?:bool|trigger)\z/ ? ( $value && $value ne 'false' ? 'true' : 'false' )
      :                                           $value;
    return $self->{connection}->queue( format_line( event => $pin->{part}, $pin->{name}, $text ) );
}

sub trigger ( $self, $pin ) {
    return $self->{connection}->queue( format_line( event => $pin->{part}, $pin->{name}, '' ) );
}

sub hang_up ($self) { return $self->{connection}->hang_up }

1;

__END__

=head1 NAME

Roverwire::Rover - one connected rover

=head1 METHODS

Pins come from L<Roverwire::Part>. C<new> and C<hear> are for the server.

=head2 name, login

As the rover gave them.

=head2 stash

A hash for the program's own notes on this rover.

=head2 latest($output)

The latest value from an output that is wired to C<send>, or C<undef>. Contacts are an array of hashes.

=head2 set($input, $value)

Writes an input in the rover's next tick, over any wire.

=head2 trigger($input)

Sends an input a bare event.

=head2 hang_up

Sends C<shutdown> after what has been written, and closes the connection.

=cut
