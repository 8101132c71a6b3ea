%token TYPE ID
%%
items: item | items item;
item: declaration | ID '=' ID ';';
declaration: TYPE ID ';';
