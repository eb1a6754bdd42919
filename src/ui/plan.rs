//! An arena from above: the picture on a scenario's card, and the minimap.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, vec2};
use glam::Vec2;

use super::theme;
use crate::world::{Prism, Terrain};

/// Paints the arena as large as fits in `rect`, with a dot for each of `marks`.
pub fn paint(painter: &Painter, rect: Rect, terrain: &Terrain, marks: impl Iterator<Item = (Vec2, Color32)>) {
    let half = terrain.half_size();
    let scale = (rect.width() / half.x).min(rect.height() / half.y) / 2.0;
    let place = |at: Vec2| -> Pos2 { rect.center() + vec2(at.x, -at.y) * scale };
    painter.rect(
        Rect::from_two_pos(place(-half), place(half)),
        2.0,
        theme::VOID,
        Stroke::new(1.5, theme::mix(theme::VOID, theme::ACCENT, 0.6)),
        StrokeKind::Middle,
    );
    let mut mesh = Mesh::default();
    let tracks = terrain.tracks().iter().map(|stretch| (stretch, theme::mix(theme::VOID, theme::VALUE, 0.35)));
    let ramp = theme::mix(theme::VOID, theme::WARNING, 0.55);
    for (prism, colour) in
        tracks.chain(terrain.blocks().iter().map(|block| (block, if block.slope == 0.0 { theme::FAINT } else { ramp })))
    {
        // Nothing is thinner than a pixel, or it might fall between two.
        let (first, visible) =
            (mesh.vertices.len() as u32, Prism { half: prism.half.max(Vec2::splat(0.55 / scale)), ..*prism });
        visible.corners().into_iter().for_each(|corner| mesh.colored_vertex(place(corner), colour));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    let dot = egui::Vec2::splat((1.3 * scale).clamp(1.5, 6.0));
    marks.for_each(|(at, colour)| mesh.add_colored_rect(Rect::from_center_size(place(at), dot), colour));
    painter.add(mesh);
}
