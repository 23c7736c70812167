//! Results in a form for people: text for a terminal, web pages, and files for a CI system.
//! A view returns its text or writes its file. It neither prints nor runs a program.

mod bracket;
pub mod gates;
pub mod pages;
pub mod picture;
pub mod replay;
pub mod report;
pub mod standings;
pub mod table;
