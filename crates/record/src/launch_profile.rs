//! How a program is started and spoken to, as far as its submission does not show that.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::is_default;

/// It is declared in the tournament file, or found by a trial before the first game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "ProfileFields", into = "ProfileFields")]
pub struct LaunchProfile {
    pub form: MessageForm,
    /// Whether it asks to stay alive between turns. A judge may, in any protocol.
    pub stays_alive: bool,
    pub data: DataUse,
}

/// How a bot reads and writes in a protocol that has forms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MessageForm {
    #[default]
    Json,
    /// `data` and `globaldata` are left out until the bot has set them.
    JsonWithoutEmptyData,
    Simple,
    /// Its lines have the fields of the site's own game that the first request looks like.
    SimpleWithDefaultFields,
}

/// Which of its data files a bot finds in the folder of its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DataUse {
    #[default]
    All,
    /// All but the read-only ones that it seems to write.
    NotWritten,
    None,
}

impl MessageForm {
    pub fn is_simple(self) -> bool {
        matches!(self, MessageForm::Simple | MessageForm::SimpleWithDefaultFields)
    }
}

impl LaunchProfile {
    /// How its form and its staying alive go into a version. Another value would have its games played again.
    pub fn in_version(self) -> Value {
        match self.form {
            MessageForm::Json | MessageForm::Simple if !self.stays_alive => json!(self.form.is_simple()),
            _ => json!(LaunchProfile { data: DataUse::All, ..self }),
        }
    }
}

/// A [`LaunchProfile`] as the manifest writes it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct ProfileFields {
    #[serde(skip_serializing_if = "is_default")]
    simple: bool,
    #[serde(rename = "usual_shapes", skip_serializing_if = "is_default")]
    default_fields: bool,
    #[serde(skip_serializing_if = "is_default")]
    no_empty_data: bool,
    #[serde(skip_serializing_if = "is_default")]
    live: bool,
    #[serde(skip_serializing_if = "is_default")]
    data: DataUse,
}

impl From<LaunchProfile> for ProfileFields {
    fn from(profile: LaunchProfile) -> ProfileFields {
        ProfileFields {
            simple: profile.form.is_simple(),
            default_fields: profile.form == MessageForm::SimpleWithDefaultFields,
            no_empty_data: profile.form == MessageForm::JsonWithoutEmptyData,
            live: profile.stays_alive,
            data: profile.data,
        }
    }
}

impl From<ProfileFields> for LaunchProfile {
    fn from(fields: ProfileFields) -> LaunchProfile {
        let form = match fields {
            ProfileFields { simple: true, default_fields: true, .. } => MessageForm::SimpleWithDefaultFields,
            ProfileFields { simple: true, .. } => MessageForm::Simple,
            ProfileFields { no_empty_data: true, .. } => MessageForm::JsonWithoutEmptyData,
            _ => MessageForm::Json,
        };
        LaunchProfile { form, stays_alive: fields.live, data: fields.data }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_goes_into_a_version_as_it_was_released() {
        let text = |form, stays_alive| {
            LaunchProfile { form, stays_alive, data: DataUse::None }.in_version().to_string()
        };
        assert_eq!(text(MessageForm::Json, false), "false");
        assert_eq!(text(MessageForm::Simple, false), "true");
        assert_eq!(text(MessageForm::Json, true), r#"{"live":true}"#);
        assert_eq!(text(MessageForm::JsonWithoutEmptyData, false), r#"{"no_empty_data":true}"#);
        assert_eq!(
            text(MessageForm::SimpleWithDefaultFields, true),
            r#"{"simple":true,"usual_shapes":true,"live":true}"#
        );
    }
}
