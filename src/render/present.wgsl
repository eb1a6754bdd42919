@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let at = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0), at);
}

fn vignetted(at: vec2f) -> vec3f {
    return textureSample(picture, picture_sampler, at).rgb * (1.0 - 0.7 * dot(at - 0.5, at - 0.5));
}

@fragment
fn to_linear_target(in: Corner) -> @location(0) vec4f {
    return vec4f(vignetted(in.at), 1.0);
}

@fragment
fn to_gamma_target(in: Corner) -> @location(0) vec4f {
    let light = vignetted(in.at);
    return vec4f(select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light < vec3f(0.0031308)), 1.0);
}
