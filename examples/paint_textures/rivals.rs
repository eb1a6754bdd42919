//! The skins of the duel's rivals. Each painter has x from -1 at the left to 1, and y from -1 at the nose to 1.

use glam::{Vec2, Vec4, vec2};

use super::{SkinPainter, picture};

const SIDE: u32 = 128;
/// A little of the hull's plates shows through.
const COVER: f32 = 0.92;

const SKINS: [(&str, SkinPainter); 12] = [
    ("patches", patches),
    ("pied", pied),
    ("bullseye", bullseye),
    ("rivets", rivets),
    ("bands", bands),
    ("teeth", teeth),
    ("chevrons", chevrons),
    ("feathers", feathers),
    ("embers", embers),
    ("bricks", bricks),
    ("crown", crown),
    ("stars", stars),
];

pub fn paint(path: impl Fn(&str) -> String) -> image::ImageResult<()> {
    // Four samples in each pixel smooth the edges.
    let offsets = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, y)| vec2(x, y) * 0.5 / SIDE as f32);
    for (name, skin) in SKINS {
        let pixel = |at: Vec2| offsets.iter().map(|&offset| skin(2.0 * at - 1.0 + offset)).sum::<Vec4>() / 4.0;
        picture(SIDE, pixel).save(path(name))?;
    }
    Ok(())
}

fn rgb(colour: u32) -> Vec4 {
    let [_, red, green, blue] = colour.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    Vec4::new(red, green, blue, COVER)
}

/// Rises from 0 to 1 between whole numbers, also below 0.
fn ramp(x: f32) -> f32 {
    x.rem_euclid(1.0)
}

/// 1 at whole numbers, and 0 halfway between them.
fn zigzag(x: f32) -> f32 {
    2.0 * (ramp(x) - 0.5).abs()
}

fn patches(at: Vec2) -> Vec4 {
    for (middle, half_size, colour) in [
        (vec2(-0.55, -0.55), vec2(0.38, 0.33), 0xA8562A),
        (vec2(0.5, -0.15), vec2(0.42, 0.3), 0x7D4A2B),
        (vec2(-0.35, 0.5), vec2(0.5, 0.33), 0xC07A3A),
        (vec2(0.65, 0.72), vec2(0.28, 0.2), 0xA8562A),
        (vec2(0.45, -0.78), vec2(0.3, 0.16), 0xC07A3A),
    ] {
        let inside = half_size - (at - middle).abs();
        if inside.min_element() > 0.0 {
            let is_seam_or_bolt = inside.min_element() < 0.025 || inside.distance(Vec2::splat(0.09)) < 0.04;
            return rgb(if is_seam_or_bolt { 0x2E1C12 } else { colour });
        }
    }
    rgb(0x6B5A45).with_w(0.55)
}

fn pied(at: Vec2) -> Vec4 {
    let (out, y) = (at.x.abs(), at.y);
    let wing = -0.6 + 0.5 * (out - 0.3)..0.25 + 0.35 * out + 0.12 * zigzag(out * 5.0);
    if out > 0.3 && wing.contains(&y) {
        rgb(0xF4F4F0)
    } else if y > 0.45 && out < 0.3 * y + 0.05 {
        rgb(0x1C56B8)
    } else {
        rgb(0x14161C)
    }
}

fn bullseye(at: Vec2) -> Vec4 {
    let is_pale = at.abs().min_element() < 0.03 || ramp(at.x.hypot(at.y * 1.2) * 2.1) >= 0.5;
    rgb(if is_pale { 0xF0E6C8 } else { 0x56662C })
}

fn rivets(at: Vec2) -> Vec4 {
    let from_edge = (1.0 - vec2(zigzag(at.x * 1.5 + 0.5), zigzag(at.y * 2.0))) / 2.0;
    if from_edge.min_element() < 0.04 {
        rgb(0x101216)
    } else if ((from_edge - vec2(0.2, 0.24)) / vec2(1.5, 2.0)).length() < 0.055 {
        rgb(0xD5DAE2)
    } else {
        rgb(0x414855)
    }
}

fn bands(at: Vec2) -> Vec4 {
    rgb(if ramp(at.y * 2.2 + 0.55 * at.x * at.x) < 0.45 { 0x17140C } else { 0xFFD11A })
}

fn teeth(at: Vec2) -> Vec4 {
    if at.y.abs() > 0.85 {
        rgb(0x5A1512)
    } else if at.y.abs() > 0.85 - 0.55 * zigzag(at.x * 2.5) {
        rgb(0xF1ECD8)
    } else {
        rgb(0x1D4428)
    }
}

fn chevrons(at: Vec2) -> Vec4 {
    rgb(if ramp(at.y * 1.6 - at.x.abs() * 1.3) < 0.33 { 0xF2F2EE } else { 0x0E8A7A })
}

fn feathers(at: Vec2) -> Vec4 {
    // Each row lies over the one behind it.
    for row in [-1.0, 0.0, 1.0].map(|step| (at.y * 3.0).floor() + step) {
        let distance = ((ramp(at.x * 2.0 + 0.5 * row) - 0.5) / 2.0).hypot(at.y - row / 3.0);
        match distance {
            ..0.18 => break,
            0.18..0.255 => return rgb(0xE9F2FA),
            0.255..0.3 => return rgb(0x33506E),
            _ => {}
        }
    }
    rgb(0x9DBCD8)
}

fn embers(at: Vec2) -> Vec4 {
    let mut distances = Vec::new();
    for column in -3..=3i8 {
        for row in -3..=3i8 {
            let (x, y) = (f32::from(column), f32::from(row));
            let coal = vec2(0.55 * x + 0.2 * (7.1 * x + 3.3 * y).sin(), 0.5 * y + 0.2 * (2.9 * x + 5.7 * y).cos());
            distances.push(at.distance(coal));
        }
    }
    distances.sort_by(f32::total_cmp);
    // It glows where two coals are equally near.
    match distances[1] - distances[0] {
        ..0.03 => rgb(0xFFD84A),
        0.03..0.1 => rgb(0xF2490C),
        _ => rgb(0x1F1413),
    }
}

fn bricks(at: Vec2) -> Vec4 {
    let row = (at.y * 3.5).floor();
    let along = at.x * 1.5 + ramp(0.5 * row);
    if ramp(at.y * 3.5) < 0.16 || ramp(along) < 0.07 {
        return rgb(0xE4D9C4);
    }
    rgb([0xA5372A, 0x8C2D24, 0xB94A32][(2.0 * row + along.floor()).rem_euclid(3.0) as usize])
}

fn crown(at: Vec2) -> Vec4 {
    let (out, y) = (at.x.abs(), at.y);
    let is_border = (0.84..0.95).contains(&at.abs().max_element());
    let is_crown = out < 0.6 && ((0.3..0.45).contains(&y) || (-0.42 * zigzag(out / 0.55)..0.23).contains(&y));
    let is_pearl = [0.0, 0.55].iter().any(|peak| (out - peak).hypot(y + 0.45) < 0.09);
    rgb(if is_border || is_crown || is_pearl { 0xF5C531 } else { 0x5B1F96 })
}

fn stars(at: Vec2) -> Vec4 {
    for (middle, size) in [
        (vec2(0.0, -0.55), 0.42f32),
        (vec2(-0.7, -0.7), 0.16),
        (vec2(0.72, -0.3), 0.18),
        (vec2(-0.72, 0.15), 0.18),
        (vec2(0.75, 0.65), 0.15),
        (vec2(-0.72, 0.78), 0.12),
    ] {
        if (at - middle).abs().powf(0.6).element_sum() < size.powf(0.6) {
            return rgb(0xFFFFFF);
        }
    }
    let across_tail = if at.y > -0.55 { at.x.abs() / (0.08 + 0.26 * (at.y + 0.55)) } else { 1.0 };
    match across_tail {
        ..0.22 => rgb(0xD8FBFF),
        0.22..0.6 => rgb(0x38D0F5),
        0.6..1.0 => rgb(0x2168D8),
        _ => rgb(0x0C1445),
    }
}
