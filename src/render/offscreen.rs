//! Draws what egui would show in a window to an image instead, 3D views included.

use std::sync::{Arc, OnceLock};

use egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use image::RgbaImage;

use crate::base::Diagnostic;

/// Draws what egui would show in a window to an image instead, 3D views included. It needs an adapter, but no display.
pub struct OffscreenRenderer {
    state: RenderState,
    /// The first thing that went wrong on the device.
    failure: Arc<OnceLock<String>>,
}

fn failed(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("the picture can't be drawn: {cause}"))
        .help("it needs a graphics adapter, though no display; a software one such as Mesa's will do")
}

impl OffscreenRenderer {
    pub fn open() -> Result<Self, Diagnostic> {
        let configuration = super::configuration();
        let instance = pollster::block_on(configuration.wgpu_setup.new_instance());
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let state = pollster::block_on(RenderState::create(&configuration, &instance, None, options))
            .map_err(|error| failed(super::explain(&error)))?;
        let failure = Arc::new(OnceLock::new());
        let noted = failure.clone();
        super::on_failure(&state.device, move |cause| {
            noted.get_or_init(|| cause);
        });
        super::install(&state);
        Ok(Self { state, failure })
    }

    /// Waits until the device has done all that it was given.
    fn wait(&self) -> Result<(), Diagnostic> {
        let waited = self.state.device.poll(wgpu::PollType::wait_indefinitely());
        match self.failure.get() {
            Some(cause) => Err(failed(cause)),
            None => {
                waited.map_err(failed)?;
                Ok(())
            }
        }
    }

    /// Takes in the fonts of a frame that is not drawn.
    pub fn upload_textures(&self, changes: &mut egui::TexturesDelta) {
        let RenderState { device, queue, renderer, .. } = &self.state;
        let mut renderer = renderer.write();
        for (id, images) in changes.set.drain() {
            for image in &images {
                renderer.update_texture(device, queue, id, image);
            }
        }
        changes.clear();
    }

    /// The adapter that draws, and its graphics interface.
    pub fn adapter(&self) -> String {
        let adapter = self.state.adapter.get_info();
        format!("{} ({})", adapter.name, adapter.backend)
    }

    /// Draws a frame, and waits until that is done. It stays on the adapter.
    pub fn draw(
        &self,
        ctx: &egui::Context,
        mut output: egui::FullOutput,
        size: [u32; 2],
    ) -> Result<wgpu::Texture, Diagnostic> {
        self.upload_textures(&mut output.textures_delta);
        let RenderState { device, queue, renderer, target_format, .. } = &self.state;
        let longest = device.limits().max_texture_dimension_2d;
        if size.iter().any(|&side| side > longest) {
            let cause = format!("{} draws no picture with a side of over {longest} pixels", self.adapter());
            return Err(Diagnostic::error(cause).help("ask for a smaller `--size`"));
        }
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: output.pixels_per_point };
        let shapes = ctx.tessellate(output.shapes, output.pixels_per_point);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = device.create_texture(&super::gpu::texture_of(size, *target_format, usage));
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut renderer = renderer.write();
        let prepared = renderer.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let view = target.create_view(&Default::default());
        let colour = wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() };
        renderer.render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), &shapes, &screen);
        queue.submit(prepared.into_iter().chain([encoder.finish()]));
        self.wait()?;
        Ok(target)
    }

    pub fn render(
        &self,
        ctx: &egui::Context,
        output: egui::FullOutput,
        size: [u32; 2],
    ) -> Result<RgbaImage, Diagnostic> {
        let target = self.draw(ctx, output, size)?;
        let RenderState { device, queue, .. } = &self.state;
        let mut encoder = device.create_command_encoder(&Default::default());
        let row_bytes = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = super::gpu::buffer(device, (row_bytes * size[1]) as usize, wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(wgpu::MapMode::Read, |mapped| {
            if let Err(error) = mapped {
                log::error!("the picture can't be read back from the graphics device: {error}");
            }
        });
        self.wait()?;
        let bytes = buffer.slice(..).get_mapped_range().map_err(failed)?;
        Ok(RgbaImage::from_fn(size[0], size[1], |x, y| {
            let at = (y * row_bytes + 4 * x) as usize;
            [bytes[at], bytes[at + 1], bytes[at + 2], 255].into()
        }))
    }
}
