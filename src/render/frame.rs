//! Everything to draw in one picture.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};

use super::{Camera, Colour, TeamStyle, Texture};
use crate::meshes::Mesh;

pub const MOST_LIGHTS: usize = 8;

/// One copy of a [`Mesh`] in a [`Frame`], laid out as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct MeshInstance {
    rows: [[f32; 4]; 3],
    /// The team's colour, and how brightly it flashes.
    tint: [u8; 4],
    /// The team's pattern, how far it is from being finished, and two spares.
    marks: [u8; 4],
}

impl MeshInstance {
    pub fn plain(place: Affine3A, [r, g, b]: Colour) -> Self {
        let place = Mat4::from(place);
        Self { rows: [0, 1, 2].map(|row| place.row(row).into()), tint: [r, g, b, 0], marks: [0; 4] }
    }

    /// `flash` and `ghost` are from 0 to 1.
    pub fn marked(place: Affine3A, style: &TeamStyle, flash: f32, ghost: f32) -> Self {
        let mut instance = Self::plain(place, if style.texture.is_some() { [255; 3] } else { style.colour });
        instance.tint[3] = (flash * 255.0) as u8;
        instance.marks = [style.pattern, (ghost * 255.0) as u8, 0, 0];
        instance
    }
}

/// A corner of something see-through. It fades out where `offset` reaches a length of 1.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct ParticleVertex {
    position: [f32; 3],
    offset: [f32; 2],
    /// Linear light to add, and how much of what is behind it to hide.
    colour: [f32; 4],
}

/// A point light of a [`Frame`]. Only the [`MOST_LIGHTS`] most prominent are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    pub position: Vec3,
    pub radius: f32,
    pub colour: Vec3,
}

/// Everything to draw in one picture, as plain data. Scenes fill it with no GPU, and [`paint`](super::paint) draws it.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(super) camera: Camera,
    /// The colour of the far distance, in linear light.
    pub(super) sky: Vec3,
    pub(super) batches: Vec<(Arc<Mesh>, Arc<Texture>, Range<u32>)>,
    pub(super) instances: Vec<MeshInstance>,
    pub(super) particles: Vec<ParticleVertex>,
    pub(super) lights: Vec<Light>,
    matrix: Mat4,
    right: Vec3,
    up: Vec3,
}

impl Frame {
    pub(super) fn new(camera: Camera, aspect: f32, sky: Vec3) -> Self {
        let matrix = camera.matrix(aspect);
        let right = camera.right();
        let up = right.cross(camera.forward());
        Self {
            camera,
            sky,
            batches: Vec::new(),
            instances: Vec::new(),
            particles: Vec::new(),
            lights: Vec::new(),
            matrix,
            right,
            up,
        }
    }

    /// How many meshes it draws, counting each copy.
    pub fn instance_count(&self) -> usize {
        self.instances.len()
    }

    /// The way that is up in the picture.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    pub(super) fn matrix(&self) -> Mat4 {
        self.matrix
    }

    /// Whether anything within `radius` of `point` may be in view.
    pub(super) fn shows(&self, point: Vec3, radius: f32) -> bool {
        let clip = self.matrix * point.extend(1.0);
        clip.x.abs().max(clip.y.abs()) < clip.w + 4.0 * radius
    }

    /// Where `point` is in the picture, from (0, 0) at the top left to (1, 1), and how far in front of the camera.
    pub fn project(&self, point: Vec3) -> Option<(Vec2, f32)> {
        let clip = self.matrix * point.extend(1.0);
        (clip.x.abs().max(clip.y.abs()) < clip.w).then(|| (Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5, clip.w))
    }

    pub(super) fn draw(
        &mut self,
        mesh: &Arc<Mesh>,
        skin: &Arc<Texture>,
        instances: impl IntoIterator<Item = MeshInstance>,
    ) {
        let first = self.instances.len() as u32;
        self.instances.extend(instances);
        if self.instances.len() as u32 > first && !mesh.indices.is_empty() {
            self.batches.push((mesh.clone(), skin.clone(), first..self.instances.len() as u32));
        }
    }

    /// For a mesh that was made where it stands.
    pub(super) fn draw_fixed(&mut self, mesh: &Arc<Mesh>, skin: &Arc<Texture>) {
        self.draw(mesh, skin, [MeshInstance::plain(Affine3A::IDENTITY, [255; 3])]);
    }

    pub(super) fn light(&mut self, position: Vec3, radius: f32, colour: Vec3) {
        self.lights.push(Light { position, radius, colour });
    }

    fn quad(&mut self, centre: Vec3, [along, across]: [Vec3; 2], fade: Vec2, colour: Vec4) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        self.particles.extend(corners.map(|(x, y)| ParticleVertex {
            position: (centre + along * x + across * y).into(),
            offset: [x * fade.x, y * fade.y],
            colour: colour.into(),
        }));
    }

    /// A see-through sheet with a colour at each corner, in order round it.
    pub(super) fn patch(&mut self, corners: [(Vec3, Vec4); 4]) {
        let corners =
            corners.map(|(at, colour)| ParticleVertex { position: at.into(), offset: [0.0; 2], colour: colour.into() });
        self.particles.extend([0, 1, 2, 0, 2, 3].map(|corner| corners[corner]));
    }

    /// A soft ball.
    pub(super) fn billboard(&mut self, centre: Vec3, radius: f32, colour: Vec4) {
        self.quad(centre, [self.right * radius, self.up * radius], Vec2::ONE, colour);
    }

    /// A soft patch that lies flat.
    pub(super) fn ground_spot(&mut self, centre: Vec3, radius: f32, colour: Vec4) {
        self.quad(centre, [Vec3::X * radius, Vec3::Y * radius], Vec2::ONE, colour);
    }

    /// A soft line. If `tapered`, it fades toward both ends.
    pub(super) fn streak(&mut self, from: Vec3, to: Vec3, radius: f32, tapered: bool, colour: Vec4) {
        let centre = (from + to) / 2.0;
        let along = (to - from) / 2.0;
        let across = along.cross(centre - self.camera.eye()).normalize_or_zero() * radius;
        self.quad(centre, [along, across], Vec2::new(f32::from(tapered), 1.0), colour);
    }

    /// The band between two radii, over an arc that `direction` gives for shares from 0 to 1. Colours are inner, outer.
    pub(super) fn arc(&mut self, centre: Vec3, radii: [f32; 2], colours: [Vec4; 2], direction: impl Fn(f32) -> Vec3) {
        const STEPS: u32 = 40;
        for step in 0..STEPS {
            let ways = [step, step + 1].map(|step| direction(step as f32 / STEPS as f32));
            self.band(radii.map(|radius| ways.map(|way| centre + way * radius)), colours);
        }
    }

    /// What lies between two edges, each of one colour.
    pub(super) fn band(&mut self, edges: [[Vec3; 2]; 2], colours: [Vec4; 2]) {
        let corner = |(end, edge): (usize, usize)| ParticleVertex {
            position: edges[edge][end].into(),
            offset: [0.0; 2],
            colour: colours[edge].into(),
        };
        self.particles.extend([(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(corner));
    }

    /// A level ring.
    pub(super) fn ring(&mut self, centre: Vec3, radii: [f32; 2], colours: [Vec4; 2]) {
        self.arc(centre, radii, colours, |share| Vec2::from_angle(share * std::f32::consts::TAU).extend(0.0));
    }
}

pub(super) fn linear(colour: Colour) -> Vec3 {
    Vec3::from(colour.map(|channel| (f32::from(channel) / 255.0).powf(2.2)))
}
