//! `#[derive(Lexer)]`.

use muskox::derive::{Filter, FilterResult, Lex, LexError, Lexer, Skip, TokenList, skip};

#[derive(Lexer, Clone, Debug, PartialEq)]
#[lexer(skip " +", skip("\n", count_line), skip(r"/\*", until = r"\*/", nested))]
#[lexer(subpattern digit = "[0-9]", extras = usize, crate = muskox)]
#[lexer(mode Text, mode Code: Default, skip(eof, mode = Text, error = "never closed"))]
enum Token<'s> {
    #[token("let", ignore(case))]
    #[token("~", skip)]
    Let,
    #[regex("[a-z]+", priority = 1)]
    Name(&'s str),
    #[regex("{digit}+", callback = |lexer| lexer.slice().parse())]
    #[regex("(?&digit)+", |_| Filter::Emit(0), before = "%")]
    Number(u8),
    #[token("\\", escape)]
    Escape(&'s str),
    #[token("$", more, begin = Default)]
    #[token("\"", push = Text)]
    #[token("\"", mode(Text), pop)]
    Quote,
    #[regex("[^\"]+", mode = Text)]
    #[token("%", mode(Default, Code))]
    Other,
}

fn count_line<'s>(lexer: &mut Lexer<'s, Token<'s>>) -> Skip {
    lexer.extras += 1;
    Skip
}

fn escape<'s>(lexer: &mut Lexer<'s, Token<'s>>) -> FilterResult<&'s str, &'static str> {
    match lexer.remainder().chars().next() {
        None => FilterResult::Error("nothing follows"),
        Some(' ') => FilterResult::Skip,
        Some(next) => {
            lexer.bump(next.len_utf8());
            FilterResult::Emit(lexer.slice())
        }
    }
}

#[derive(muskox::Lexer, Clone, Copy, Debug, PartialEq)]
#[lexer(utf8 = false, error = ())]
enum Byte {
    #[token(b"\xFF")]
    High,
}

fn count<'s, T: Lex<'s, Extras: Default>>(source: &'s T::Source) -> usize {
    Lexer::<T>::new(source).count()
}

#[test]
fn tokens_callbacks_and_modes() {
    use Token::*;
    let mut lexer = Token::lexer_with_extras("LET~ a /* /* */ */ 7 9%\n\\n \\ $\"b\"", 1);
    let tokens: Result<Vec<_>, _> = lexer.by_ref().collect();
    let expected =
        [Let, Name("a"), Number(7), Number(0), Other, Escape("\\n"), Quote, Other, Quote];
    assert_eq!((tokens.unwrap(), lexer.extras), (expected.to_vec(), 2));

    let mut lexer = Lexer::<Token>::with_extras("a 300", 0);
    assert_eq!((lexer.peek().cloned(), lexer.peek_span()), (Some(Ok(Name("a"))), 0..1));
    lexer.push(TokenMode::Text);
    lexer.begin(TokenMode::Code);
    assert!(lexer.mode() == TokenMode::Code && lexer.pop() && lexer.source() == "a 300");
    let mut spanned = lexer.clone().spanned();
    let error: LexError = spanned.nth(1).unwrap().0.unwrap_err();
    assert_eq!(muskox::Diagnostic::from(error).location.unwrap().span.range(), spanned.span());
    assert!(Token::language().mode("Text").is_some() && count::<Token>("a b") == 2);
}

#[test]
fn a_whole_text_of_bytes() {
    let mut list = TokenList::new();
    Byte::lexer(b"\xFFa").read_all(&mut list);
    assert!(list.len() == 2 && !list.is_empty() && list.get(0) == Some((Ok(Byte::High), 0..1)));
    assert_eq!(list.iter().last(), Some((Err(()), 1..2)));
}
