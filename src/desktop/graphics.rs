//! The framebuffer and egui's renderer, which live as long as the graphics device does.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, TextureId};
use egui_wgpu::{Renderer, ScreenDescriptor};
use pixels::wgpu::{self, TextureFormat};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use winit::window::Window;

use super::error::DesktopError;
use crate::engine::Rect;
use crate::render::Canvas;
use crate::session::Wake;

/// The fields drop in this order, which Wayland needs.
pub struct Graphics {
    renderer: Renderer,
    pixels: Pixels<'static>,
    /// Of the framebuffer, or zeros if there is none to draw on.
    size: [u32; 2],
    is_lost: Arc<AtomicBool>,
}

impl Graphics {
    /// `wake` is called if the device is lost, as when its driver is updated or has hung.
    pub fn new(window: &Arc<Window>, wake: Wake) -> Result<Self, DesktopError> {
        let pixels = PixelsBuilder::new(1, 1, SurfaceTexture::new(1, 1, window.clone()))
            .texture_format(TextureFormat::Rgba8Unorm)
            .surface_texture_format(TextureFormat::Bgra8Unorm)
            .blend_state(wgpu::BlendState::REPLACE)
            .build()
            .map_err(|_| DesktopError::NoDriver)?;
        let device = pixels.device();
        // A frame that fails, as one may in the middle of a resize, is simply drawn again.
        device.on_uncaptured_error(Arc::new(|_| {}));

        let is_lost = Arc::<AtomicBool>::default();
        let flag = is_lost.clone();
        device.set_device_lost_callback(move |_, _| {
            flag.store(true, Ordering::Release);
            wake();
        });

        Ok(Self {
            renderer: Renderer::new(device, pixels.render_texture_format(), Default::default()),
            pixels,
            size: [0, 0],
            is_lost,
        })
    }

    pub fn is_lost(&self) -> bool {
        // The device tells of its loss only when it is asked.
        if let Err(error) = self.pixels.device().poll(wgpu::PollType::Poll) {
            tracing::debug!(%error, "cannot poll the graphics device");
        }
        self.is_lost.load(Ordering::Acquire)
    }

    pub fn longest_texture_side(&self) -> usize {
        self.pixels.device().limits().max_texture_dimension_2d as usize
    }

    /// Gives the framebuffer a size. It is false if that failed.
    pub fn resize(&mut self, [width, height]: [u32; 2]) -> bool {
        if self.size == [width, height] {
            return true;
        }
        let is_resized = self.pixels.resize_surface(width, height).is_ok()
            && self.pixels.resize_buffer(width, height).is_ok();
        self.size = if is_resized { [width, height] } else { [0, 0] };
        is_resized
    }

    pub fn canvas(&mut self, area: Rect) -> Canvas<'_> {
        Canvas::new(self.pixels.frame_mut(), self.size[0] as usize, area)
    }

    pub fn set_texture(&mut self, id: TextureId, image: &ImageDelta) {
        self.renderer
            .update_texture(self.pixels.device(), self.pixels.queue(), id, image);
    }

    pub fn free_texture(&mut self, id: TextureId) {
        self.renderer.free_texture(&id);
    }

    /// Shows the framebuffer with egui's meshes over it. It is false if the frame was lost.
    pub fn render(&mut self, meshes: &[ClippedPrimitive], pixels_per_point: f32) -> bool {
        // egui's renderer panics if the device is lost in the middle of a frame.
        let draw = AssertUnwindSafe(|| self.draw(meshes, pixels_per_point));
        catch_unwind(draw).unwrap_or_else(|_| {
            self.is_lost.store(true, Ordering::Release);
            false
        })
    }

    fn draw(&mut self, meshes: &[ClippedPrimitive], pixels_per_point: f32) -> bool {
        let screen = ScreenDescriptor {
            size_in_pixels: self.size,
            pixels_per_point,
        };
        let renderer = &mut self.renderer;
        let outcome = self.pixels.render_with(|encoder, target, gpu| {
            gpu.scaling_renderer.render(encoder, target);
            renderer.update_buffers(&gpu.device, &gpu.queue, encoder, meshes, &screen);
            renderer.render(&mut pass_over(encoder, target), meshes, &screen);
            Ok(())
        });
        outcome.is_ok()
    }
}

/// A pass that draws over what the target has.
fn pass_over(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Load,
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
