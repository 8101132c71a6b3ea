%option rust
%x NOTE

%%
[0-9]+          { return NUMBER(yytext.parse().unwrap()); }
[-+/();.!?#]   { return *yytext; }
"'"             { return yytext[0]; }
<NOTE>[^;]+     { BEGIN(INITIAL); return TEXT(yytext); }
"@"             { yyerror("no"); return YYerror; }
[ \n]           ;
