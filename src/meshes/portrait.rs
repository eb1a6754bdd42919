//! A still picture of rovers, drawn on the processor.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles, Vec4, vec3};
use image::{DynamicImage, Rgba, RgbaImage, imageops};

use super::{Mesh, RoverModel};
use crate::base::Colour;
use crate::workspace::{SourceFile, Workspace};
use crate::world::{Pose, Rig};

/// It is drawn this many times too large and then shrunk, which smooths its edges.
const OVERSAMPLING: u32 = 3;
/// In radians: how far round from the side the eye is, and how far from straight above.
const YAW: f32 = -2.2;
const TILT: f32 = -1.0;
/// As the eye sees it: to the left, above and in front.
const LIGHT: Vec3 = vec3(-0.35, 0.7, 0.62);
const GAP_METRES: f32 = 0.25;

/// As the eye sees it, with z toward the eye.
struct Triangle<'a> {
    corners: [Vec3; 3],
    /// With the light on it.
    colour: Vec3,
    /// The team's colour, where it has that and no skin covers it.
    tint: Vec3,
    /// The skin, and where its corners are in that.
    skin: Option<(&'a RgbaImage, [Vec2; 3])>,
}

impl Triangle<'_> {
    /// At the point that has these shares of its corners.
    fn colour_at(&self, shares: Vec3) -> Rgba<u8> {
        let mut tint = self.tint;
        if let Some((image, [a, b, c])) = self.skin {
            let at = (a * shares.x + b * shares.y + c * shares.z).clamp(Vec2::ZERO, Vec2::ONE);
            if let Some(Rgba(pixel)) = imageops::sample_bilinear(image, at.x, at.y) {
                let layer = Vec4::from(pixel.map(f32::from)) / 255.0;
                tint = tint.lerp(layer.truncate(), layer.w);
            }
        }
        Rgba((self.colour * tint).extend(255.0).to_array().map(|channel| channel as u8))
    }
}

/// The `texture` of the rover in `file`. A picture can do without it, so one that can't be read is only logged.
pub fn skin_of(file: &SourceFile, workspace: &Workspace) -> Option<RgbaImage> {
    let name = file.design.rover()?.texture.as_ref()?;
    let image = workspace.find_skin(name, Some(&file.location)).and_then(|image| image.read_image());
    image.inspect_err(|problem| log::debug!("a picture has no skin: {problem}")).ok().map(DynamicImage::into_rgba8)
}

/// The rovers side by side, each with its skin over a team's colour, on a clear background.
pub fn portrait(rovers: &[(&Rig, Option<RgbaImage>)], colour: Colour, [width, height]: [u32; 2]) -> RgbaImage {
    let view = Affine3A::from_mat3(Mat3::from_rotation_x(TILT) * Mat3::from_rotation_z(YAW));
    let mut triangles = Vec::new();
    let mut left = 0.0;
    for (rig, skin) in rovers {
        let model = RoverModel::new(rig);
        let place = view * Affine3A::from_translation(Vec3::Y * (left + rig.chassis.size.y / 2.0));
        left += rig.chassis.size.y + GAP_METRES;
        add_triangles(&mut triangles, &model.hull, place, colour, skin.as_ref());
        for (mount, motion, mesh) in &model.joints {
            let joint = model.joint(*mount, *motion, &|_| Pose::default());
            add_triangles(&mut triangles, mesh, place * joint, colour, skin.as_ref());
        }
    }
    let large = draw(&triangles, width * OVERSAMPLING, height * OVERSAMPLING);
    imageops::thumbnail(&large, width, height)
}

fn add_triangles<'a>(
    triangles: &mut Vec<Triangle<'a>>,
    mesh: &Mesh,
    place: Affine3A,
    team_colour: Colour,
    skin: Option<&'a RgbaImage>,
) {
    for indices in mesh.indices.as_chunks::<3>().0 {
        let vertices = indices.map(|index| mesh.vertices[index as usize]);
        let corners = vertices.map(|vertex| place.transform_point3(vertex.position.into()));
        let normal = place.transform_vector3(vertices.iter().map(|vertex| Vec3::from(vertex.normal)).sum());
        let [red, green, blue, glow] = vertices[0].colour.map(f32::from);
        let light = if glow > 0.0 { 1.0 } else { 0.45 + 0.65 * normal.normalize_or_zero().dot(LIGHT).max(0.0) };
        let is_teams = vertices[0].surface[0] > 0;
        let tint = if is_teams { Vec3::from(team_colour.map(f32::from)) / 255.0 } else { Vec3::ONE };
        let is_textured = vertices[0].surface[2] > 0;
        let skin = if is_textured { skin.zip(Some(vertices.map(|vertex| vertex.skin_at.into()))) } else { None };
        triangles.push(Triangle { corners, colour: vec3(red, green, blue) * light, tint, skin });
    }
}

/// Fits the triangles into the picture, and keeps the nearest at each pixel.
fn draw(triangles: &[Triangle], width: u32, height: u32) -> RgbaImage {
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    for corner in triangles.iter().flat_map(|triangle| triangle.corners) {
        low = low.min(corner.xy());
        high = high.max(corner.xy());
    }
    let size = Vec2::new(width as f32, height as f32);
    let scale = 0.94 * (size / (high - low)).min_element();
    let on_screen = |corner: Vec3| size / 2.0 + (corner.xy() - (low + high) / 2.0) * Vec2::new(scale, -scale);
    let mut image = RgbaImage::new(width, height);
    let mut depths = vec![f32::MIN; (width * height) as usize];
    for triangle in triangles {
        let corners = triangle.corners;
        let [a, b, c] = corners.map(on_screen);
        let area = (b - a).perp_dot(c - a);
        let (from, to) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().min(size).as_uvec2());
        for y in from.y..to.y {
            for x in from.x..to.x {
                let at = Vec2::new(x as f32, y as f32) + 0.5;
                let shares = Vec3::from([(b, c), (c, a), (a, b)].map(|(p, q)| (p - at).perp_dot(q - at))) / area;
                let depth = shares.dot(Vec3::from(corners.map(|corner| corner.z)));
                let nearest = &mut depths[(y * width + x) as usize];
                if shares.cmpge(Vec3::ZERO).all() && depth > *nearest {
                    *nearest = depth;
                    image.put_pixel(x, y, triangle.colour_at(shares));
                }
            }
        }
    }
    image
}
