//! Each row of the table in `docs/how-to/from-logos.md`, with one enum derived by both.

/// Derives an enum with each tool, in a module that has its names, and adds the same items to both.
macro_rules! twins {
    (#[both($($setting:tt)*)] enum $name:ident $(<$($life:lifetime),*>)? { $($variants:tt)* } $($item:item)*) => {
        pub mod theirs {
            #![allow(unused_imports, dead_code)]
            use logos::{Filter, FilterResult, Lexer, Logos, Skip, skip};
            #[derive(Logos, Clone, Debug, PartialEq)]
            #[logos($($setting)*)]
            pub enum $name $(<$($life),*>)? { $($variants)* }
            $($item)*
        }
        pub mod ours {
            #![allow(unused_imports, dead_code)]
            use muskox::derive::{Filter, FilterResult, Lexer, Skip, skip};
            #[derive(Lexer, Clone, Debug, PartialEq)]
            #[lexer($($setting)*)]
            pub enum $name $(<$($life),*>)? { $($variants)* }
            $($item)*
        }
    };
}

/// What logos and Muskox give for a text. An error is shown by `$show`, or else as `!`.
macro_rules! lexed {
    ($text:expr) => { lexed!($text, |_| "!".to_owned()) };
    ($text:expr, $show:expr) => {{
        use logos::Logos;
        [lexed!(@ theirs::T::lexer($text), $show), lexed!(@ ours::T::lexer($text), $show)]
    }};
    (@ $lexer:expr, $show:expr) => {{
        let items = $lexer.spanned().map(|(item, span)| format!("{}@{span:?}", item.map_or_else($show, |it| format!("{it:?}"))));
        Vec::from_iter(items).join(" ")
    }};
}

mod patterns {
    twins! {
        #[both(skip " +", subpattern digit = "[0-9]", skip("#[^\n]*", allow_greedy = true))]
        enum T<'s> {
            #[token("if")] #[token("IF")] If,
            #[token("étoile", ignore(case))] Star,
            #[regex("0x[a-f]+", ignore(case))] Hex,
            #[regex(r"\p{L}(\p{L}|(?&digit))*")] Name(&'s str),
            #[regex("(?&digit)+", priority = 1)] Number,
            #[regex("[01]", priority = 3)] Bit,
        }
    }

    #[test]
    fn are_the_same() {
        let expected = r#"If@0..2 If@3..5 Name("If1")@6..9 Star@10..17 Hex@18..22 Bit@23..24 Number@25..27 !@28..29"#;
        assert_eq!(lexed!("if IF If1 ÉTOILE 0XaF 1 10 ? # if"), [expected; 2]);
    }
}

mod callbacks {
    twins! {
        #[both(skip " +", extras = usize, skip("\n", count))]
        enum T {
            #[regex("[0-9]+", |lexer| lexer.slice().parse().ok())] Byte(u8),
            #[regex("-[0-9]+", callback = |lexer| lexer.slice().parse::<i8>().map_err(|_| ()))] Small(i8),
            #[regex("a+", |lexer| lexer.slice().len() == 1)] A,
            #[regex("b+", |lexer| if lexer.slice().len() > 1 { Filter::Emit(lexer.extras) } else { Filter::Skip })] B(usize),
            #[regex("c+", by_length)] C(usize),
            #[token("d", |_| T::A)] #[token("e", skip)] #[token("f", |_| Skip)] Other,
            #[token("<", to_closer)] Quoted,
        }
        fn count(lexer: &mut Lexer<T>) {
            lexer.extras += 1;
        }
        fn by_length(lexer: &mut Lexer<T>) -> FilterResult<usize, ()> {
            match lexer.span().len() {
                1 => FilterResult::Skip,
                2 => FilterResult::Error(()),
                _ => FilterResult::Emit(lexer.source().len()),
            }
        }
        fn to_closer(lexer: &mut Lexer<T>) -> Result<(), ()> {
            lexer.bump(lexer.remainder().find('>').ok_or(())? + 1);
            Ok(())
        }
    }

    #[test]
    fn are_the_same() {
        let expected = "Byte(7)@0..1 !@2..5 Small(-1)@6..8 !@9..13 A@14..15 !@16..18 B(1)@21..23 \
            !@26..28 C(42)@29..32 A@33..34 Quoted@36..41 !@41..42";
        assert_eq!(lexed!("7 300 -1 -300 a aa\nb bb c cc ccc def<a b><"), [expected; 2]);
    }

    #[test]
    fn a_clone_goes_on_alone_with_its_extras() {
        macro_rules! rest {
            ($lexer:expr) => {{
                let mut lexer = $lexer;
                lexer.next();
                let mut clone = lexer.clone();
                format!(
                    "{:?} {} {} {:?}",
                    clone.next().unwrap().ok(),
                    clone.extras,
                    lexer.extras,
                    lexer.remainder()
                )
            }};
        }
        let theirs = rest!(<theirs::T as logos::Logos>::lexer_with_extras("a\nbb", 5));
        let ours = rest!(ours::T::lexer_with_extras("a\nbb", 5));
        assert_eq!([theirs, ours], [r#"Some(B(6)) 6 5 "\nbb""#; 2]);
    }
}

mod errors {
    twins! {
        #[both(error(Fault, callback = |lexer| Fault(lexer.span().start)))]
        enum T {
            #[token("a", |_| false)] A,
            #[token("b", own_fault)] B,
        }
        fn own_fault(_: &mut Lexer<T>) -> Result<(), Fault> {
            Err(Fault(9))
        }
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Fault(pub usize);
    }

    #[test]
    fn come_from_the_same_callback() {
        assert_eq!(
            lexed!("b?a", |error| format!("{error:?}")),
            ["Fault(9)@0..1 Fault(1)@1..2 Fault(2)@2..3"; 2]
        );
    }
}

mod lifetimes {
    twins! {
        #[both(lifetime = 'text)]
        enum T<'other, 'text> {
            #[regex("a+")] Text(&'text str),
            #[token("b", |_| "fixed")] Other(&'other str),
        }
    }

    #[test]
    fn one_can_be_named() {
        assert_eq!(lexed!("aab"), [r#"Text("aa")@0..2 Other("fixed")@2..3"#; 2]);
    }

    mod none {
        twins! {
            #[both(lifetime = none)]
            enum T<'s> { #[token("b", |_| "fixed")] Other(&'s str) }
        }

        #[test]
        fn leaves_the_tokens_free_of_the_text() {
            let token: ours::T<'static> =
                ours::T::lexer(&String::from("b")).next().unwrap().unwrap();
            assert_eq!(token, ours::T::Other("fixed"));
            assert_eq!(lexed!("b"), [r#"Other("fixed")@0..1"#; 2]);
        }
    }
}

mod bytes {
    twins! {
        #[both(utf8 = false, skip " ")]
        enum T<'s> {
            #[regex(b"[\x80-\xBF]\xFF+")] High(&'s [u8]),
            #[token("ß")] Letter,
            #[token(b"k", ignore(case))] K,
            #[token("é", ignore(case))] E,
        }
    }

    #[test]
    fn are_the_same_but_for_case_beyond_ascii() {
        assert_eq!(lexed!(b"\x80\xFF \xC3\x9F K"), ["High([128, 255])@0..2 Letter@3..5 K@6..7"; 2]);
        assert_eq!(lexed!("É".as_bytes()), ["E@0..2", "!@0..1 !@1..2"]);
    }
}

#[expect(deprecated, reason = "the derive warns of the tie")]
mod ties {
    twins! {
        #[both(skip " ")]
        enum T {
            #[regex("[a-z]+")] Word,
            #[regex("(?i)select")] Select,
        }
    }

    #[test]
    fn differ() {
        assert_eq!(lexed!("select"), ["Select@0..6", "Word@0..6"]);
    }
}

mod late_rules {
    twins! {
        #[both(skip " ")]
        enum T {
            #[regex(r"\p{L}+", priority = 3)] Word,
            #[regex("true|false")] Truth,
            #[token("é")] Accent,
        }
    }

    #[test]
    fn are_ordered_the_same() {
        assert_eq!(lexed!("true truer é"), ["Truth@0..4 Word@5..10 Accent@11..13"; 2]);
    }
}

mod edges {
    twins! {
        #[both(skip "\n")]
        enum T {
            #[regex("a$", priority = 5)] Last,
            #[token("a")] A,
            #[token("bcd")] Long,
        }
    }

    #[test]
    fn differ() {
        assert_eq!(lexed!("a\na"), ["A@0..1 Last@2..3", "Last@0..1 Last@2..3"]);
        assert_eq!(lexed!("bca"), ["!@0..2 Last@2..3", "!@0..1 !@1..2 Last@2..3"]);
        assert_eq!(lexed!("\u{FEFF}a"), ["!@0..3 Last@3..4", "Last@3..4"]);
    }
}

mod renamed {
    use {logos as their_crate, muskox as our_crate};

    #[derive(logos::Logos, muskox::Lexer, Debug, PartialEq)]
    #[logos(crate = their_crate)]
    #[lexer(crate = our_crate)]
    enum T {
        #[token("a")]
        A,
    }

    #[test]
    fn crates_are_found() {
        assert_eq!(<T as logos::Logos>::lexer("a").next(), Some(Ok(T::A)));
        assert_eq!(T::lexer("a").next(), Some(Ok(T::A)));
    }
}
