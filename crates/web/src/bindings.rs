//! What JavaScript calls. Messages and updates cross as JSON.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen(start)]
fn start() {
    // Otherwise the page could only say "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

#[wasm_bindgen]
pub struct Game(crate::Game);

#[wasm_bindgen]
impl Game {
    /// `files` has the text of each path.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &str, chance: u64) -> Result<Self, JsError> {
        Ok(Self(crate::Game::new(serde_json::from_str(files)?, chance)))
    }

    pub fn handle(&mut self, message: &str) -> Result<(), JsError> {
        self.0.handle(serde_json::from_str(message)?);
        Ok(())
    }

    pub fn open(&mut self, name: &str, bytes: Vec<u8>, is_in_page: bool) {
        self.0.open(name, bytes, is_in_page);
    }

    /// `what` is a `Download`.
    pub fn download(&mut self, what: &str) -> Result<Option<Vec<u8>>, JsError> {
        Ok(self.0.download(serde_json::from_value(what.into())?))
    }

    pub fn update(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.update())?)
    }
}

#[wasm_bindgen]
pub fn answer(question: &str) -> Option<String> {
    crate::answer(question)
}
