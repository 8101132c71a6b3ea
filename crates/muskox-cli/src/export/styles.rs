//! What each format of highlighter calls a class of token.

use muskox_runtime::editor::Class;

/// TextMate's name for it, without the language.
pub fn scope(class: Class) -> Option<&'static str> {
    Some(style(class).0).filter(|scope| !scope.is_empty())
}

/// A colour that .NET knows, for a format that has no themes.
pub fn colour(class: Class) -> &'static str {
    style(class).1
}

fn style(class: Class) -> (&'static str, &'static str) {
    match class {
        Class::Keyword => ("keyword.control", "Navy"),
        Class::Comment => ("comment", "Green"),
        Class::String => ("string", "Maroon"),
        Class::Number => ("constant.numeric", "DarkCyan"),
        Class::Regexp => ("string.regexp", "DarkRed"),
        Class::Operator => ("keyword.operator", "Black"),
        Class::Variable => ("variable.other", "Black"),
        Class::Type => ("entity.name.type", "Teal"),
        Class::Function => ("entity.name.function", "SaddleBrown"),
        Class::Parameter => ("variable.parameter", "DimGray"),
        Class::Property => ("variable.other.property", "DarkSlateBlue"),
        Class::Namespace => ("entity.name.namespace", "Teal"),
        Class::Macro => ("keyword.other.directive", "Purple"),
        Class::Constant => ("constant.language", "Blue"),
        Class::Punctuation => ("punctuation", "Black"),
        _ => ("", "Black"),
    }
}
