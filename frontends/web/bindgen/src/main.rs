//! Writes the JavaScript and the types for a WebAssembly module, as `wasm-bindgen --target web` does, and packs
//! the module. That command also holds a test runner and a web server, and takes several times as long to compile.

use std::error::Error;
use std::fs::File;
use std::io;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: quandary-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    bindgen.omit_default_module_path(true).generate(folder)?;
    let folder = Path::new(folder);
    // The name ends in `.wasm` because some hosts serve only the types of file that they know.
    Ok(pack(&folder.join(format!("{}_bg.wasm", bindgen.stem()?)), &folder.join("module.xz.wasm"))?)
}

/// xz is a quarter smaller than the gzip that a host would send.
fn pack(module: &Path, packed: &Path) -> io::Result<()> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(File::create(packed)?, options)?;
    io::copy(&mut File::open(module)?, &mut writer)?;
    writer.finish().map(drop)
}
