//! Draws frames with wgpu. egui's pass has no depth buffer, so each view draws to textures of its own first.

use std::collections::HashMap;
use std::slice;
use std::sync::{Arc, Weak};

use egui_wgpu::{CallbackResources, CallbackTrait, RenderState, ScreenDescriptor};
use glam::{Vec3, Vec4, vec3};
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindingResource, Buffer, BufferUsages, Device, Queue, TextureUsages, TextureView};

use super::frame::{Frame, MOST_LIGHTS};
use super::pipelines::{COLOUR_FORMAT, DEPTH_FORMAT, Pipelines, Shading};
use super::texture::Texture;
use crate::meshes::Mesh;

const SHADOW_TEXELS: u32 = 2048;
const SAMPLES: u32 = 4;
const TOWARD_SUN: Vec3 = vec3(-0.5, -0.32, 0.805);
/// Two matrices, three vectors and the lights, as [`View`] in the shader.
const VIEW_VECTORS: usize = 11 + 2 * MOST_LIGHTS;

/// Makes `paint` work in this window.
pub fn install(state: &RenderState) {
    state.renderer.write().callback_resources.insert(Gpu::new(state));
}

/// Draws `frame` over `rect`. Views on screen together need different `view` names. With no GPU, it draws nothing.
pub fn paint(painter: &egui::Painter, view: &'static str, rect: egui::Rect, frame: Frame) {
    painter.add(egui_wgpu::Callback::new_paint_callback(rect, PendingView { view, size: rect.size(), frame }));
}

struct PendingView {
    view: &'static str,
    size: egui::Vec2,
    frame: Frame,
}

impl CallbackTrait for PendingView {
    fn prepare(
        &self,
        device: &Device,
        queue: &Queue,
        screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(gpu) = resources.get_mut::<Gpu>() {
            let pixels = |points: f32| {
                ((points * screen.pixels_per_point).round() as u32).clamp(1, device.limits().max_texture_dimension_2d)
            };
            gpu.upload(device, queue, self.view, [pixels(self.size.x), pixels(self.size.y)], &self.frame);
            gpu.draw(encoder, &gpu.views[self.view], &self.frame);
        }
        Vec::new()
    }

    fn paint(&self, _: egui::PaintCallbackInfo, pass: &mut wgpu::RenderPass<'static>, resources: &CallbackResources) {
        if let Some((gpu, view)) = resources.get::<Gpu>().and_then(|gpu| Some((gpu, gpu.views.get(self.view)?))) {
            pass.set_pipeline(&gpu.pipelines.present);
            pass.set_bind_group(0, &view.picture_group, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

/// GPU copies of shared things, each kept for as long as its original lives.
struct GpuCache<T, G>(HashMap<usize, (Weak<T>, G)>);

impl<T, G> GpuCache<T, G> {
    fn ensure(&mut self, original: &Arc<T>, copy: impl FnOnce() -> G) {
        self.0.entry(Arc::as_ptr(original) as usize).or_insert_with(|| (Arc::downgrade(original), copy()));
    }

    fn of(&self, original: &Arc<T>) -> &G {
        &self.0[&(Arc::as_ptr(original) as usize)].1
    }

    fn drop_orphans(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

struct MeshCopy {
    vertices: Buffer,
    indices: Buffer,
}

/// What one view draws to and from.
struct View {
    size: [u32; 2],
    samples: TextureView,
    depth: TextureView,
    picture: TextureView,
    picture_group: BindGroup,
    uniforms: Buffer,
    uniform_group: BindGroup,
    instances: Buffer,
    particles: Buffer,
}

struct Gpu {
    pipelines: Pipelines,
    sampler: wgpu::Sampler,
    shadow_map: TextureView,
    shadow_group: BindGroup,
    meshes: GpuCache<Mesh, MeshCopy>,
    textures: GpuCache<Texture, BindGroup>,
    views: HashMap<&'static str, View>,
}

impl Gpu {
    fn new(state: &RenderState) -> Self {
        let device = &state.device;
        let pipelines = Pipelines::new(device, state.adapter.get_info().backend, state.target_format, SAMPLES);
        let smooth = wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let comparing = device.create_sampler(&wgpu::SamplerDescriptor {
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..smooth.clone()
        });
        let repeat = wgpu::AddressMode::Repeat;
        let mipmap_filter = wgpu::MipmapFilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: repeat,
            address_mode_v: repeat,
            mipmap_filter,
            ..smooth
        });
        let shadow_map = target(device, [SHADOW_TEXELS; 2], DEPTH_FORMAT, 1);
        let shadow_group = group(
            device,
            &pipelines.shadow_layout,
            [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&comparing)],
        );
        Self {
            pipelines,
            sampler,
            shadow_map,
            shadow_group,
            meshes: GpuCache(HashMap::new()),
            textures: GpuCache(HashMap::new()),
            views: HashMap::new(),
        }
    }

    fn new_view(&self, device: &Device, size: [u32; 2]) -> View {
        let picture = target(device, size, COLOUR_FORMAT, 1);
        let uniforms = buffer(device, VIEW_VECTORS * size_of::<Vec4>(), BufferUsages::UNIFORM);
        let nearest = device.create_sampler(&wgpu::SamplerDescriptor::default());
        View {
            size,
            samples: target(device, size, COLOUR_FORMAT, SAMPLES),
            depth: target(device, size, DEPTH_FORMAT, SAMPLES),
            picture_group: group(
                device,
                &self.pipelines.picture_layout,
                [BindingResource::TextureView(&picture), BindingResource::Sampler(&nearest)],
            ),
            picture,
            uniform_group: group(device, &self.pipelines.view_layout, [uniforms.as_entire_binding()]),
            uniforms,
            instances: buffer(device, 1024, BufferUsages::VERTEX),
            particles: buffer(device, 1024, BufferUsages::VERTEX),
        }
    }

    fn upload(&mut self, device: &Device, queue: &Queue, name: &'static str, size: [u32; 2], frame: &Frame) {
        self.meshes.drop_orphans();
        self.textures.drop_orphans();
        let filled = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        for (mesh, skin, _) in &frame.batches {
            self.meshes.ensure(mesh, || MeshCopy {
                vertices: filled(bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX),
                indices: filled(bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX),
            });
            self.textures.ensure(skin, || {
                let texture = copy_texture(device, queue, skin);
                group(
                    device,
                    &self.pipelines.picture_layout,
                    [BindingResource::TextureView(&texture), BindingResource::Sampler(&self.sampler)],
                )
            });
        }
        let mut view =
            self.views.remove(name).filter(|view| view.size == size).unwrap_or_else(|| self.new_view(device, size));
        queue.write_buffer(&view.uniforms, 0, bytemuck::cast_slice(&uniforms(frame)));
        for (stream, bytes) in [
            (&mut view.instances, bytemuck::cast_slice(&frame.instances)),
            (&mut view.particles, bytemuck::cast_slice::<_, u8>(&frame.particles)),
        ] {
            if stream.size() < bytes.len() as u64 {
                *stream = buffer(device, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
            }
            queue.write_buffer(stream, 0, bytes);
        }
        self.views.insert(name, view);
    }

    fn draw(&self, encoder: &mut wgpu::CommandEncoder, view: &View, frame: &Frame) {
        let depth = |view, store| {
            Some(wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            })
        };
        let solids = |pass: &mut wgpu::RenderPass, steps: &[wgpu::RenderPipeline], wanted: fn(&Mesh) -> bool| {
            pass.set_bind_group(0, &view.uniform_group, &[]);
            pass.set_vertex_buffer(1, view.instances.slice(..));
            for (mesh, skin, instances) in frame.batches.iter().filter(|(mesh, ..)| wanted(mesh)) {
                let copy = self.meshes.of(mesh);
                pass.set_bind_group(1, self.textures.of(skin), &[]);
                pass.set_vertex_buffer(0, copy.vertices.slice(..));
                pass.set_index_buffer(copy.indices.slice(..), wgpu::IndexFormat::Uint32);
                for pipeline in steps {
                    pass.set_pipeline(pipeline);
                    pass.draw_indexed(0..mesh.indices.len() as u32, 0, instances.clone());
                }
            }
        };

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: depth(&self.shadow_map, wgpu::StoreOp::Store),
            ..Default::default()
        });
        solids(&mut pass, slice::from_ref(&self.pipelines.shadow), |mesh| mesh.casts_shadow);
        drop(pass);

        let [r, g, b] = frame.sky.as_dvec3().to_array();
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Discard,
        };
        let colour = wgpu::RenderPassColorAttachment {
            view: &view.samples,
            depth_slice: None,
            resolve_target: Some(&view.picture),
            ops,
        };
        let depth_stencil_attachment = depth(&view.depth, wgpu::StoreOp::Discard);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            depth_stencil_attachment,
            ..Default::default()
        });
        pass.set_bind_group(2, &self.shadow_group, &[]);
        let (solid, decal) = match &self.pipelines.shading {
            Shading::AtOnce { solid, decal } => (slice::from_ref(solid), slice::from_ref(decal)),
            Shading::InSteps { sunlight, solid, decal } => {
                solids(&mut pass, slice::from_ref(sunlight), |mesh| !mesh.is_decal);
                (&solid[..], &decal[..])
            }
        };
        solids(&mut pass, solid, |mesh| !mesh.is_decal);
        solids(&mut pass, decal, |mesh| mesh.is_decal);
        pass.set_pipeline(&self.pipelines.particles);
        pass.set_vertex_buffer(0, view.particles.slice(..));
        pass.draw(0..frame.particles.len() as u32, 0..1);
    }
}

fn uniforms(frame: &Frame) -> Vec<Vec4> {
    let camera = &frame.camera;
    let shadow = camera.shadow_matrix(TOWARD_SUN, SHADOW_TEXELS);
    let texel = 2.0 / shadow.row(0).truncate().length() / SHADOW_TEXELS as f32;
    let mut lights = frame.lights.clone();
    let prominence =
        |light: &super::frame::Light| light.radius * light.colour.max_element() / light.position.distance(camera.eye());
    lights.sort_unstable_by(|a, b| prominence(b).total_cmp(&prominence(a)));
    lights.truncate(MOST_LIGHTS);

    let mut vectors: Vec<Vec4> =
        [frame.matrix(), shadow].iter().flat_map(|matrix| matrix.to_cols_array_2d().map(Vec4::from)).collect();
    vectors.extend([
        camera.eye().extend(camera.distance * 1.15 + 14.0),
        TOWARD_SUN.extend(texel),
        frame.sky.extend(lights.len() as f32),
    ]);
    vectors.extend(lights.iter().flat_map(|light| [light.position.extend(light.radius), light.colour.extend(0.0)]));
    vectors
}

pub(super) fn buffer(device: &Device, bytes: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn group<const N: usize>(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub(super) fn texture_of(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn target(device: &Device, size: [u32; 2], format: wgpu::TextureFormat, sample_count: u32) -> TextureView {
    let readable = if sample_count == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let descriptor = wgpu::TextureDescriptor {
        sample_count,
        ..texture_of(size, format, TextureUsages::RENDER_ATTACHMENT | readable)
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn copy_texture(device: &Device, queue: &Queue, texture: &Texture) -> TextureView {
    let plain = texture_of(texture.levels[0].dimensions().into(), COLOUR_FORMAT, TextureUsages::TEXTURE_BINDING);
    let descriptor = wgpu::TextureDescriptor { mip_level_count: texture.levels.len() as u32, ..plain };
    let bytes: Vec<u8> = texture.levels.iter().flat_map(|level| level.as_raw()).copied().collect();
    device
        .create_texture_with_data(queue, &descriptor, wgpu::util::TextureDataOrder::LayerMajor, &bytes)
        .create_view(&Default::default())
}
