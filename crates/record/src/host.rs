//! The machine that played a game of a shard.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Host {
    pub name: String,
    /// The CPU's model.
    pub cpu: String,
}
