//! Opening a graphics device, and hearing when it fails.

use std::sync::Arc;

use egui_wgpu::{WgpuConfiguration, WgpuError, WgpuSetupCreateNew};

/// How to open a graphics adapter, for a window or for none.
pub fn configuration() -> WgpuConfiguration {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    // Nothing here draws indirectly, and with this check NVIDIA's OpenGL loses its device.
    setup.instance_descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_limits: required_limits(adapter.limits()),
        ..Default::default()
    });
    WgpuConfiguration { wgpu_setup: setup.into(), ..WgpuConfiguration::default() }
}

/// What the renderer uses, on an adapter that offers `offered`. Pictures may be as large as that allows.
pub fn required_limits(offered: wgpu::Limits) -> wgpu::Limits {
    let least = wgpu::Limits::downlevel_webgl2_defaults().using_alignment(offered.clone());
    wgpu::Limits { max_bind_groups: 3, max_color_attachments: 1, ..least.using_resolution(offered) }
}

/// Why no device could be opened.
pub fn explain(error: &WgpuError) -> String {
    match error {
        WgpuError::RequestDeviceError(cause) => format!("the graphics adapter can't do what is needed: {cause}"),
        WgpuError::CreateSurfaceError(cause) => {
            // With no driver at all, wgpu lists the errors of none.
            let cause = cause.to_string();
            let cause = if cause.ends_with("{}") { "none was found" } else { &cause };
            format!("no graphics driver can draw on this display: {cause}")
        }
        other => other.to_string(),
    }
}

/// Calls `report` with the cause when the device is lost or refuses a command. wgpu's own handler would panic.
pub fn on_failure(device: &wgpu::Device, report: impl Fn(String) + Clone + Send + Sync + 'static) {
    let report_loss = report.clone();
    device.set_device_lost_callback(move |reason, message| {
        let cause = if message.is_empty() { format!("{reason:?}").to_lowercase() } else { message };
        report_loss(format!("the graphics device was lost: {cause}"));
    });
    device.on_uncaptured_error(Arc::new(move |error| report(format!("the graphics device failed: {error}"))));
}
