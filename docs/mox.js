// Colours the book's grammars. mdBook has already passed over them, as of no known language.
hljs.registerLanguage("mox", () => ({
  keywords:
    "after as at before contextual eof greedy implied import inherits inside layout left let like mode " +
    "nested nonassoc option outside override precedence right skip soft start token unless until",
  contains: [
    hljs.C_LINE_COMMENT_MODE,
    hljs.QUOTE_STRING_MODE,
    { className: "regexp", begin: /\/(\\.|\[(\\.|[^\]\\])*\]|[^\/\\\[\n])+\/[isx]*/ },
    { className: "meta", begin: /#\[\w+/ },
    { className: "attr", begin: /\b\w+:/ },
    { className: "title", begin: /\b[A-Z]\w*/ },
  ],
}));
document.querySelectorAll("code.language-mox").forEach((block) => hljs.highlightBlock(block));
