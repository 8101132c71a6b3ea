%token END 0
%nonassoc END
%%
s: 'a' | s e 'b' | s e END 'c';
e: %empty %prec END;
