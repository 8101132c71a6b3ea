//! Writes the code: the tables as bytes, and one `match` from kinds to variants.
//!
//! Every path is absolute, since the user's module may have its own `Option` or `Result`.

use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, GenericParam, Ident, Lifetime, Type, parse_quote};

use crate::attributes::{Lexer, Rule, Variant};
use crate::lower::{DEFAULT_MODE, Lowered};

pub fn emit(input: &DeriveInput, lexer: &Lexer, lowered: &Lowered<'_>) -> TokenStream {
    let DeriveInput { ident: name, vis, .. } = input;
    let muskox = lexer.crate_path.clone().unwrap_or_else(|| parse_quote!(::muskox));
    let (api, private) = (quote!(#muskox::derive), quote!(#muskox::derive::__private));
    let (option, result) = (quote!(::core::option::Option), quote!(::core::result::Result));

    let own = &lexer.lifetime;
    let text = own.clone().unwrap_or_else(|| fresh_lifetime(input));
    let fresh = own.is_none().then_some(&text);
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let mut with_text = input.generics.clone();
    with_text.params.extend(fresh.map(|text| -> GenericParam { parse_quote!(#text) }));
    let (with_text, ..) = with_text.split_for_impl();
    let source = if lexer.is_bytes {
        quote!([::core::primitive::u8])
    } else {
        quote!(::core::primitive::str)
    };
    let extras = lexer.extras.as_ref().map_or(quote!(()), ToTokens::to_token_stream);
    let (error, conversion) = match &lexer.error {
        Some(error) => (quote!(#error), quote!(ByInto)),
        None => (quote!(#api::LexError), quote!(ByDisplay)),
    };
    let (mode_enum, mode, modes) = modes(input, lexer);
    let (has_skips, has_callbacks) = (!lexer.skips.is_empty(), !lowered.called.is_empty());
    let tables = Literal::byte_string(&lowered.tables.to_bytes());

    let (kind, this) = (hygienic("kind"), hygienic("lexer"));
    let plain = lowered.plain.iter().map(|(kind, Variant { name, .. })| {
        let kind = kind.0;
        quote!(#kind => #option::Some(Self::#name),)
    });
    let called = lowered.called.iter().map(|&(kind, rule, variant)| {
        let (kind, call) = (kind.0, call(rule, variant, &private));
        quote!(#kind => #call,)
    });

    let error_callback = lexer.error_callback.as_ref().map(|callback| {
        quote! {
            #[cold]
            fn error(_: #api::LexError, #this: &mut #api::Lexer<#text, Self>) -> #error {
                #private::make_error(#this, #callback)
            }
        }
    });
    let is_unit = matches!(&lexer.error, Some(Type::Tuple(it)) if it.elems.is_empty());
    let error_from_default = (lexer.is_error_default && !is_unit).then(|| {
        quote! {
            #[automatically_derived]
            impl #parameters ::core::convert::From<#api::LexError> for #error #bounds {
                fn from(_: #api::LexError) -> Self {
                    ::core::default::Default::default()
                }
            }
        }
    });
    let warnings = lowered.warnings.iter().map(warning);

    quote! {
        #mode_enum
        #error_from_default
        #(#warnings)*

        #[automatically_derived]
        impl #with_text #api::Lex<#text> for #name #arguments #bounds {
            type Source = #source;
            type Error = #error;
            type Extras = #extras;
            type Mode = #mode;
            type Conversion = #private::#conversion;

            const MODES: &'static [#mode] = &[#(#modes),*];
            const HAS_SKIPS: ::core::primitive::bool = #has_skips;
            const HAS_CALLBACKS: ::core::primitive::bool = #has_callbacks;

            #[inline]
            fn language() -> &'static #muskox::Language {
                static TABLES: #private::Embedded = #private::Embedded::new(#tables);
                TABLES.language()
            }

            #[inline]
            fn plain(#kind: ::core::primitive::u16) -> #option<Self> {
                match #kind { #(#plain)* _ => #option::None }
            }

            #error_callback

            #[inline]
            fn call(
                #kind: ::core::primitive::u16,
                #this: &mut #api::Lexer<#text, Self>,
            ) -> #option<#result<Self, #error>> {
                match #kind { #(#called)* _ => #option::None }
            }
        }

        impl #parameters #name #arguments #bounds {
            /// A lexer at the start of `source`.
            #[inline]
            #vis fn lexer<#fresh>(source: &#text #source) -> #api::Lexer<#text, Self>
            where
                // The binder defers the bound to the caller, so extras need no default.
                for<'deferred> #extras: ::core::default::Default,
            {
                #api::Lexer::new(source)
            }

            /// A lexer at the start of `source`, with this state for the callbacks.
            #[inline]
            #vis fn lexer_with_extras<#fresh>(
                source: &#text #source,
                extras: #extras,
            ) -> #api::Lexer<#text, Self> {
                #api::Lexer::with_extras(source, extras)
            }

            /// The tables of this lexer, as any grammar's.
            #[inline]
            #vis fn language() -> &'static #muskox::Language {
                <Self as #api::Lex>::language()
            }
        }
    }
}

/// A lifetime that the enum does not have. Types in its attributes may know it as `'s`.
fn fresh_lifetime(input: &DeriveInput) -> Lifetime {
    let mut name = "s".to_owned();
    while input.generics.lifetimes().any(|it| it.lifetime.ident == name) {
        name.push('_');
    }
    Lifetime::new(&format!("'{name}"), Span::call_site())
}

/// A macro can warn only by using something that is deprecated.
fn warning(message: &syn::Error) -> TokenStream {
    let (note, name) = (message.to_string(), Ident::new("order_of_rules", message.span()));
    quote! {
        const _: () = {
            #[deprecated(note = #note)]
            const fn order_of_rules() {}
            #name();
        };
    }
}

/// A name that the user's callbacks cannot see.
fn hygienic(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

/// The call that makes a token of `rule`. A mismatch of types is shown at the user's own code.
fn call(rule: &Rule, variant: Option<&Variant>, private: &TokenStream) -> TokenStream {
    let lexer = hygienic("lexer");
    let field = variant.and_then(|variant| Some((&variant.name, variant.field.as_ref()?)));
    let at = rule.callback.as_ref().map(Spanned::span).or(field.map(|(_, field)| field.span()));
    let span = Span::call_site().located_at(at.unwrap_or(rule.span));
    match (field, &rule.callback) {
        (Some((name, _)), Some(callback)) => {
            quote_spanned!(span=> #private::with_value(#lexer, Self::#name, #callback))
        }
        (Some((name, _)), None) => {
            quote_spanned!(span=> #private::with_slice(#lexer, Self::#name))
        }
        (None, callback) => {
            let variant = match variant {
                Some(Variant { name, .. }) => quote!(Some(Self::#name)),
                None => quote!(None),
            };
            quote_spanned!(span=> #private::choose(#lexer, ::core::option::Option::#variant, #callback))
        }
    }
}

/// The declaration of the modes' type if it needs one, the type, and its values in order.
fn modes(input: &DeriveInput, lexer: &Lexer) -> (TokenStream, TokenStream, Vec<TokenStream>) {
    if lexer.modes.is_empty() {
        return (quote!(), quote!(()), vec![quote!(())]);
    }
    let (vis, name) = (&input.vis, format_ident!("{}Mode", input.ident));
    let mut modes = vec![Ident::new(DEFAULT_MODE, Span::call_site())];
    for (mode, _) in &lexer.modes {
        // A second mode of one name is already reported.
        if !modes.contains(mode) {
            modes.push(mode.clone());
        }
    }
    let summary = format!("The modes of [`{}`]'s lexer, which starts in the first.", input.ident);
    let docs = modes.iter().map(|mode| format!("The rules with `mode = {mode}`."));
    let declaration = quote! {
        #[doc = #summary]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #vis enum #name { #(#[doc = #docs] #modes,)* }
    };
    (declaration, quote!(#name), modes.iter().map(|mode| quote!(#name::#mode)).collect())
}
