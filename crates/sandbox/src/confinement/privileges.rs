//! Giving up every capability, so that root's bots can do no more than anybody's.

use rustix::thread::{self, CapabilitySet, CapabilitySets};

pub fn drop_all() -> std::io::Result<()> {
    // Only root may shrink the bounding set. For others it is harmless: no_new_privs keeps `exec`
    // from granting anything.
    for bit in 0..64 {
        let _ = thread::remove_capability_from_bounding_set(CapabilitySet::from_bits_retain(1 << bit));
    }
    let none = CapabilitySet::empty();
    thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(thread::set_no_new_privs(true)?)
}
