//! Finds fonts for the scripts that the game's own lack.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use egui::FontData;
use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
use egui::mutex::Mutex;

use crate::platform::{StoragePath, machine};

use skrifa::MetadataProvider;

/// The families that systems use for their own interfaces start with these. Earlier ones are preferred.
const USUAL_FAMILIES: [&str; 8] =
    ["Noto Sans", "Segoe UI", "Yu Gothic", "Microsoft YaHei", "Hiragino Sans", "PingFang", "Geeza", "DejaVu Sans"];

/// Lets `ctx` draw any script that a font in `own_folder`, or else one of the system's, has.
pub fn install(ctx: &egui::Context, own_folder: Option<StoragePath>) {
    let fonts = FallbackFonts { own_folder, index: OnceLock::new(), loaded: Mutex::default() };
    ctx.set_font_providers(vec![Arc::new(fonts)]);
}

/// egui panics on a font that its parser refuses, and draws nothing from one that is cut short.
pub fn parse_whole(bytes: &[u8], index: u32) -> Option<skrifa::FontRef<'_>> {
    let font = skrifa::FontRef::from_index(bytes, index).ok()?;
    let is_whole = font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some());
    is_whole.then_some(font)
}

struct FallbackFonts {
    own_folder: Option<StoragePath>,
    /// Every face, and their order of preference. It is read when a character is first missed, and not at start-up.
    index: OnceLock<(fontdb::Database, Vec<fontdb::ID>)>,
    loaded: Mutex<HashMap<fontdb::ID, FontData>>,
}

impl FallbackFonts {
    fn read_index(&self) -> (fontdb::Database, Vec<fontdb::ID>) {
        let (database, own) = machine::fonts(self.own_folder.as_ref());
        // macOS has a font that draws a box for every character.
        let mut faces: Vec<_> = database.faces().filter(|face| !face.post_script_name.contains("LastResort")).collect();
        faces.sort_by_cached_key(|face| {
            let family = face.families.first().map_or("", |(name, _)| name);
            (
                !own.contains(&face.id),
                face.style != fontdb::Style::Normal,
                face.weight.0.abs_diff(fontdb::Weight::NORMAL.0),
                USUAL_FAMILIES.iter().position(|usual| family.starts_with(usual)).unwrap_or(usize::MAX),
                face.post_script_name.clone(),
            )
        });
        let order = faces.iter().map(|face| face.id).collect();
        (database, order)
    }
}

fn can_draw(bytes: &[u8], index: u32, character: char) -> bool {
    let Some(font) = parse_whole(bytes, index) else { return false };
    font.charmap().map(character).is_some_and(|glyph| font.outline_glyphs().get(glyph).is_some())
}

impl FontProvider for FallbackFonts {
    fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
        let character = request.cluster.chars().next()?;
        let (database, order) = self.index.get_or_init(|| self.read_index());
        let has_it = |id| database.with_face_data(id, |bytes, index| can_draw(bytes, index, character)) == Some(true);
        let id = order.iter().copied().find(|&id| has_it(id))?;
        let mut loaded = self.loaded.lock();
        let data = match loaded.get(&id) {
            Some(data) => data.clone(),
            None => database.with_face_data(id, |bytes, index| FontData::from_blob(Arc::new(bytes.to_vec()), index))?,
        };
        loaded.insert(id, data.clone());
        Some(FontInsert { name: format!("fallback {id}"), data, families: Vec::new() })
    }
}
