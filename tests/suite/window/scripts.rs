//! Names in scripts that the game's own fonts lack.

use egui::epaint::text::Glyph;
use skrifa::MetadataProvider;

use super::player::Player;

/// The game's monospaced font, changed to have only these characters, each range drawn as the glyphs from that of its third.
fn font_of(ranges: &[(char, char, char)]) -> Vec<u8> {
    let fonts = egui::FontDefinitions::default();
    let mut font = fonts.font_data[&fonts.families[&egui::FontFamily::Monospace][0]].bytes().to_vec();
    // A `cmap` table with one subtable, of format 12, for all of Unicode.
    let count = ranges.len() as u32;
    let mut table = vec![1, 3 << 16 | 10, 12, 12 << 16, 16 + 12 * count, 0, count];
    for &(first, last, like) in ranges {
        let glyph = skrifa::FontRef::new(&font).unwrap().charmap().map(like).unwrap();
        table.extend([first as u32, last as u32, glyph.to_u32()]);
    }
    font.resize(font.len().next_multiple_of(4), 0);
    let record = font.windows(4).position(|tag| tag == b"cmap").unwrap();
    let place = [font.len() as u32, 4 * table.len() as u32].map(u32::to_be_bytes).concat();
    font[record + 8..record + 16].copy_from_slice(&place);
    font.extend(table.into_iter().flat_map(u32::to_be_bytes));
    font
}

/// The glyphs that the window draws for a rover's name, from left to right.
fn drawn(name: &str) -> Vec<Glyph> {
    let mut player = Player::with(&[("rovers/it.rover", "chassis = 'treaded_medium'"), ("fonts/licence.txt", "")]);
    std::fs::write(player.path("fonts/own.ttf"), font_of(&[('א', 'ת', 'a'), ('あ', 'あ', '.'), ('い', 'い', 'W')]))
        .unwrap();
    player.fill("Design name", name);
    player.settle();
    let galley = player.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text() == name => Some(text.galley.clone()),
        _ => None,
    });
    let mut glyphs = galley.unwrap().rows[0].glyphs.clone();
    glyphs.retain(|glyph| glyph.advance_width > 0.0);
    glyphs.sort_by(|a, b| a.pos.x.total_cmp(&b.pos.x));
    glyphs
}

#[test]
fn a_script_that_the_games_fonts_lack_is_drawn_from_a_font_that_has_it() {
    let glyphs = drawn("あい");
    assert!(glyphs[0].uv_rect.size.y < glyphs[1].uv_rect.size.y / 2.0, "they are no dot and W: {glyphs:?}");
}

#[test]
fn words_that_are_read_from_the_right_are_drawn_in_that_order() {
    let from_the_left = |name: &str| drawn(name).iter().map(|glyph| glyph.chr).collect::<String>();
    assert_eq!(from_the_left("Mk אב גד 1.5 (new)"), "Mk 1.5 דג בא (new)");
}
