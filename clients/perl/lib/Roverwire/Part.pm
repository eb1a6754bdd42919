package Roverwire::Part;

use v5.20;
use warnings;
use experimental 'signatures';

use Carp 'croak';
use Roverwire::Catalog;

sub new ( $class, $kind, $name ) {
    my $pins = Roverwire::Catalog::kinds()->{$kind} or croak "there is no kind of part called '$kind'";
    return bless { name => $name, %$pins }, $class;
}

sub input  ( $self, $pin ) { return $self->_pin( input  => $pin ) }
sub output ( $self, $pin ) { return $self->_pin( output => $pin ) }

sub _pin ( $self, $side, $pin ) {
    my $types = $self->{"${side}s"};
    croak "'$self->{name}' has no $side '$pin'; choose from: @{[ sort keys %$types ]}" if !$types->{$pin};
    return { part => $self->{name}, name => $pin, type => $types->{$pin} };
}

1;

__END__

=head1 NAME

Roverwire::Part - a part of a rover, whose pins are checked against the catalog

=head1 METHODS

=head2 new($kind, $name)

C<$name> is the part's name on the rover, or a path such as C<chip/part>.

=head2 input($pin), output($pin)

A pin, for the methods of L<Roverwire::Rover>. They croak if this kind has none of that name.
A pin is a hash of C<part>, C<name> and C<type>, so the port of an LSI can be written out by hand.

=cut
