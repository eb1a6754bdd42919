//! Puts the words of Arabic, Hebrew and the like in reading order.
//!
//! egui joins and orders the letters of each such word, but sets the words themselves from left to right.

use std::ops::Range;
use std::sync::Arc;

use egui::Shape;
use egui::epaint::text::{Glyph, Row};

/// Reorders the text of each frame as it leaves egui.
pub struct RightToLeft;

impl egui::Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        for clipped in &mut output.shapes {
            reorder_shape(&mut clipped.shape, output.pixels_per_point);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum DirectionClass {
    RightToLeft,
    LeftToRight,
    Digit,
    /// Spaces and punctuation, which go the way of the text around them.
    Neutral,
}

fn class_of(character: char) -> DirectionClass {
    match character {
        '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' => DirectionClass::RightToLeft,
        '\u{10800}'..='\u{10FFF}' | '\u{1E800}'..='\u{1EFFF}' => DirectionClass::RightToLeft,
        _ if character.is_numeric() => DirectionClass::Digit,
        _ if character.is_alphabetic() => DirectionClass::LeftToRight,
        _ => DirectionClass::Neutral,
    }
}

fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|own| class_of(own) == DirectionClass::RightToLeft)
}

fn reorder_shape(shape: &mut Shape, pixels_per_point: f32) {
    match shape {
        Shape::Vec(shapes) => {
            for shape in shapes {
                reorder_shape(shape, pixels_per_point);
            }
        }
        Shape::Text(text) if has_right_to_left(text.galley.text()) => {
            for placed in &mut Arc::make_mut(&mut text.galley).rows {
                let row = Arc::make_mut(&mut placed.row);
                for phrase in phrases(&row.glyphs) {
                    reverse_words(row, phrase, pixels_per_point);
                }
            }
        }
        _ => {}
    }
}

/// Each stretch from a right-to-left letter to the last such letter or digit before any left-to-right letter.
fn phrases(glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let mut phrases = Vec::new();
    let mut open = None::<Range<usize>>;
    for (index, glyph) in glyphs.iter().enumerate() {
        match (class_of(glyph.chr), &mut open) {
            (DirectionClass::RightToLeft, None) => open = Some(index..index + 1),
            (DirectionClass::RightToLeft | DirectionClass::Digit, Some(phrase)) => phrase.end = index + 1,
            (DirectionClass::LeftToRight, _) => phrases.extend(open.take()),
            _ => {}
        }
    }
    phrases.extend(open);
    phrases
}

/// Whether the glyph at `index` stays beside the one before it. A number keeps its point, as in `1.5`.
fn continues_word(glyphs: &[Glyph], index: usize) -> bool {
    let is_digit = |at: usize| glyphs.get(at).is_some_and(|glyph| class_of(glyph.chr) == DirectionClass::Digit);
    let is_in_number =
        |at: usize| is_digit(at) || (".,:".contains(glyphs[at].chr) && at > 0 && is_digit(at - 1) && is_digit(at + 1));
    let is_in_word = |at: usize| class_of(glyphs[at].chr) == DirectionClass::RightToLeft;
    (is_in_word(index - 1) && is_in_word(index)) || (is_in_number(index - 1) && is_in_number(index))
}

/// Mirrors the place of each word within the phrase, and leaves the word itself as it is.
fn reverse_words(row: &mut Row, phrase: Range<usize>, pixels_per_point: f32) {
    let glyphs = &mut row.glyphs[phrase];
    let mut words: Vec<Range<usize>> = Vec::new();
    for index in 0..glyphs.len() {
        match words.last_mut() {
            Some(word) if continues_word(glyphs, index) => word.end = index + 1,
            _ => words.push(index..index + 1),
        }
    }
    let left = glyphs[0].pos.x;
    let width = |glyphs: &[Glyph]| glyphs.iter().map(|glyph| glyph.advance_width).sum::<f32>();
    let mut old_left = left;
    let mut new_left = left + width(glyphs);
    for word in words {
        let word_width = width(&glyphs[word.clone()]);
        new_left -= word_width;
        let shift = ((new_left - old_left) * pixels_per_point).round() / pixels_per_point;
        old_left += word_width;
        for glyph in &mut glyphs[word] {
            glyph.pos.x += shift;
            let corners = if glyph.uv_rect.is_nothing() { 0 } else { 4 };
            for vertex in row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(corners) {
                vertex.pos.x += shift;
            }
        }
    }
}
