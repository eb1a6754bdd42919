//! The shaders, and the fixed state that they run with.

use wgpu::{
    BindGroupLayout, BindingType, Device, RenderPipeline, ShaderStages, TextureFormat, VertexBufferLayout,
    VertexStepMode,
};

use super::frame::{MeshInstance, ParticleVertex};
use crate::meshes::Vertex;

pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const SOLIDS: [Option<VertexBufferLayout>; 2] = [
    Some(VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 8 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<MeshInstance>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 9 => Uint8x4],
    }),
];

const PARTICLES: [Option<VertexBufferLayout>; 1] = [Some(VertexBufferLayout {
    array_stride: size_of::<ParticleVertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4],
})];

/// The compiled shaders and their bind group layouts, made once for a device.
pub struct Pipelines {
    pub view_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub picture_layout: BindGroupLayout,
    pub shadow: RenderPipeline,
    pub shading: Shading,
    pub particles: RenderPipeline,
    pub present: RenderPipeline,
}

/// How solids, and the decals that lie on them, get their colour.
pub enum Shading {
    AtOnce {
        solid: RenderPipeline,
        decal: RenderPipeline,
    },
    /// For OpenGL. With compute shaders but a GLSL before 4.20, wgpu binds no texture units, so all of a shader's
    /// textures read the first. Here each step reads one: `sunlight` writes the shadows into the target's alpha,
    /// and each pair draws a surface in shadow, and then blends in the sun by that alpha.
    InSteps {
        sunlight: RenderPipeline,
        solid: [RenderPipeline; 2],
        decal: [RenderPipeline; 2],
    },
}

impl Shading {
    fn in_steps(solid: PipelineSpec, decal: PipelineSpec, build: impl Fn(PipelineSpec) -> RenderPipeline) -> Self {
        use wgpu::BlendFactor::{DstAlpha, One, OneMinusDstAlpha, OneMinusSrcAlpha, Zero};
        let blend = |src_factor, dst_factor| wgpu::BlendComponent { src_factor, dst_factor, ..Default::default() };
        let with_skin = [solid.layouts[0], solid.layouts[1]];
        let step = |like: PipelineSpec, entry, color| {
            let blend = Some(wgpu::BlendState { color, alpha: blend(Zero, One) });
            build(PipelineSpec { layouts: &with_skin, fragment: Some((entry, COLOUR_FORMAT)), blend, ..like })
        };
        let with_shadows = [solid.layouts[0], None, solid.layouts[2]];
        Self::InSteps {
            sunlight: build(PipelineSpec {
                layouts: &with_shadows,
                fragment: Some(("mark_sunlight", COLOUR_FORMAT)),
                ..solid
            }),
            solid: [
                step(solid, "shade_in_shadow", blend(One, Zero)),
                step(solid, "shade_in_sun", blend(DstAlpha, OneMinusDstAlpha)),
            ],
            decal: [
                step(decal, "shade_in_shadow", blend(One, OneMinusSrcAlpha)),
                step(decal, "gain_from_sun", blend(DstAlpha, One)),
            ],
        }
    }
}

/// What differs from one pipeline to the next.
#[derive(Clone, Copy, Default)]
struct PipelineSpec<'a> {
    layouts: &'a [Option<&'a BindGroupLayout>],
    vertex: &'a str,
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    fragment: Option<(&'a str, TextureFormat)>,
    /// Whether it writes depth, if it tests depth at all.
    depth: Option<bool>,
    blend: Option<wgpu::BlendState>,
    multisample: wgpu::MultisampleState,
}

impl Pipelines {
    pub fn new(device: &Device, backend: wgpu::Backend, window_format: TextureFormat, samples: u32) -> Self {
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let image = texture(wgpu::TextureSampleType::Float { filterable: true });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let view_layout = layout(device, &[uniform]);

        let shadow_layout = layout(
            device,
            &[texture(wgpu::TextureSampleType::Depth), BindingType::Sampler(wgpu::SamplerBindingType::Comparison)],
        );
        let picture_layout = layout(device, &[image, sampler]);

        let scene = device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let multisample = wgpu::MultisampleState { count: samples, ..Default::default() };
        let shadow = PipelineSpec {
            layouts: &[Some(&view_layout)],
            vertex: "cast_shadow",
            buffers: &SOLIDS,
            depth: Some(true),
            ..PipelineSpec::default()
        };
        let solid = PipelineSpec {
            layouts: &[Some(&view_layout), Some(&picture_layout), Some(&shadow_layout)],
            vertex: "place_solid",
            fragment: Some(("shade_solid", COLOUR_FORMAT)),
            multisample,
            ..shadow
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let decal = PipelineSpec { depth: Some(false), blend, ..solid };
        let particles = PipelineSpec {
            vertex: "place_particle",
            buffers: &PARTICLES,
            fragment: Some(("shade_particle", COLOUR_FORMAT)),
            depth: Some(false),
            blend,
            multisample,
            ..shadow
        };
        let to_window = if window_format.is_srgb() { "to_linear_target" } else { "to_gamma_target" };
        let present = PipelineSpec {
            layouts: &[Some(&picture_layout)],
            vertex: "cover",
            fragment: Some((to_window, window_format)),
            ..PipelineSpec::default()
        };

        let present = present.build(device, &device.create_shader_module(wgpu::include_wgsl!("present.wgsl")));
        let build = |spec: PipelineSpec| spec.build(device, &scene);
        let shading = if backend == wgpu::Backend::Gl {
            Shading::in_steps(solid, decal, build)
        } else {
            Shading::AtOnce { solid: build(solid), decal: build(decal) }
        };
        let shadow = build(shadow);
        let particles = build(particles);
        Self { view_layout, shadow_layout, picture_layout, shadow, shading, particles, present }
    }
}

fn layout(device: &Device, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &(0..).zip(types).map(entry).collect::<Vec<_>>(),
    })
}

impl PipelineSpec<'_> {
    fn build(&self, device: &Device, module: &wgpu::ShaderModule) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: self.layouts,
            immediate_size: 0,
        });
        let targets = [self.fragment.map(|(_, format)| wgpu::ColorTargetState {
            format,
            blend: self.blend,
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let compilation_options = wgpu::PipelineCompilationOptions::default;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                buffers: self.buffers,
                compilation_options: compilation_options(),
            },
            fragment: self.fragment.map(|(entry, _)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                targets: &targets,
                compilation_options: compilation_options(),
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: (self.depth == Some(true)).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: self.depth.map(|writes| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(writes),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: wgpu::StencilState::default(),
                bias: wgpu::DepthBiasState::default(),
            }),
            multisample: self.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}
