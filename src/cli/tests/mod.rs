#[cfg(feature = "editor")]
mod lab_commands;
mod manual;
mod saving;
