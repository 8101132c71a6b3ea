%option rust token-type="(&'static str, &'input str)" extra-type="Vec<usize>"
%x QUOTE

%%
"cart"          { yyextra.push(yyleng); REJECT; }
"car"           { return ("CAR", yytext); }
"$"             { yymore(); }
"=="            { yyless(1); return ("LESS", yytext); }
"="             { return ("EQUAL", yytext); }
"<"             { if let Some(next) = input() { unput(next); } return ("PEEK", yytext); }
"#"             { yyextra.extend([yylineno, yylloc.start, usize::from(YY_AT_BOL())]); }
[d-z]+          { return ("WORD", yytext); }
\"              { yy_push_state(QUOTE); }
<QUOTE>[^"]+    { assert!(YY_START == QUOTE && yy_top_state() == INITIAL); return ("TEXT", yytext); }
<QUOTE>\"       { yy_pop_state(); }
<QUOTE><<EOF>>  { yyerror("never closed"); yyterminate(); }
[ \n]
