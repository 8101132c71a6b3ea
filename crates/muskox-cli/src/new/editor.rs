//! What `--editor` adds to a new crate: a language server, and an extension for VS Code.

/// The path and the text of each file, for the crate called `name`.
pub fn files(name: &str) -> Vec<(String, String)> {
    let server = format!("{name}-server");
    // An extension's name has neither capitals nor `_`.
    let id = name.to_lowercase().replace('_', "-");
    let filled = |text: &str| {
        Vec::from_iter(text.split("SERVER").map(|it| it.replace("NAME", &id))).join(&server)
    };
    let in_extension = |file: &str, text: String| (format!("editors/vscode/{file}"), text);
    vec![
        (format!("src/bin/{server}.rs"), include_str!("../../template/server.rs").to_owned()),
        in_extension("extension.js", include_str!("../../template/extension.js").to_owned()),
        in_extension("package.json", filled(include_str!("../../template/extension.json"))),
        in_extension("README.md", filled(include_str!("../../template/extension.md"))),
        in_extension(".gitignore", "/node_modules\n*.vsix\n".to_owned()),
    ]
}
