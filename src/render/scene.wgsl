struct Light {
    // The fourth number is its radius.
    position: vec4f,
    colour: vec4f,
}

struct View {
    matrix: mat4x4f,
    shadow_matrix: mat4x4f,
    // The fourth number is the distance at which fog begins.
    eye: vec4f,
    // The fourth number is the size of a shadow texel, in metres.
    toward_sun: vec4f,
    // The fourth number is how many lights there are.
    sky: vec4f,
    lights: array<Light, 8>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var skin: texture_2d<f32>;
@group(1) @binding(1) var skin_sampler: sampler;
@group(2) @binding(0) var shadow_map: texture_depth_2d;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

struct Corner {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) surface: vec4f,
    @location(4) row_x: vec4f,
    @location(5) row_y: vec4f,
    @location(6) row_z: vec4f,
    @location(7) tint: vec4f,
    @location(8) skin_at: vec2f,
    @location(9) marks: vec4u,
}

struct Surface {
    // A decal must land exactly on what it covers.
    @builtin(position) @invariant clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    @location(3) skin_at: vec2f,
    // Glow, shine, share of the texture, flash.
    @location(4) finish: vec4f,
    // The fourth number is how far the rover is from being finished.
    @location(5) team: vec4f,
    @location(6) @interpolate(flat) pattern: u32,
    @location(7) cover: f32,
}

fn placed(corner: Corner, vector: vec4f) -> vec3f {
    return vec3f(dot(corner.row_x, vector), dot(corner.row_y, vector), dot(corner.row_z, vector));
}

@vertex
fn cast_shadow(corner: Corner) -> @builtin(position) vec4f {
    return view.shadow_matrix * vec4f(placed(corner, vec4f(corner.position, 1.0)), 1.0);
}

@vertex
fn place_solid(corner: Corner) -> Surface {
    var out: Surface;
    out.position = placed(corner, vec4f(corner.position, 1.0));
    out.clip = view.matrix * vec4f(out.position, 1.0);
    out.normal = placed(corner, vec4f(corner.normal, 0.0));
    out.colour = pow(corner.colour.rgb, vec3f(2.2));
    out.team = vec4f(pow(mix(vec3f(1.0), corner.tint.rgb, corner.surface.x), vec3f(2.2)), f32(corner.marks.y) / 255.0);
    out.pattern = select(0u, corner.marks.x, corner.surface.x > 0.5);
    out.skin_at = corner.skin_at;
    out.cover = corner.surface.w;
    out.finish = vec4f(corner.colour.a, corner.surface.y, corner.surface.z, corner.tint.a);
    return out;
}

// Below zero inside a team's pattern. The point is from -0.5 to 0.5 across the hull, with the nose at negative y.
fn pattern_edge(pattern: u32, at: vec2f) -> f32 {
    switch pattern {
        case 1u: { return abs(at.x) - 0.075; }
        case 2u: { return abs(abs(at.x) - 0.19) - 0.045; }
        case 3u: { return abs(abs(at.y) - 0.3) - 0.05; }
        case 4u: { return (abs(fract((at.y - abs(at.x) * 0.6) * 3.0) - 0.5) - 0.13) / 3.0; }
        case 5u: { return at.y + 0.25; }
        case 6u: { return abs(at.x - at.y * 0.9) - 0.09; }
        case 7u: { return min(abs(at.x) - 0.05, abs(at.y - 0.14) - 0.04); }
        case 8u: { return max(sin(at.x * 22.0) * sin(at.y * 28.0) * 0.04, 0.16 - at.y); }
        default: { return 1.0; }
    }
}

// The team's colour shows where no layer of the skin covers it, and its pattern goes over all.
fn paintwork(in: Surface) -> vec3f {
    let layers = mix(vec4f(1.0, 1.0, 1.0, 0.0), textureSample(skin, skin_sampler, in.skin_at), in.finish.z);
    let contrast = select(vec3f(0.85), vec3f(0.02), dot(in.team.rgb, vec3f(0.21, 0.72, 0.07)) > 0.35);
    let edge = pattern_edge(in.pattern, in.skin_at - 0.5);
    let inside = clamp(0.5 - edge / max(fwidth(edge), 1e-5), 0.0, 1.0);
    return in.colour * mix(layers.rgb * mix(in.team.rgb, vec3f(1.0), layers.a), mix(contrast, in.team.rgb, layers.a), inside);
}

fn sunlight(position: vec3f, normal: vec3f) -> f32 {
    // Pushed off the surface, or it would shade itself.
    let seen = view.shadow_matrix * vec4f(position + normal * view.toward_sun.w * 1.8, 1.0);
    let at = seen.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.6 / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, at + vec2f(step, step), seen.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at + vec2f(-step, step), seen.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at + vec2f(step, -step), seen.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, at + vec2f(-step, -step), seen.z);
    return mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, max(abs(seen.x), abs(seen.y))));
}

// `unshaded` is the share of the sun's light that reaches the surface.
fn shade(in: Surface, albedo: vec3f, unshaded: f32) -> vec4f {
    let normal = normalize(in.normal);
    let to_eye = view.eye.xyz - in.position;
    let toward_eye = normalize(to_eye);

    let sun = vec3f(1.0, 0.93, 0.82) * 1.25 * max(dot(normal, view.toward_sun.xyz), 0.0) * unshaded;
    var light = sun + mix(vec3f(0.15, 0.15, 0.17), vec3f(0.27, 0.33, 0.45), normal.z * 0.5 + 0.5);
    light += vec3f(0.13, 0.14, 0.16) * max(dot(normal, toward_eye), 0.0);
    for (var index = 0u; index < u32(view.sky.w); index++) {
        let lamp = view.lights[index];
        let toward = lamp.position.xyz - in.position;
        let reach = max(1.0 - length(toward) / lamp.position.w, 0.0);
        light += lamp.colour.rgb * reach * reach * (0.5 + max(dot(normal, normalize(toward)), 0.0));
    }
    let glint = pow(max(dot(normal, normalize(toward_eye + view.toward_sun.xyz)), 0.0), 36.0) * in.finish.y * 0.6;
    let hologram = vec3f(0.05, 0.5, 0.8) * (0.75 + 0.25 * sin(in.position.z * 130.0)) * (0.4 + light.g * 0.6);
    let lit = mix(mix(albedo * light + sun * glint, albedo * 1.5, in.finish.x), hologram, in.team.w) + in.finish.w;

    let fog = 1.0 - exp(-max(length(to_eye) - view.eye.w, 0.0) / view.eye.w * 1.4);
    // Bright light rolls off instead of clipping.
    return vec4f(mix(lit * inverseSqrt(1.0 + lit * lit * 0.55), view.sky.rgb, fog), 1.0) * in.cover;
}

@fragment
fn shade_solid(in: Surface) -> @location(0) vec4f {
    return shade(in, paintwork(in), sunlight(in.position, normalize(in.normal)));
}

// The same in steps that read one texture each: see `Shading::InSteps`.
@fragment
fn mark_sunlight(in: Surface) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, sunlight(in.position, normalize(in.normal)));
}

@fragment
fn shade_in_shadow(in: Surface) -> @location(0) vec4f {
    return shade(in, paintwork(in), 0.0);
}

@fragment
fn shade_in_sun(in: Surface) -> @location(0) vec4f {
    return shade(in, paintwork(in), 1.0);
}

@fragment
fn gain_from_sun(in: Surface) -> @location(0) vec4f {
    let albedo = paintwork(in);
    return shade(in, albedo, 1.0) - shade(in, albedo, 0.0);
}

struct Particle {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) colour: vec4f,
}

@vertex
fn place_particle(@location(0) position: vec3f, @location(1) offset: vec2f, @location(2) colour: vec4f) -> Particle {
    return Particle(view.matrix * vec4f(position, 1.0), offset, colour);
}

@fragment
fn shade_particle(in: Particle) -> @location(0) vec4f {
    let inside = max(1.0 - dot(in.offset, in.offset), 0.0);
    return in.colour * inside * inside;
}
