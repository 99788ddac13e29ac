//! Writes the JavaScript and the types for the two WebAssembly modules, as `wasm-bindgen --target web` does, and packs
//! them. That command also holds a test runner and a web server, and takes several times as long to compile.
//! The fonts for PDFs are written too.

use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, first, whole, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: quandary-bindgen FIRST.wasm WHOLE.wasm FOLDER".into());
    };
    let folder = Path::new(folder);
    for (module, name) in [(first, "first"), (whole, "whole")] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).out_name(name).web(true)?.typescript(true).remove_name_section(true);
        bindgen.omit_default_module_path(true).generate(folder)?;
        // The name ends in `.wasm` because some hosts serve only the types of file that they know.
        pack(&folder.join(format!("{name}_bg.wasm")), &folder.join(format!("{name}.xz.wasm")))?;
    }
    fs::write(folder.join("regular.ttf"), dejavu::sans::regular())?;
    Ok(fs::write(folder.join("bold.ttf"), dejavu::sans::bold())?)
}

/// xz is a quarter smaller than the gzip that a host would send.
fn pack(module: &Path, packed: &Path) -> io::Result<()> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut writer = XzWriter::new(File::create(packed)?, options)?;
    io::copy(&mut File::open(module)?, &mut writer)?;
    writer.finish().map(drop)
}
