%option rust
%%
.|\n    { return yytext[0]; }
