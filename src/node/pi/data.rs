//! A Rust struct that is a plain object in JavaScript. `pi/data.d.ts` has the generated types.

use napi::bindgen_prelude::{FromNapiValue, Function, JsObjectValue, Object, ToNapiValue, Unknown};
use napi::{Env, JsValue, Result, sys};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::thrown;

/// It crosses by the engine's own `JSON`, which keeps a call's `metadata` as it is, whatever its keys and numbers.
pub struct Data<T>(pub T);

fn json(env: &Env) -> Result<Object<'_>> {
    env.get_global()?.get_named_property_unchecked("JSON")
}

impl<T: Serialize> ToNapiValue for Data<T> {
    unsafe fn to_napi_value(env: sys::napi_env, Self(data): Self) -> Result<sys::napi_value> {
        let env = Env::from_raw(env);
        let parse: Function<String, Unknown> = json(&env)?.get_named_property("parse")?;
        Ok(parse.call(serde_json::to_string(&data).map_err(thrown)?)?.raw())
    }
}

impl<T: DeserializeOwned> FromNapiValue for Data<T> {
    unsafe fn from_napi_value(env: sys::napi_env, value: sys::napi_value) -> Result<Self> {
        // SAFETY: napi passes the environment and a value of the call that is running.
        let value = unsafe { Unknown::from_napi_value(env, value) }?;
        let env = Env::from_raw(env);
        let stringify: Function<Unknown, String> = json(&env)?.get_named_property("stringify")?;
        crate::form::from_json(&stringify.call(value)?).map(Self).map_err(thrown)
    }
}
