//! Tells the page how a call is getting on.

use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

pub(super) fn report(news: &Value) {
    report_progress(&news.to_string());
}
