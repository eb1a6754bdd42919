use v5.20;
use warnings;

use ExtUtils::MakeMaker;

WriteMakefile(
    NAME             => 'Roverwire',
    VERSION_FROM     => 'lib/Roverwire.pm',
    ABSTRACT_FROM    => 'lib/Roverwire.pm',
    LICENSE          => 'mit',
    META_MERGE       => { 'meta-spec' => { version => 2 }, license => ['apache_2_0'] },
    MIN_PERL_VERSION => '5.020',
    PREREQ_PM        => { map { $_ => 0 } qw(Digest::SHA Encode Getopt::Long IO::Select IO::Socket::IP JSON::PP) },
    TEST_REQUIRES    => { 'Test::More' => '0.88' },
);
