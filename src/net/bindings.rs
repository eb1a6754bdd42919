//! The names of components and their pins, as source files for the clients.

use crate::base::Type;
use crate::catalog::{Catalog, Component, Family, Pin};

/// Pins' names that Python would take for its own words.
const PYTHON_KEYWORDS: [&str; 10] = ["and", "as", "else", "for", "from", "if", "in", "is", "not", "or"];

/// A language that has a client.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Language {
    Python,
    Perl,
}

pub fn source(catalog: &Catalog, language: Language) -> String {
    let on_rovers = catalog.components().map(|component| &**component).filter(|component| {
        component.family != Family::Referee && !(component.inputs.is_empty() && component.outputs.is_empty())
    });
    let (head, describe, foot): (_, fn(&Component) -> String, _) = match language {
        Language::Python => (PYTHON_HEAD, python_class, ""),
        Language::Perl => (PERL_HEAD, perl_entry, PERL_FOOT),
    };
    format!("{head}{}{foot}", on_rovers.map(describe).collect::<String>())
}

const PYTHON_HEAD: &str = r#""""Every kind of part, with its pins: `Treads("tracks").left` is the input `left` of the part named `tracks`.

`roverwire catalog --bindings python` writes this file, and a test keeps it current.
"""

from .pins import ANY, BOOL, CONTACTS, NUMBER, TEXT, TRIGGER, Duplex, Input, Output
"#;

fn python_class(component: &Component) -> String {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let class: String = component.kind.split('_').map(capitalised).collect();
    let (title, kind) = (&component.title, &component.kind);
    let mut text = format!(
        "\n\nclass {class}:\n    \"\"\"{title}: `{kind}`.\"\"\"\n\n    def __init__(self, name: str) -> None:\n"
    );
    let namesake = |pins: &[Pin], pin: &Pin| pins.iter().find(|other| other.name == pin.name).map(|other| other.ty);
    let inputs = component.inputs.iter().map(|pin| match namesake(&component.outputs, pin) {
        Some(ty) => (&pin.name, "Duplex", if ty == pin.ty { ty } else { Type::Any }),
        None => (&pin.name, "Input", pin.ty),
    });
    let outputs = component.outputs.iter().filter(|pin| namesake(&component.inputs, pin).is_none());
    for (name, role, ty) in inputs.chain(outputs.map(|pin| (&pin.name, "Output", pin.ty))) {
        let tail = if PYTHON_KEYWORDS.contains(&&**name) { "_" } else { "" };
        text += &format!("        self.{name}{tail} = {role}(name, \"{name}\", {})\n", ty.name().to_uppercase());
    }
    text
}

const PERL_HEAD: &str = "package Roverwire::Catalog;

# `roverwire catalog --bindings perl` writes this file, and a test keeps it current.

use v5.20;
use warnings;

my %KINDS = (
";

const PERL_FOOT: &str = ");

sub kinds { return \\%KINDS }

1;

__END__

=head1 NAME

Roverwire::Catalog - every kind of part, with the names and types of its pins

=head1 SYNOPSIS

    Roverwire::Catalog::kinds()->{treads}{inputs}{left};    # 'number'

=cut
";

fn perl_entry(component: &Component) -> String {
    let types = |pins: &[Pin]| pins.iter().map(|pin| format!(" {} => '{}',", pin.name, pin.ty)).collect::<String>();
    let inputs = types(&component.inputs);
    let outputs = types(&component.outputs);
    format!(
        "    {} => {{\n        inputs  => {{{inputs} }},\n        outputs => {{{outputs} }},\n    }},\n",
        component.kind
    )
}
