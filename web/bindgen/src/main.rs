//! `wasm-bindgen --target web`, in just the version that `Cargo.lock` has for the game, and with nothing to install.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = &args[..] else {
        return Err("name the wasm file, and the folder to write to".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true).generate(folder)?;
    Ok(())
}
