//! Writes the JavaScript and the types for a WebAssembly module, as `wasm-bindgen --target web` does. That
//! command also holds a test runner and a web server, and takes several times as long to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: quandary-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}
