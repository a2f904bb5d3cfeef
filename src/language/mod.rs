//! Everything that is said to a person, in each language. The wording is in `locales/`.

#![deny(missing_docs)]

mod catalogue;
mod wording;

pub use catalogue::Language;
#[cfg(feature = "report")]
pub use catalogue::grouped;
pub use wording::{Message, ToMessage};

/// `message!("id", name, other = value)` is the catalogue's message `id` with those variables.
macro_rules! message {
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::language::Message::new($id)
            $(.with(stringify!($name), $crate::language::message!(@value $name $(= $value)?)))*
    };
}

/// Implements `Display` as the English of [`ToMessage`].
macro_rules! display_in_english {
    ($($type:ty),*) => {$(
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::language::ToMessage::to_message(self), f)
            }
        }
    )*};
}

pub(crate) use {display_in_english, message};
