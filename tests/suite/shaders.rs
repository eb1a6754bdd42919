//! The shaders, compiled as wgpu compiles them, with no GPU.

use std::fs;

use wgpu::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wgpu::naga::{Module, front};

/// Parses and validates a shader, with none of the capabilities that an adapter may lack.
fn compile(text: &str) -> Result<(Module, ModuleInfo), String> {
    let module = front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text))?;
    let validated = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = validated.map_err(|error| error.emit_to_string(text))?;
    Ok((module, info))
}

/// Every `.wgsl` file of the renderer, compiled, with its name.
fn shaders() -> Vec<(String, Module, ModuleInfo)> {
    let mut shaders = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/render")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "wgsl") {
            let name = path.display().to_string();
            let compiled = compile(&fs::read_to_string(&path).unwrap());
            let (module, info) = compiled.unwrap_or_else(|error| panic!("{name}: {error}"));
            shaders.push((name, module, info));
        }
    }
    assert!(!shaders.is_empty(), "no shaders were found");
    shaders
}

#[test]
fn every_shader_is_valid_and_the_pipelines_use_each_of_its_entry_points() {
    let pipelines = include_str!("../../src/render/pipelines.rs");
    for (name, module, _) in shaders() {
        assert!(!module.entry_points.is_empty(), "{name}");
        for entry in &module.entry_points {
            assert!(pipelines.contains(&format!("{:?}", entry.name)), "no pipeline uses `{}` of {name}", entry.name);
        }
    }
}

#[test]
fn a_shader_with_a_mistake_is_refused() {
    let fragment = |body: &str| compile(&format!("@fragment fn main() -> @location(0) vec4f {{ {body} }}"));
    assert!(fragment("return vec4f(1.0);").is_ok());
    assert!(fragment("return vec4f(1.0)").is_err());
    assert!(fragment("return vec3f(1.0);").is_err());
}

/// On Apple's systems wgpu has no OpenGL backend, and so no translator for it.
#[cfg(not(target_vendor = "apple"))]
#[test]
fn every_entry_point_translates_to_glsl_es_300_for_the_opengl_fallback() {
    use wgpu::naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};

    let options = Options {
        version: Version::new_gles(300),
        writer_flags: WriterFlags::ADJUST_COORDINATE_SPACE | WriterFlags::FORCE_POINT_SIZE,
        ..Options::default()
    };
    for (name, module, info) in shaders() {
        for entry in &module.entry_points {
            let stage = PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut glsl = String::new();
            Writer::new(&mut glsl, &module, &info, &options, &stage, Default::default())
                .and_then(|mut writer| writer.write())
                .unwrap_or_else(|error| panic!("`{}` of {name}: {error}", entry.name));
            assert!(glsl.starts_with("#version 300 es") && glsl.contains("void main()"), "`{}` of {name}", entry.name);
        }
    }
}
