//! How medals look.

use egui::Color32;

use crate::league::Medal;

pub fn colour(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => Color32::from_rgb(0xD9, 0x8E, 0x5A),
        Medal::Silver => Color32::from_rgb(0xD5, 0xDE, 0xEA),
        Medal::Gold => Color32::from_rgb(0xFF, 0xCE, 0x3D),
    }
}
