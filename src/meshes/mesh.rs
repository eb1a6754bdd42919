//! Triangle meshes, built from a few solids.

use std::f32::consts::{FRAC_PI_2, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat3, Quat, UVec2, Vec2, Vec3};

use crate::base::Colour;
use crate::catalog::{Finish, Shape};

const SIDES: u32 = 12;

/// One corner of a [`Mesh`], laid out as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub(super) position: [f32; 3],
    pub(super) normal: [f32; 3],
    pub(super) skin_at: [f32; 2],
    /// The fourth channel is how much it glows.
    pub(super) colour: [u8; 4],
    /// How much it takes of the team's colour, how much it shines, how much of the texture shows, and for a
    /// decal how much it covers.
    pub(super) surface: [u8; 4],
}

/// The material that a [`Mesh`] gives to the vertices of a face.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    pub colour: Colour,
    pub glow: u8,
    pub team: bool,
    pub shine: u8,
    pub textured: bool,
}

impl Paint {
    pub const fn plain(colour: Colour, shine: u8) -> Self {
        Self { colour, glow: 0, team: false, shine, textured: false }
    }

    pub const fn glowing(colour: Colour) -> Self {
        Self { glow: 255, ..Self::plain(colour, 0) }
    }

    pub const fn textured(colour: Colour, shine: u8) -> Self {
        Self { textured: true, ..Self::plain(colour, shine) }
    }
}

impl From<Finish> for Paint {
    fn from(finish: Finish) -> Self {
        match finish {
            Finish::Team => Self { team: true, ..Self::textured([255; 3], 150) },
            Finish::Steel => Self::plain([158, 166, 178], 220),
            Finish::Dark => Self::plain([58, 63, 74], 120),
            Finish::Rubber => Self::plain([32, 33, 37], 20),
            Finish::White => Self::plain([226, 230, 235], 130),
            Finish::Brass => Self::plain([205, 160, 70], 230),
            Finish::Red => Self::plain([190, 52, 44], 150),
            Finish::Olive => Self::plain([104, 116, 78], 70),
            Finish::GlowRed => Self::glowing([255, 70, 60]),
            Finish::GlowCyan => Self::glowing([80, 215, 255]),
            Finish::GlowGreen => Self::glowing([90, 255, 140]),
            Finish::GlowAmber => Self::glowing([255, 180, 50]),
        }
    }
}

/// How a texture is laid on a mesh.
#[derive(Clone, Copy, Debug)]
pub enum Mapping {
    /// Repeating after this many metres, along whichever axis each face most nearly faces.
    Tiled(f32),
    /// Once, from above, over this length and width. The image's top is at the nose.
    Plan(Vec2),
    /// Repeating after this many metres, from above.
    Level(f32),
}

impl Mapping {
    fn place(self, Vec3 { x, y, z }: Vec3, normal: Vec3) -> Vec2 {
        match self {
            Self::Plan(size) => 0.5 - Vec2::new(y / size.y, x / size.x),
            Self::Level(size) => Vec2::new(x, y) / size,
            Self::Tiled(size) if normal.z.abs() > 0.5 => Vec2::new(x, y) / size,
            Self::Tiled(size) => Vec2::new(if normal.x.abs() > normal.y.abs() + 0.01 { y } else { x }, z) / size,
        }
    }
}

/// Triangles that are built on the CPU from solids and sheets, and copied to the GPU when first drawn.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub mapping: Mapping,
    pub casts_shadow: bool,
    /// It is blended over the solids, and hides nothing.
    pub is_decal: bool,
}

impl Mesh {
    pub fn new(mapping: Mapping) -> Self {
        Self { vertices: Vec::new(), indices: Vec::new(), mapping, casts_shadow: true, is_decal: false }
    }

    fn vertex(
        &mut self,
        position: Vec3,
        normal: Vec3,
        Paint { colour: [r, g, b], glow, team, shine, textured }: Paint,
    ) {
        let surface = [255 * u8::from(team), shine, 255 * u8::from(textured), 255];
        self.vertices.push(Vertex {
            position: position.into(),
            normal: normal.into(),
            skin_at: self.mapping.place(position, normal).into(),
            colour: [r, g, b, glow],
            surface,
        });
    }

    /// A flat convex face, anticlockwise as seen from outside.
    pub fn face(&mut self, corners: &[Vec3], paint: Paint) {
        let first = self.vertices.len() as u32;
        let fan = corners[1..].windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0]));
        let normal = fan.sum::<Vec3>().normalize_or(Vec3::Z);
        for &corner in corners {
            self.vertex(corner, normal, paint);
        }
        self.indices.extend((2..corners.len() as u32).flat_map(|corner| [first, first + corner - 1, first + corner]));
    }

    /// A smooth surface over a lattice. `point` gives each point's position, its normal, and how much it covers.
    pub fn sheet(&mut self, points: UVec2, paint: Paint, point: impl Fn(UVec2) -> (Vec3, Vec3, u8)) {
        self.painted_sheet(points, |at| (point(at), paint));
    }

    /// As `sheet`, with a paint for each point.
    pub fn painted_sheet(&mut self, points: UVec2, point: impl Fn(UVec2) -> ((Vec3, Vec3, u8), Paint)) {
        let first = self.vertices.len() as u32;
        self.vertices.reserve(points.element_product() as usize);
        self.indices.reserve(6 * (points - 1).element_product() as usize);
        for (index, at) in
            (0..points.y).flat_map(|row| (0..points.x).map(move |column| UVec2::new(column, row))).enumerate()
        {
            let ((position, normal, cover), paint) = point(at);
            self.vertex(position, normal, paint);
            self.vertices[first as usize + index].surface[3] = cover;
        }
        for corner in
            (0..points.y - 1).flat_map(|row| (0..points.x - 1).map(move |column| first + row * points.x + column))
        {
            let corners = [0, 1, points.x + 1, 0, points.x + 1, points.x].map(|offset| corner + offset);
            if corners.iter().any(|&corner| self.vertices[corner as usize].surface[3] > 0) {
                self.indices.extend(corners);
            }
        }
    }

    /// Outlines stacked from bottom to top, each anticlockwise from above, joined by flat faces and capped on top.
    pub fn stack<const N: usize>(&mut self, outlines: &[[Vec3; N]], paint: Paint) {
        for pair in outlines.windows(2) {
            for (corner, next) in (0..N).map(|corner| (corner, (corner + 1) % N)) {
                self.face(&[pair[0][corner], pair[0][next], pair[1][next], pair[1][corner]], paint);
            }
        }
        if let Some(top) = outlines.last() {
            self.face(top, paint);
        }
    }

    /// A box with its corners cut by `corner`, and its top edge by `bevel`.
    pub fn slab(&mut self, place: Affine3A, size: Vec3, corner: f32, bevel: f32, paint: Paint) {
        let outline = |inset: f32, z: f32| {
            let half = size.truncate() / 2.0 - inset;
            let cut = (corner - inset * 0.6).max(0.0);
            let long = Vec2::new(half.x, half.y - cut);
            let wide = Vec2::new(half.x - cut, half.y);
            let flip = Vec2::new(-1.0, 1.0);
            [long, wide, wide * flip, long * flip, -long, -wide, -wide * flip, -long * flip]
                .map(|at| place.transform_point3(at.extend(z)))
        };
        let mut bottom = outline(0.0, -size.z / 2.0);
        let top = size.z / 2.0;
        self.stack(&[bottom, outline(0.0, top - bevel), outline(bevel, top)], paint);
        bottom.reverse();
        self.face(&bottom, paint);
    }

    /// A profile of (radius, height) pairs turned about z, smooth round the axis and, if `rounded`, along it.
    fn lathe(&mut self, place: Affine3A, profile: &[(f32, f32)], rounded: bool, paint: Paint) {
        let normals = Mat3::from(place.matrix3).inverse().transpose();
        for pair in profile.windows(2) {
            let first = self.vertices.len() as u32;
            let slant = Vec2::new(pair[1].1 - pair[0].1, pair[0].0 - pair[1].0);
            for side in 0..=SIDES {
                let outward = Vec2::from_angle(TAU * side as f32 / SIDES as f32);
                for &(radius, z) in pair {
                    let point = (outward * radius).extend(z);
                    let normal = if rounded { point } else { (outward * slant.x).extend(slant.y) };
                    self.vertex(place.transform_point3(point), (normals * normal).normalize_or(Vec3::Z), paint);
                }
            }
            self.indices.extend((0..SIDES).flat_map(|side| [0, 2, 3, 0, 3, 1].map(|corner| first + 2 * side + corner)));
        }
    }

    /// A solid that fills a box of `size`, centred on `place`.
    pub fn solid(&mut self, shape: Shape, place: Affine3A, size: Vec3, paint: impl Into<Paint>) {
        const CYLINDER: [(f32, f32); 4] = [(0.0, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.5)];
        let paint = paint.into();
        let scaled = place * Affine3A::from_scale(size);
        let turned = |turn: Quat| scaled * Affine3A::from_quat(turn);
        match shape {
            Shape::Box => self.slab(place, size, size.min_element() * 0.18, size.min_element() * 0.18, paint),
            Shape::Drum => self.lathe(scaled, &CYLINDER, false, paint),
            Shape::Barrel => self.lathe(turned(Quat::from_rotation_y(FRAC_PI_2)), &CYLINDER, false, paint),
            Shape::Wheel => self.lathe(turned(Quat::from_rotation_x(FRAC_PI_2)), &CYLINDER, false, paint),
            Shape::Cone => self.lathe(
                turned(Quat::from_rotation_y(FRAC_PI_2)),
                &[(0.0, -0.5), (0.5, -0.5), (0.08, 0.5), (0.0, 0.5)],
                false,
                paint,
            ),
            Shape::Ball => {
                let profile = [-2.5f32, -1.5, -0.5, 0.5, 1.5, 2.5]
                    .map(|step| Vec2::from_angle(step * TAU / 10.0) * 0.5)
                    .map(|at| (at.x, at.y));
                self.lathe(scaled, &profile, true, paint);
            }
            Shape::Wedge => {
                let outline = |front: f32, z: f32| {
                    [(front, -0.5), (front, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
                        .map(|(x, y)| scaled.transform_point3(Vec3::new(x, y, z)))
                };
                self.stack(&[outline(0.5, -0.5), outline(-0.2, 0.5)], paint);
            }
        }
    }
}

/// Shorthand for placing a solid.
pub fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}
