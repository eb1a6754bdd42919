package Roverwire::Protocol;

use v5.20;
use warnings;
use experimental 'signatures';

use Exporter 'import';

our @EXPORT_OK = qw(format_line parse_line);

my $UNSAFE = qr/ [\p{Cc}\x{2028}\x{2029}] | \\(?=u) | \A\s | \s\z /x;

sub format_line ( $keyword, @fields ) {
    s/($UNSAFE)/sprintf '\\u%04x', ord $1/ge for @fields;
    s/:/\\u003a/g for @fields[ 0 .. $#fields - 1 ];
    my $line = @fields ? "$keyword: " . join( ' : ', @fields ) : $keyword;
    utf8::encode($line);
    return "$line\n";
}

sub parse_line ($line) {
    utf8::decode($line) or die "a line is not UTF-8\n";
    return map { s/\A[ \t]+|[ \t\r\n]+\z//gr =~ s/\\u([0-9a-fA-F]{4})/chr hex $1/ger } split /:/, $line, 4;
}

1;

__END__

=head1 NAME

Roverwire::Protocol - the Net Socket's lines, as text

=head1 FUNCTIONS

=head2 format_line($keyword, @fields)

The bytes of one line, whatever characters the fields hold.

=head2 parse_line($bytes)

The keyword, and then up to three fields. It dies unless the bytes are UTF-8.

=cut
